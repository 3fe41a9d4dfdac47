// Step 3f: merging sorted runs.
// One block sorts only a tile. To join sorted runs, each entry finds its own place: its place in
// its run, plus the number of larger entries in each other run.
#include <utility>

#include "parts.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned merge_ways = 4;  // more take fewer launches, but more searches in all

// Merges each `Ways` neighbouring runs of `width` entries, with a thread for each entry. The runs
// are in descending order, and both numbers are powers of two. The last runs may be short or empty.
template <unsigned Ways>
__global__ void merge_runs(const Entry* entries, unsigned count, unsigned width, Entry* merged) {
  // TODO: find where each of the other runs begins.

  // TODO: find how many of their entries are larger, and write this entry to its place.
}

// Merges until one run is left, and returns where it is: in `entries` or in `spare`. Each has room
// for `count` entries, and `count` is at least 1.
const Entry* merge_until_sorted(Entry* entries, size_t count, size_t width, Entry* spare) {
  // TODO: launch merge_runs<merge_ways> for ever longer runs.
  return entries;
}

// The rest is given. It tests your functions.

void merge_once(const Entry* runs, size_t count, size_t width, Entry* merged) {
  if (count == 0) return;
  merge_runs<2><<<ceil_div(count, block_size), block_size>>>(runs, count, width, merged);
}

void merge_all(const Entry* runs, size_t count, size_t width, Entry* merged, Scratch scratch) {
  if (count == 0) return;
  Entry* copy = scratch.take<Entry>(count);
  cudaMemcpyAsync(copy, runs, count * sizeof(Entry), cudaMemcpyDeviceToDevice);
  const Entry* result = merge_until_sorted(copy, count, width, scratch.take<Entry>(count));
  cudaMemcpyAsync(merged, result, count * sizeof(Entry), cudaMemcpyDeviceToDevice);
}
