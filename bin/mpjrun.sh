#!/bin/sh
# MPJ Express's launcher, for scripts that expect it under MPJ_HOME.
huddle_self=$0
while huddle_link=$(readlink -- "$huddle_self"); do
  case $huddle_link in /*) huddle_self=$huddle_link ;; *) huddle_self=$(dirname -- "$huddle_self")/$huddle_link ;; esac
done
exec "$(dirname -- "$huddle_self")/huddle" mpjrun "$@"
