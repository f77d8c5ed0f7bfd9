# shellcheck shell=sh
# What the scripts beside this file share. They keep their downloads under ~/.cache/huddle-emulators.
set -eu
export LANG=C.UTF-8 LC_ALL=C.UTF-8
root=$(cd "$(dirname "$0")/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/huddle-emulators
mkdir -p "$cache"

# Installs Debian packages, unless the command that is the first argument is there.
need() {
  command -v "$1" >/dev/null && return
  shift
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Builds Huddle, and unpacks its archive and the compiled tests into a new directory.
unpack_into() {
  (cd "$root" && mvn -B -q package -Pemulated -Dquick -Dmaven.test.skip=false -DskipTests)
  rm -rf "$1"
  mkdir -p "$1/tests/target"
  tar xzf "$root"/dist/target/huddle-*.tar.gz --strip-components=1 -C "$1"
  for part in test-classes openmpi-classes mpj-classes dependency; do
    cp -R "$root/tests/target/$part" "$1/tests/target"
  done
}

# Runs the portable tests in the current directory. The arguments are the system's separator of
# class paths, and then its java command.
run_tests() {
  class_path="tests/target/test-classes$1tests/target/dependency/*$1lib/huddle-api.jar$1lib/huddle-junit.jar"
  shift
  "$@" -XX:TieredStopAtLevel=1 -cp "$class_path" org.junit.platform.console.ConsoleLauncher execute \
    --disable-banner --details-theme=ascii --disable-ansi-colors --fail-if-no-tests \
    --config=junit.jupiter.execution.timeout.default=600s \
    "${PORTABLE_TESTS:---select-class=dev.huddlempi.tests.portable.PortableTest}"
}
