// Step 4c: carrying a run across warps and blocks.
// A run can begin many spans before the one in which it ends. An earlier kernel has summarised each
// span and each block, so a warp can learn what came before it without waiting for anyone.
#include "parts.hpp"
#include "support/block_reduce.cuh"

// Half of step 4's, so that a small case can have more blocks than a block has threads.
constexpr unsigned block_size = 128;
constexpr unsigned warps_per_block = block_size / warp_size;

// The summary of two neighbouring stretches, from step 4a.
struct Join {
  __device__ Summary operator()(Summary earlier, Summary later) const {
    return {earlier.run_ends + later.run_ends,
            later.run_ends > 0 ? later.open_sum : earlier.open_sum + later.open_sum};
  }
};

// The members of step 4's Spans that this part needs. Passed to the kernel by value.
struct Spans {
  const Summary* of_warps;   // one for each warp of the grid
  const Summary* of_blocks;  // one for each block: the summaries of its warps, joined

  __device__ static unsigned own() {
    return blockIdx.x * warps_per_block + threadIdx.x / warp_size;
  }

  // The whole block must call it. Every lane gets the summary of all rows before its warp's span.
  __device__ Summary before_own() const {
    // TODO: join the summaries of all earlier blocks, in order, with all of this block's threads.

    // TODO: join the summaries of the earlier warps of this block.

    // TODO: put the two together, and give the result to every lane.
    return {};
  }
};

// The rest is given. Every thread writes down what it was told.
__global__ void __launch_bounds__(block_size) ask_before_own(Spans spans, Summary* before) {
  before[blockIdx.x * block_size + threadIdx.x] = spans.before_own();
}

void carry_to_spans(const Summary* of_warps, const Summary* of_blocks, unsigned blocks,
                    Summary* before) {
  if (blocks > 0) ask_before_own<<<blocks, block_size>>>(Spans{of_warps, of_blocks}, before);
}
