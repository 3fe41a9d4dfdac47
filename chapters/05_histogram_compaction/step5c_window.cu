// Step 5c: looking back through a window of 32 tiles.
// In step 5b every tile on the way cost one trip to global memory. Here the lanes of a warp load 32
// statuses at once, and vote on how many of them can be used.
#include "parts.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"
#include "support/tile_chain.cuh"

// What can be used of a window. The usable tiles begin with the nearest. They end before the first
// pending tile or with the first complete one, whichever is nearer.
struct Window {
  size_t sum;     // of the usable tiles' counts; only lane 0 needs it
  int usable;     // how many there are, from 0 to 32; it does not matter if `complete` is true
  bool complete;  // do they end with a tile that counts all so far?
};

// All 32 lanes must call it. It looks once at the tiles `nearest`, `nearest - 1` and so on, and
// never waits. A negative tile is complete, with a count of 0.
__device__ Window read_window(TileChain chain, int nearest) {
  // TODO: let each lane peek at one tile, find where the usable ones end, and add them up.
  return {0, 0, false};
}

// All 32 lanes must call it. Lane 0 gets the sum of the counts of all tiles before `tile`. It
// publishes nothing.
__device__ size_t count_before(TileChain chain, unsigned tile) {
  // TODO: read one window after another.
  return 0;
}

// The rest of the file is given. In the first two tests, the caller decides what the earlier tiles
// have published.
__global__ void set_scene(TileChain chain, const unsigned* states, const size_t* counts,
                          unsigned tile) {
  const unsigned earlier = blockIdx.x * blockDim.x + threadIdx.x;
  if (earlier >= tile || states[earlier] == TileStatus::pending) return;
  chain.publish(earlier, static_cast<TileStatus::State>(states[earlier]), counts[earlier]);
}

static TileChain prepared_chain(const unsigned* states, const size_t* counts, size_t tile,
                                Scratch& scratch) {
  const TileChain chain(tile + 2, scratch);  // a chain of one tile would not be cleared
  set_scene<<<grid_size(tile, warp_size, max_count), warp_size>>>(chain, states, counts, tile);
  return chain;
}

__global__ void try_window(TileChain chain, int nearest, size_t* sum, int* usable, int* complete) {
  const Window window = read_window(chain, nearest);
  if (threadIdx.x == 0) *sum = window.sum;
  usable[threadIdx.x] = window.usable;
  complete[threadIdx.x] = window.complete;
}

void replay_window(const unsigned* states, const size_t* counts, size_t tile, size_t* sum,
                   int* usable, int* complete, Scratch scratch) {
  const TileChain chain = prepared_chain(states, counts, tile, scratch);
  try_window<<<1, warp_size>>>(chain, static_cast<int>(tile) - 1, sum, usable, complete);
}

// The first warp looks back. The second plays a late tile, which publishes in the meantime.
__global__ void try_walk(TileChain chain, const unsigned* states, const size_t* counts,
                         unsigned tile, size_t* before) {
  if (threadIdx.x < warp_size) {
    const size_t found = count_before(chain, tile);
    if (threadIdx.x == 0) *before = found;
    return;
  }
  for (unsigned late = threadIdx.x - warp_size; late < tile; late += warp_size) {
    if (states[late] != TileStatus::pending) continue;
    chain.publish(late, TileStatus::counts_itself, counts[late]);
  }
}

void replay_windows(const unsigned* states, const size_t* counts, size_t tile, size_t* before,
                    Scratch scratch) {
  const TileChain chain = prepared_chain(states, counts, tile, scratch);
  try_walk<<<1, 2 * warp_size>>>(chain, states, counts, tile, before);
}

// In the third test, all tiles run at once.
__global__ void find_starts(TileChain chain, const size_t* counts, size_t* starts) {
  const unsigned tile = chain.claim_tile();
  if (threadIdx.x == 0) chain.publish(tile, TileStatus::counts_itself, counts[tile]);
  const size_t start = count_before(chain, tile);
  if (threadIdx.x != 0) return;
  chain.publish(tile, TileStatus::counts_all_so_far, start + counts[tile]);
  starts[tile] = start;
}

void starts_by_windows(const size_t* counts, size_t tiles, size_t* starts, Scratch scratch) {
  if (tiles > 0) find_starts<<<tiles, warp_size>>>(TileChain(tiles, scratch), counts, starts);
}
