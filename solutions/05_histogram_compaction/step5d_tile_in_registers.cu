// Step 5d: scanning a tile that is held in registers.
// Step 4 read every item twice, and had two barriers for every 256 items. Here a thread loads its
// items once and keeps them, and the warps of a block meet only to find out where each one starts.
#include "parts.hpp"
#include "scan_row.cuh"
#include "scan_tasks.cuh"
#include "support/block_scan.cuh"
#include "support/tile_chain.cuh"

// The tiles are small here, so that a failing input is short.
constexpr unsigned block_size = 128;
constexpr unsigned rows_per_warp = 4;  // a row is 32 neighbouring items, one for each lane
constexpr unsigned tile_size = block_size * rows_per_warp;

// Given: a slow stand-in for the look-back of step 5. All 32 lanes of one warp must call it. Lane 0
// gives the tile's own count, and gets the sum of the counts of all earlier tiles.
__device__ size_t look_back(TileChain chain, unsigned tile, size_t own_count) {
  size_t start = 0;
  if (threadIdx.x % warp_size == 0) {
    start = chain.wait_for(static_cast<int>(tile) - 1).count();
    chain.publish(tile, TileStatus::counts_all_so_far, start + own_count);
  }
  __syncwarp();  // like the real one, it does not return unless the whole warp has called it
  return start;
}

// All threads of the block call it once, each with the sum of its own items' weights. Each gets the
// weight of everything before its warp's rows, in this tile and in all earlier ones. The last tile,
// number gridDim.x - 1, also writes the weight of the whole input to `total`.
__device__ unsigned weight_before_warp(unsigned own_weight, TileChain chain, unsigned tile,
                                       unsigned* total) {
  __shared__ unsigned before_tile;
  const BlockScan<unsigned> in_tile = block_exclusive_scan(own_weight);
  if (threadIdx.x < warp_size) {
    const unsigned before = look_back(chain, tile, in_tile.total);
    if (threadIdx.x == 0) before_tile = before;
    if (threadIdx.x == 0 && tile == gridDim.x - 1) *total = before + in_tile.total;
  }
  __syncthreads();  // the first warp has the answer before the others read it
  return before_tile + __shfl_sync(all_lanes, in_tile.before, 0);
}

// Calls task.emit for each item of the tile, with the sum of all weights before it. If `Full` is
// true, the whole tile lies below `count`, and no bounds check is needed.
template <bool Full, typename Task>
__device__ void scan_tile(Task task, size_t count, TileChain chain, unsigned tile,
                          unsigned* total) {
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned warp = threadIdx.x / warp_size;
  const size_t warp_begin = size_t{tile} * tile_size + warp * rows_per_warp * warp_size;
  const auto index = [&](unsigned row) { return warp_begin + row * warp_size + lane; };
  const auto inside = [&](unsigned row) { return Full || index(row) < count; };

  typename Task::Item items[rows_per_warp] = {};
  using Weight = decltype(task.weight(items[0]));  // a bool stays a bool, for the faster scan_row
  const auto weight = [&](unsigned row) {
    return inside(row) ? task.weight(items[row]) : Weight{};
  };

  // Ask for all items before using the first, so that the loads are in flight together.
#pragma unroll
  for (unsigned row = 0; row < rows_per_warp; ++row) {
    if (inside(row)) items[row] = task.items[index(row)];
  }
  unsigned own_weight = 0;
#pragma unroll
  for (unsigned row = 0; row < rows_per_warp; ++row) own_weight += weight(row);

  unsigned carry = weight_before_warp(own_weight, chain, tile, total);
#pragma unroll
  for (unsigned row = 0; row < rows_per_warp; ++row) {
    const BlockScan<unsigned> in_row = scan_row(weight(row));
    if (inside(row)) task.emit(index(row), items[row], carry + in_row.before);
    carry += in_row.total;
  }
}

// The rest of the file is given.
template <typename Task>
__global__ void scan_tiles(Task task, size_t count, TileChain chain, unsigned* total) {
  const unsigned tile = chain.claim_tile();
  if (tile < count / tile_size) {
    scan_tile<true>(task, count, chain, tile, total);
  } else {
    scan_tile<false>(task, count, chain, tile, total);
  }
}

template <typename Task>
void scan(Task task, size_t count, unsigned* total, Scratch scratch) {
  const unsigned tiles = grid_size(count, tile_size, max_count);
  scan_tiles<<<tiles, block_size>>>(task, count, TileChain(tiles, scratch), total);
}

void scan_in_registers(const unsigned* values, size_t count, unsigned* sums, Scratch scratch) {
  unsigned* total = scratch.take<unsigned>(1);
  scan(PrefixSums{values, sums}, count, total, scratch);
}

void keep_above_in_registers(const float* values, size_t count, float threshold, float* kept_values,
                             unsigned* kept, Scratch scratch) {
  scan(KeepAbove{values, threshold, kept_values}, count, kept, scratch);
}
