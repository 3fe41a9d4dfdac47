// Step 5: the same scan in one pass, with decoupled look-back.
// Step 4 read every item twice. Here a block keeps its tile in registers while it finds out, from
// the blocks before it, where the tile starts.
#include "scan_tasks.cuh"
#include "steps.hpp"
#include "support/block_reduce.cuh"
#include "support/block_scan.cuh"
#include "support/limit.hpp"
#include "support/operators.cuh"
#include "support/tile_chain.cuh"

// A block loads nothing while it looks back, so tiles are as large as the registers allow.
constexpr unsigned block_size = 256;
constexpr unsigned blocks_per_multiprocessor = 4;
constexpr unsigned rows_per_warp = 44;  // a row is 32 neighbouring items, one for each lane
constexpr unsigned tile_size = block_size * rows_per_warp;

// All 32 lanes of one warp must call it. Lane 0 gives the tile's own count, and gets the sum of the
// counts of all earlier tiles.
__device__ size_t look_back(TileChain chain, unsigned tile, size_t own_count) {
  const int lane = threadIdx.x % warp_size;
  // TODO: let later tiles know this tile's own count.

  // TODO: add up what the earlier tiles have published, 32 tiles at a time, only as far back as
  // needed.

  // TODO: let later tiles know the count of all so far, and return the count before this tile.
  return 0;
}

// The weights of a row: those before this lane, and all of them.
__device__ BlockScan<unsigned> scan_row(unsigned weight) {
  const unsigned through_lane = warp_inclusive_scan(weight);
  return {through_lane - weight, __shfl_sync(all_lanes, through_lane, warp_size - 1)};
}

// Flags need no shuffles: one ballot gives every lane all 32 of them.
__device__ BlockScan<unsigned> scan_row(bool flag) {
  const unsigned flags = __ballot_sync(all_lanes, flag);
  const unsigned earlier_lanes = (1U << threadIdx.x % warp_size) - 1;
  return {static_cast<unsigned>(__popc(flags & earlier_lanes)),
          static_cast<unsigned>(__popc(flags))};
}

// The weight of everything before this warp's rows, in this tile and in all earlier ones.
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

// Only the last tile can be short, so the others are compiled without the bounds checks.
template <bool Full, typename Task>
__device__ void scan_tile(Task task, size_t count, TileChain chain, unsigned tile,
                          unsigned* total) {
  const unsigned lane = threadIdx.x % warp_size;
  const size_t first = size_t{tile} * tile_size + (threadIdx.x - lane) * rows_per_warp + lane;
  const auto index = [&](unsigned row) { return first + row * warp_size; };
  const unsigned rows_inside = first < count ? ceil_div(count - first, warp_size) : 0;
  const auto inside = [&](unsigned row) { return Full || row < rows_inside; };

  typename Task::Item items[rows_per_warp] = {};
  using Weight = decltype(task.weight(items[0]));
  const auto weight = [&](unsigned row) {
    return inside(row) ? task.weight(items[row]) : Weight{};
  };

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

template <typename Task>
__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    scan_tiles(Task task, size_t count, TileChain chain, unsigned* total) {
  const unsigned tile = chain.claim_tile();
  if (tile < count / tile_size) {
    scan_tile<true>(task, count, chain, tile, total);
  } else {
    scan_tile<false>(task, count, chain, tile, total);
  }
}

template <typename Task>
void scan(Task task, size_t count, unsigned* total, Scratch scratch) {
  refuse_above(max_count, count, "elements");
  const unsigned tiles = grid_size(count, tile_size, max_count);
  scan_tiles<<<tiles, block_size>>>(task, count, TileChain(tiles, scratch), total);
}

void scan_look_back(const unsigned* values, size_t count, unsigned* sums, Scratch scratch) {
  unsigned* total = scratch.take<unsigned>(1);
  scan(PrefixSums{values, sums}, count, total, scratch);
}

void keep_above_look_back(const float* values, size_t count, float threshold, float* kept_values,
                          unsigned* kept, Scratch scratch) {
  scan(KeepAbove{values, threshold, kept_values}, count, kept, scratch);
}

void drop_empty_look_back(const unsigned* counts, size_t bins, unsigned* kept_bins,
                          unsigned* kept_counts, unsigned* kept, Scratch scratch) {
  scan(DropEmptyBins{counts, kept_bins, kept_counts}, bins, kept, scratch);
}

// In a real scan, what a look-back meets depends on timing. Here the caller decides.
__global__ void replay(TileChain chain, const unsigned* states, const unsigned* counts,
                       unsigned tile, unsigned* before, unsigned* published) {
  for (unsigned earlier = threadIdx.x; earlier < tile; earlier += warp_size) {
    chain.publish(earlier, static_cast<TileStatus::State>(states[earlier]), counts[earlier]);
  }
  __syncwarp();  // the scene is set before any lane looks at it
  const size_t found = look_back(chain, tile, counts[tile]);
  if (threadIdx.x != 0) return;
  const TileStatus status = chain.peek(tile);
  *before = found;
  *published = status.state() == TileStatus::counts_all_so_far ? status.count() : 0;
}

void replay_look_back(const unsigned* states, const unsigned* counts, size_t tile, unsigned* before,
                      unsigned* published, Scratch scratch) {
  replay<<<1, warp_size>>>(TileChain(tile + 1, scratch), states, counts, tile, before, published);
}
