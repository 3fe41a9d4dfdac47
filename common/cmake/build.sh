#!/bin/sh
# build.sh TREE TARGET...: brings targets up to date, with progress on standard error, and is
# silent if they are up to date already. Two commands at once take turns.
set -eu
tree=$1
shift
exec >&2 9>"$tree/build.lock"
if [ -t 2 ] && ! flock -n 9; then echo "Waiting for another build in $tree"; fi
flock 9

failed=$tree/build.failed
rm -f "$failed"
{ ninja -C "$tree" -j "$(nproc)" "$@" 9>&- || : >"$failed"; } |
  grep --line-buffered -v -e '^ninja: Entering' -e '^ninja: no work' -e 'Re-checking globbed' || :
[ ! -e "$failed" ]
