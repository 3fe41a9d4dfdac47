// Step 5b: the look-back, by one thread.
// In step 5a each tile waited for the running total of the tile before it, so the tiles finished
// one at a time. Here a tile waits only for own counts, and those wait for nothing.
#include "parts.hpp"
#include "support/tile_chain.cuh"

// One thread of the tile calls it, and gets the sum of the counts of all earlier tiles. It
// publishes `counts_itself` before it waits for any tile, and `counts_all_so_far` before it
// returns.
__device__ size_t look_back_alone(TileChain chain, unsigned tile, size_t own_count) {
  chain.publish(tile, TileStatus::counts_itself, own_count);

  size_t before_tile = 0;
  bool complete = false;  // tile -1 is complete, so the loop ends there at the latest
  for (int earlier = static_cast<int>(tile) - 1; !complete; --earlier) {
    const TileStatus found = chain.wait_for(earlier);
    before_tile += found.count();
    complete = found.state() == TileStatus::counts_all_so_far;
  }

  chain.publish(tile, TileStatus::counts_all_so_far, before_tile + own_count);
  return before_tile;
}

// The rest of the file is given. In a real scan, what a look-back meets depends on timing. In the
// first test, the caller decides.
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

__device__ size_t count_if_in(TileStatus::State state, TileStatus status) {
  return status.state() == state ? status.count() : 0;
}

// Thread 0 looks back. The second warp plays a late tile, which publishes only after `tile` has.
__global__ void replay(TileChain chain, const unsigned* states, const size_t* counts, unsigned tile,
                       size_t* before, size_t* published_own, size_t* published_all) {
  if (threadIdx.x == 0) {
    *before = look_back_alone(chain, tile, counts[tile]);
    *published_all = count_if_in(TileStatus::counts_all_so_far, chain.peek(tile));
  }
  if (threadIdx.x < warp_size) return;
  for (unsigned late = threadIdx.x - warp_size; late < tile; late += warp_size) {
    if (states[late] != TileStatus::pending) continue;
    *published_own = count_if_in(TileStatus::counts_itself, chain.wait_for(tile));
    chain.publish(late, TileStatus::counts_itself, counts[late]);
  }
}

void replay_alone(const unsigned* states, const size_t* counts, size_t tile, size_t* before,
                  size_t* published_own, size_t* published_all, Scratch scratch) {
  cudaMemsetAsync(published_own, 0, sizeof(size_t));
  const TileChain chain = prepared_chain(states, counts, tile, scratch);
  replay<<<1, 2 * warp_size>>>(chain, states, counts, tile, before, published_own, published_all);
}

// In the second test, all tiles run at once.
__global__ void find_starts(TileChain chain, const size_t* counts, size_t* starts) {
  const unsigned tile = chain.claim_tile();
  if (threadIdx.x == 0) starts[tile] = look_back_alone(chain, tile, counts[tile]);
}

void starts_alone(const size_t* counts, size_t tiles, size_t* starts, Scratch scratch) {
  if (tiles > 0) find_starts<<<tiles, warp_size>>>(TileChain(tiles, scratch), counts, starts);
}
