#!/bin/sh
# Gradescope runs this once, as root, to make the autograder's image.
set -eu
cd "$(dirname "$(readlink -f "$0")")"
umask 022

sh course/common/cmake/packages.sh </dev/null
cmake -S course --preset emulator
# One compiler at a time needs the least memory.
ninja -C course/build/emulator -j 1 course-grade emulator_runner
course/build/emulator/libexec/warp-by-warp/course-grade autograde options

# A submission is compiled and run as another user, who needs only the headers and the libraries.
chmod -R go-rwx .
chmod go+x . .. course course/build course/build/emulator course/build/emulator/libexec \
  course/build/emulator/libexec/warp-by-warp
chmod -R go+rX course/common
for library in emulator_runner emulator_device emulator_runtime emulator_api emulator_report \
  device harness system; do
  chmod go+r "course/build/emulator/libexec/warp-by-warp/lib$library.a"
done
