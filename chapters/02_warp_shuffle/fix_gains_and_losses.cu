// Step fix: gains and losses.
// Each thread counts in its share of the array, and each block adds up its threads' counts. The
// last block to finish adds up those of all blocks, so one launch is enough.
#include <cuda/atomic>

#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned changes_per_thread = 8;  // at least, so that a block is worth its ticket

__device__ unsigned blocks_done = 0;

struct Counts {
  unsigned gains;
  unsigned losses;
};

// Thread 0 gets the sums.
__device__ Counts counts_of_block(Counts own) {
  const unsigned gains = block_reduce(own.gains, Sum{}, 0u);
  const unsigned losses = block_reduce(own.losses, Sum{}, 0u);
  return {gains, losses};
}

// Stores the block's counts, and tells all of its threads whether every other block has done so.
__device__ bool hand_in(Counts counts, Counts* block_counts) {
  __shared__ bool all_are_in;
  if (threadIdx.x == 0) {
    block_counts[blockIdx.x] = counts;
    cuda::atomic_ref<unsigned, cuda::thread_scope_device> done(blocks_done);
    all_are_in = done.fetch_add(1, cuda::memory_order_release) + 1 == gridDim.x;
    if (all_are_in) done.store(0, cuda::memory_order_relaxed);
  }
  __syncthreads();  // thread 0 has the answer before the others ask for it
  return all_are_in;
}

__global__ void count_signs(const float* changes, size_t count, Counts* block_counts,
                            unsigned* gains, unsigned* losses) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * block_size;
  if (thread >= count) return;

  Counts own = {0, 0};
  for (size_t day = thread; day < count; day += threads) {
    const float change = changes[day];
    own.gains += change > 0 ? 1 : 0;
    own.losses += change < 0 ? 1 : 0;
  }
  if (!hand_in(counts_of_block(own), block_counts)) return;

  Counts total = {0, 0};
  for (unsigned block = threadIdx.x; block < gridDim.x; block += block_size) {
    total.gains += block_counts[block].gains;
    total.losses += block_counts[block].losses;
  }
  total = counts_of_block(total);
  if (threadIdx.x == 0) {
    *gains = total.gains;
    *losses = total.losses;
  }
}

void count_gains_and_losses(const float* changes, size_t count, unsigned* gains, unsigned* losses,
                            Scratch scratch) {
  const unsigned blocks =
      grid_size(count, block_size * changes_per_thread, resident_blocks(count_signs, block_size));
  count_signs<<<blocks, block_size>>>(changes, count, scratch.take<Counts>(blocks), gains, losses);
}
