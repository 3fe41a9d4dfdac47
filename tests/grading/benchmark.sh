#!/bin/sh
# benchmark.sh [STUDENTS]: times the grading of a class on chapter 1, in which every file is
# different and passes, so that all of its cases run.
set -eu
root=$(dirname "$(readlink -f "$0")")/../..
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

for student in $(seq "${1:-100}"); do
  mkdir -p "$folder/class/student$student"
  for file in "$root"/solutions/01_block_max/*.cu; do
    { cat "$file" && echo "int student_number() { return $student; }"; } \
      >"$folder/class/student$student/$(basename "$file")"
  done
done
start=$(date +%s)
"$root/course" grade "$folder/class" --out "$folder/out" --steps 1 --backend emulator
echo "$(($(date +%s) - start)) s of wall time. Students for each score:"
tail -n +2 "$folder/out/grades.csv" | cut -d, -f2 | sort | uniq -c
