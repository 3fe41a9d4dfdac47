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
  const unsigned position = blockIdx.x * blockDim.x + threadIdx.x;
  if (position >= count) return;
  const Entry own = entries[position];
  const auto is_larger = [=](unsigned other) {
    return (other < count ? entries[other] : 0) > own;  // 0 is below every entry
  };

  // A binary search in each other run. They take their steps together, so their loads overlap.
  unsigned cursors[Ways - 1];
  const unsigned own_run = position & ~(width - 1);
  for (unsigned way = 1; way < Ways; ++way) cursors[way - 1] = own_run ^ (way * width);
  for (unsigned step = width / 2; step > 0; step /= 2) {
    for (unsigned& cursor : cursors) cursor += is_larger(cursor + step - 1) ? step : 0;
  }
  // Each cursor has stayed inside its run, so the entry that it points to may be larger too.
  unsigned place = (position & ~(Ways * width - 1)) + (position - own_run);
  for (const unsigned cursor : cursors) place += (cursor & (width - 1)) + is_larger(cursor);
  merged[place] = own;
}

// Merges until one run is left, and returns where it is: in `entries` or in `spare`. Each has room
// for `count` entries, and `count` is at least 1.
const Entry* merge_until_sorted(Entry* entries, size_t count, size_t width, Entry* spare) {
  for (; width < count; width *= merge_ways) {
    merge_runs<merge_ways>
        <<<ceil_div(count, block_size), block_size>>>(entries, count, width, spare);
    std::swap(entries, spare);
  }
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
