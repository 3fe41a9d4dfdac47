// Step 2b: the last block finishes.
// Step 2a ended with one result in each block. Here each block draws a ticket when it is done, and
// the block that draws the last one combines all the results. Fences make sure that it sees them.
#include <climits>

#include "parts.hpp"
#include "support/block_reduce.cuh"

// All threads of a one-dimensional block must call it, and any of them may have stored results
// before. Of the `blocks` blocks that share `ticket`, it is true in all threads of the one that
// arrives last, which may then read what all of them stored. `*ticket` starts at 0, and is left
// at 0.
__device__ bool is_last_block(unsigned* ticket, unsigned blocks) {
  __shared__ bool is_last;
  __syncthreads();  // the whole block has stored its results before thread 0 says so
  if (threadIdx.x == 0) {
    __threadfence();  // no block sees our ticket before our results
    const unsigned earlier_blocks = atomicAdd(ticket, 1);
    is_last = earlier_blocks == blocks - 1;
    if (is_last) {
      __threadfence();  // we do not read the others' results before their tickets
      atomicExch(ticket, 0);
    }
  }
  __syncthreads();  // thread 0 has the answer before the others ask for it
  return is_last;
}

// Reduces one value per thread of a one-dimensional grid. All threads must call it, and exactly one
// goes on to call finish(total). `block_results` has room for one T per block. The order of the
// operands of `combine` does not matter.
template <typename T, typename Combine, typename Finish>
__device__ void grid_reduce(T value, Combine combine, T identity, T* block_results,
                            unsigned* ticket, Finish finish) {
  const T block_result = block_reduce(value, combine, identity);
  if (threadIdx.x == 0) block_results[blockIdx.x] = block_result;
  if (!is_last_block(ticket, gridDim.x)) return;

  // The barriers of is_last_block also keep the two calls of block_reduce apart.
  T total = identity;
  for (unsigned block = threadIdx.x; block < gridDim.x; block += blockDim.x) {
    total = combine(total, block_results[block]);
  }
  total = block_reduce(total, combine, identity);
  if (threadIdx.x == 0) finish(total);
}

// The rest is given. It tests is_last_block alone, and then grid_reduce.

constexpr unsigned block_size = 64;  // small, so that a short input makes many blocks
constexpr unsigned teams = 2;

__global__ void meet(unsigned blocks, unsigned* ones, unsigned* tickets, unsigned* told_last,
                     unsigned* ones_seen) {
  const unsigned team = blockIdx.x / blocks;
  ones[blockIdx.x * block_size + threadIdx.x] = 1;
  if (!is_last_block(&tickets[team], blocks)) return;

  unsigned sum = 0;
  for (unsigned member = team * blocks; member < (team + 1) * blocks; ++member) {
    sum += ones[member * block_size + threadIdx.x];
  }
  atomicAdd(&told_last[team], 1);
  atomicAdd(&ones_seen[team], sum);
}

void meet_in_teams(unsigned blocks, unsigned* tickets, unsigned* told_last, unsigned* ones_seen,
                   Scratch scratch) {
  cudaMemsetAsync(tickets, 0, teams * sizeof(unsigned));
  cudaMemsetAsync(told_last, 0, teams * sizeof(unsigned));
  cudaMemsetAsync(ones_seen, 0, teams * sizeof(unsigned));
  unsigned* ones = scratch.take<unsigned>(teams * blocks * block_size);
  meet<<<teams * blocks, block_size>>>(blocks, ones, tickets, told_last, ones_seen);
}

struct AddTallies {
  __device__ Tally operator()(Tally left, Tally right) const {
    return {left.sum + right.sum, min(left.lowest, right.lowest), max(left.highest, right.highest)};
  }
};

__global__ void tally_all(const int* values, size_t count, Tally* block_tallies, unsigned* ticket,
                          Tally* tally, unsigned* finishes) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  const Tally empty = {0, INT_MAX, INT_MIN};
  const Tally own = index < count ? Tally{values[index], values[index], values[index]} : empty;
  grid_reduce(own, AddTallies{}, empty, block_tallies, ticket, [&](Tally whole) {
    if (atomicAdd(finishes, 1) == 0) *tally = whole;
  });
}

void tally_values(const int* values, size_t count, Tally* tally, unsigned* finishes,
                  Scratch scratch) {
  const size_t blocks = ceil_div(count, block_size);
  Tally* block_tallies = scratch.take<Tally>(blocks);
  unsigned* ticket = scratch.take<unsigned>(1);
  cudaMemsetAsync(ticket, 0, sizeof(unsigned));
  cudaMemsetAsync(finishes, 0, sizeof(unsigned));
  tally_all<<<blocks, block_size>>>(values, count, block_tallies, ticket, tally, finishes);
}
