#!/bin/sh
# Gradescope runs this once, as root, to make the autograder's image.
set -eu
cd "$(dirname "$(readlink -f "$0")")"
umask 022

sh course/common/cmake/packages.sh ca-certificates </dev/null
# Ubuntu's own Thrust is too old for the verdicts that the instructor's machine gives.
cmake -S course --preset emulator -DCOURSE_DOWNLOAD_CCCL=ON
# One compiler at a time needs the least memory.
ninja -C course/build/emulator -j 1 course-tools emulator_runner
course/build/emulator/libexec/warp-by-warp/course-tools autograde options

# A submission is compiled and run as another user, who needs only the headers and the libraries.
chmod -R go-rwx .
chmod go+x . .. course course/build course/build/emulator course/build/emulator/libexec \
  course/build/emulator/libexec/warp-by-warp
chmod -R go+rX course/common
libraries=course/build/emulator/libexec/warp-by-warp
[ ! -d $libraries/cccl ] || chmod -R go+rX $libraries/cccl
grep '"emulator_runner":' $libraries/installation.json | grep -o 'lib[a-z_]*\.a' |
  while read -r library; do [ ! -e "$libraries/$library" ] || chmod go+r "$libraries/$library"; done
