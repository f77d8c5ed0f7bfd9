# Sourced by bin/huddle in a checkout: builds lib/ unless it is newer than all that it is made from.

# The build writes this jar every time, after all that a job needs.
huddle_stamp=lib/huddle-cli.jar
huddle_lock=lib/.building

# Directories count too, since removing or renaming a file changes only them.
huddle_is_stale() {
  [ ! -f $huddle_stamp ] ||
    [ -n "$(find pom.xml ./*/pom.xml compat/*/pom.xml ./*/src/main compat/*/src/main \
      -newer $huddle_stamp 2>/dev/null)" ]
}

# The lock is a symbolic link to its holder's process id, which is made and read in one step.
huddle_take_lock() {
  until ln -s $$ $huddle_lock 2>/dev/null; do
    if huddle_holder=$(readlink $huddle_lock) && ! kill -0 "$huddle_holder" 2>/dev/null; then
      # Another waiter may have replaced the dead holder's lock by now.
      [ "$(readlink $huddle_lock)" != "$huddle_holder" ] || rm -f $huddle_lock
    else
      sleep 1
    fi
  done
  trap 'rm -f $huddle_lock' EXIT
  trap 'exit 1' HUP INT TERM
}

huddle_build() {
  if ! command -v mvn >/dev/null; then
    echo "huddle: building this checkout takes Maven, and there is no mvn on the PATH." >&2
    return 1
  fi
  echo "huddle: building..." >&2
  touch lib/.began
  if huddle_log=$(mvn -B -q -Dquick -pl compat/mpj-starter -am package 2>&1 </dev/null); then
    # A file that was saved during the build is then still newer.
    touch -r lib/.began $huddle_stamp
  else
    printf '%s\nhuddle: the build failed.\n' "$huddle_log" >&2
    return 1
  fi
}

(
  CDPATH= cd -P -- "$huddle_home" || exit
  [ -h $huddle_lock ] || huddle_is_stale || exit 0
  if ! mkdir -p lib 2>/dev/null || [ ! -w lib ]; then
    echo "huddle: $PWD has to be built, and is not writable." >&2
    exit 1
  fi
  huddle_take_lock
  ! huddle_is_stale || huddle_build
) || exit 1
