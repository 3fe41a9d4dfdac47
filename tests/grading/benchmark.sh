#!/bin/sh
# benchmark.sh [STUDENTS [SHARDS [DIFFERENT]]]: times the grading of a class on chapter 1, one shard
# after another, and the merge. Every file passes, so all of its cases run. The first DIFFERENT
# shards (default: all) have files that all differ. The others' students hand in the solutions, whose
# verdicts are taken from the first shard, which leaves the reading, the sorting and the reports.
set -eu
root=$(dirname "$(readlink -f "$0")")/../..
students=${1:-100}
shards=${2:-1}
different=${3:-$shards}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

mkdir "$folder/class"
for student in $(seq "$students"); do
  name=$(printf 'student%05d' "$student")
  own=
  [ $(((student - 1) % shards)) -ge "$different" ] || own="int student_number() { return $student; }"
  for file in "$root"/solutions/01_block_max/step?_*.cu; do
    attachment=$((${attachment:-90000} + 1))
    { cat "$file" && printf %s "$own"; } >"$folder/class/${name}_${student}_${attachment}_${file##*/}"
  done
done

# The sandbox hides its processes' CPU time from `time`, so perf measures it, where it is installed.
timed() {
  start=$(date +%s)
  cpu=
  ! command -v perf >/dev/null || set -- perf stat -x, -e task-clock -o "$folder/cpu" "$@"
  "$@" >"$folder/log" 2>&1 || { cat "$folder/log" && exit 1; }
  [ "$1" != perf ] ||
    cpu=$(awk -F, '/task-clock/ { printf ", %.0f s of CPU time", $1 / 1000 }' "$folder/cpu")
  echo "$(($(date +%s) - start)) s of wall time$cpu"
}

for shard in $(seq "$shards"); do
  [ "$shard" -le "$different" ] || cp -r "$folder/shards/1" "$folder/shards/$shard"
  printf 'Shard %s: ' "$shard"
  timed "$root/course" grade "$folder/class" --out "$folder/shards/$shard" --steps 1 --seed 4127 \
    --shard "$shard/$shards" --backend emulator
done
printf 'The merge: '
timed "$root/course" grade --merge "$folder"/shards/* --out "$folder/out"
echo "Students for each score:"
tail -n +2 "$folder/out/grades.csv" | cut -d, -f2 | sort | uniq -c
