// Step 2: argmax, k times.
// Step 1 put every value in order, to throw nearly all of them away. Here each round reads the
// values once and finds the next winner: the largest entry below the previous round's.
#include <algorithm>

#include "entry.cuh"
#include "steps.hpp"
#include "support/block_reduce.cuh"
#include "support/grid_stride.cuh"
#include "support/limit.hpp"

constexpr unsigned block_size = 256;

// winners[round] starts as no_entry. The winners stay on the device, so the host never waits.
__global__ void find_winner(const float* values, size_t count, size_t round, Entry* winners) {
  // TODO: find the largest of this thread's entries that has not won an earlier round.

  // TODO: combine the threads' entries into winners[round].
}

void top_k_by_argmax(const float* values, size_t count, size_t k, unsigned* indices,
                     float* top_values, size_t* found, Scratch scratch) {
  refuse_above(max_value_count, count, "values");
  k = std::min(k, count);

  Entry* winners = scratch.take<Entry>(k);
  cudaMemsetAsync(winners, 0, k * sizeof(Entry));
  const unsigned blocks = grid_size(count, elements_per_round<float>(block_size),
                                    resident_blocks(find_winner, block_size));
  for (size_t round = 0; round < k; ++round) {
    find_winner<<<blocks, block_size>>>(values, count, round, winners);
  }
  write_answer(values, winners, k, indices, top_values, found);
}
