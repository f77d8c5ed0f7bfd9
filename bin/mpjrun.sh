#!/bin/sh
# MPJ Express's launcher, for scripts that expect it under MPJ_HOME.
exec "$(dirname -- "$(readlink -f -- "$0")")/huddle" mpjrun "$@"
