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

recheck() { ./course check "$1" --solutions --no-nvcc --backend emulator >/dev/null; }
for step in "${@:-1.3}"; do
  recheck "$step" # builds the chapter's checks
  TIMEFORMAT="re-check of step $step: %1R s"
  time recheck "$step"
done
