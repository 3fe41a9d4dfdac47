// Step 4: a scan of any length, in three phases.
// Step 3's barriers end at the block. Here each block weighs its tile, one block scans the tiles'
// weights, and each block scans its tile again, now knowing where it starts.
#include "scan_tasks.cuh"
#include "steps.hpp"
#include "support/block_reduce.cuh"
#include "support/block_scan.cuh"
#include "support/limit.hpp"
#include "support/operators.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned tile_size = 8 * block_size;

// Scans the items from `begin` to `end`, a block's width at a time, as if weights that add up to
// `carry` came before them. Returns the carry for whatever follows.
template <typename Task>
__device__ unsigned scan_range(Task task, size_t begin, size_t end, unsigned carry) {
  // TODO: call task.emit for each item, with the sum of all weights before it.
  return carry;
}

__device__ size_t tile_begin() { return size_t{blockIdx.x} * tile_size; }

__device__ size_t tile_end(size_t count) {
  return tile_begin() + tile_size < count ? tile_begin() + tile_size : count;
}

template <typename Task>
__global__ void weigh_tiles(Task task, size_t count, unsigned* tile_weights) {
  unsigned weight = 0;
  for (size_t index = tile_begin() + threadIdx.x; index < tile_end(count); index += block_size) {
    weight += task.weight(task.items[index]);
  }
  weight = block_reduce(weight, Sum{}, 0U);
  if (threadIdx.x == 0) tile_weights[blockIdx.x] = weight;
}

__global__ void scan_tile_weights(const unsigned* tile_weights, size_t tiles, unsigned* tile_starts,
                                  unsigned* total) {
  const unsigned sum = scan_range(PrefixSums{tile_weights, tile_starts}, 0, tiles, 0);
  if (threadIdx.x == 0) *total = sum;
}

template <typename Task>
__global__ void scan_tiles(Task task, size_t count, const unsigned* tile_starts) {
  scan_range(task, tile_begin(), tile_end(count), tile_starts[blockIdx.x]);
}

template <typename Task>
void scan(Task task, size_t count, unsigned* total, Scratch scratch) {
  refuse_above(max_count, count, "elements");
  const unsigned tiles = grid_size(count, tile_size, max_count);
  unsigned* tile_weights = scratch.take<unsigned>(tiles);
  unsigned* tile_starts = scratch.take<unsigned>(tiles);

  // TODO: launch the three phases.
}

void scan_three_phases(const unsigned* values, size_t count, unsigned* sums, Scratch scratch) {
  unsigned* total = scratch.take<unsigned>(1);
  scan(PrefixSums{values, sums}, count, total, scratch);
}

void keep_above_three_phases(const float* values, size_t count, float threshold, float* kept_values,
                             unsigned* kept, Scratch scratch) {
  scan(KeepAbove{values, threshold, kept_values}, count, kept, scratch);
}

void drop_empty_three_phases(const unsigned* counts, size_t bins, unsigned* kept_bins,
                             unsigned* kept_counts, unsigned* kept, Scratch scratch) {
  scan(DropEmptyBins{counts, kept_bins, kept_counts}, bins, kept, scratch);
}
