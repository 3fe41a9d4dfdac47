// Finishing a reduction in one launch: the block that draws the last ticket does it.
//
// Taught in step 2.2b: is_last_block, grid_reduce.
#pragma once

#include <cuda/atomic>

#include "support/block_reduce.cuh"

// All threads of a one-dimensional block must call it, after storing the block's results. Of the
// `blocks` blocks that share `ticket`, it is true in the one that arrives last, which may then read
// what all of them stored.
//
// `*ticket` must start at 0, as a __device__ variable does, and is left at 0. Launches that share a
// ticket must not overlap.
__device__ inline bool is_last_block(unsigned* ticket, unsigned blocks) {
  __shared__ bool is_last;
  __syncthreads();  // the whole block has stored its results before thread 0 says so
  if (threadIdx.x == 0) {
    cuda::atomic_ref<unsigned, cuda::thread_scope_device> tickets(*ticket);
    // Release: whoever sees our ticket sees our results. Acquire: we see those of earlier tickets.
    is_last = tickets.fetch_add(1, cuda::memory_order_acq_rel) == blocks - 1;
    if (is_last) tickets.store(0, cuda::memory_order_relaxed);
  }
  __syncthreads();  // thread 0 has the answer before the others ask for it
  return is_last;
}

// Reduces one value per thread of a one-dimensional grid in a single launch. All threads must call
// it, and exactly one goes on to call finish(total). `block_results` has room for one T per block.
// The order of combining does not depend on which block is last, so float sums are repeatable.
template <typename T, typename Combine, typename Finish>
__device__ void grid_reduce(T value, Combine combine, T identity, T* block_results,
                            unsigned* ticket, Finish finish) {
  value = block_reduce(value, combine, identity);
  if (gridDim.x == 1) {  // a lone block is the last one, and needs no ticket to know it
    if (threadIdx.x == 0) finish(value);
    return;
  }
  if (threadIdx.x == 0) block_results[blockIdx.x] = value;
  if (!is_last_block(ticket, gridDim.x)) return;

  T total = identity;
  for (unsigned block = threadIdx.x; block < gridDim.x; block += blockDim.x) {
    total = combine(total, block_results[block]);
  }
  total = block_reduce(total, combine, identity);
  if (threadIdx.x == 0) finish(total);
}
