// Run-length encoding.
// A run begins wherever a value differs from the one before it. Compacting those places gives each
// run's value and start, and a run's length is the distance to the next start.
#include "exercises.hpp"
#include "support/block_scan.cuh"
#include "support/limit.hpp"
#include "support/look_back.cuh"

constexpr unsigned block_size = 256;  // a tile has one value for each thread

// The number of runs that begin before this thread's value. The whole block must call it.
__device__ unsigned count_earlier_runs(bool begins_run, TileChain chain, unsigned tile) {
  __shared__ unsigned in_earlier_tiles;
  const BlockScan<unsigned> beginnings = block_exclusive_scan<unsigned>(begins_run);
  if (threadIdx.x < warp_size) {
    const unsigned found = look_back(chain, tile, beginnings.total);
    if (threadIdx.x == 0) in_earlier_tiles = found;
  }
  __syncthreads();  // the first warp has the answer before the others read it
  return in_earlier_tiles + beginnings.before;
}

// It has a thread for the position just past the end too. That thread closes the last run, so
// neither the last run nor an empty input is a special case.
__global__ void find_runs(const int* values, size_t count, TileChain chain, int* run_values,
                          unsigned* run_starts, unsigned* runs) {
  const unsigned tile = chain.claim_tile();
  const size_t position = size_t{tile} * block_size + threadIdx.x;
  const int value = position < count ? values[position] : 0;
  const bool begins_run = position < count && (position == 0 || values[position - 1] != value);

  const unsigned run = count_earlier_runs(begins_run, chain, tile);
  if (begins_run) {
    run_values[run] = value;
    run_starts[run] = position;
  } else if (position == count) {
    run_starts[run] = count;
    *runs = run;
  }
}

// The next start may come from another block, so this needs a launch of its own.
__global__ void measure_runs(const unsigned* run_starts, const unsigned* runs,
                             unsigned* run_lengths) {
  const size_t run = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (run < *runs) run_lengths[run] = run_starts[run + 1] - run_starts[run];
}

void encode_runs(const int* values, size_t count, int* run_values, unsigned* run_lengths,
                 unsigned* runs, Scratch scratch) {
  refuse_above(max_count, count, "values");
  const unsigned tiles = ceil_div(count + 1, block_size);
  unsigned* run_starts = scratch.take<unsigned>(count + 1);
  const TileChain chain(tiles, scratch);
  find_runs<<<tiles, block_size>>>(values, count, chain, run_values, run_starts, runs);
  // Only the device knows how many runs there are, so launch enough threads for the most.
  measure_runs<<<tiles, block_size>>>(run_starts, runs, run_lengths);
}
