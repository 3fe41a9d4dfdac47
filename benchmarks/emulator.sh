#!/usr/bin/env bash
# The emulator's speed, and how long a learner waits for a re-check. Run it on an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."
program=$(mktemp)
trap 'rm -f "$program"' EXIT

./course exec benchmarks/tree_reduction.cu --output "$program"
echo "with race checks:"
for threads in 1048576 10485760; do EMU_COUNTS=0 "$program" $threads; done
echo "with counts too:"
for threads in 1048576 10485760; do "$program" $threads 2>/dev/null; done

for chapter in 6 7; do
  ./course run $chapter --backend emulator >/dev/null # builds the chapter
  TIMEFORMAT="chapter $chapter on a million rows: %1R s"
  time ./course run $chapter --size 1000000 --backend emulator >/dev/null
done

# The skeleton with a line added is a file that has just been saved, and is wrong.
folder=$(mktemp -d)
trap 'rm -rf "$program" "$folder"' EXIT
cp -r chapters/. "$folder"
for file in "$folder"/*/step*.cu; do echo 'struct Saved;' >>"$file"; done

check() { ./course check "$@" --no-nvcc --backend emulator >/dev/null; }
for step in "${@:-1.3}"; do
  check "$step" --from "$folder" || : # builds the chapter's checks
  TIMEFORMAT="step $step: first failure %1R s"
  time check "$step" --from "$folder" || :
  TIMEFORMAT="step $step: pass %1R s"
  time check "$step" --solutions
done
