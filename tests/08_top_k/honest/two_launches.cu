// Step 8.2 with no atomics: a tree in shared memory, and a second launch in each round.
#include <algorithm>

#include "entry.cuh"
#include "steps.hpp"
#include "support/limit.hpp"

constexpr unsigned block_size = 64;
constexpr unsigned most_blocks = 8;

__global__ void best_per_block(const float* values, size_t count, const Entry* last, Entry* bests) {
  __shared__ Entry tile[block_size];
  Entry best = no_entry;
  for (size_t index = blockIdx.x * block_size + threadIdx.x; index < count;
       index += gridDim.x * block_size) {
    const Entry entry = make_entry(values[index], index);
    if (last == nullptr || entry < *last) best = max(best, entry);
  }
  tile[threadIdx.x] = best;
  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) tile[threadIdx.x] = max(tile[threadIdx.x], tile[threadIdx.x + half]);
  }
  if (threadIdx.x == 0) bests[blockIdx.x] = tile[0];
}

__global__ void best_of_blocks(const Entry* bests, unsigned blocks, Entry* winner) {
  Entry best = no_entry;
  for (unsigned block = 0; block < blocks; ++block) best = max(best, bests[block]);
  *winner = best;
}

void top_k_by_argmax(const float* values, size_t count, size_t k, unsigned* indices,
                     float* top_values, size_t* found, Scratch scratch) {
  refuse_above(max_value_count, count, "values");
  k = std::min(k, count);
  const unsigned blocks = grid_size(count, block_size, most_blocks);
  Entry* winners = scratch.take<Entry>(k);
  Entry* bests = scratch.take<Entry>(blocks);
  for (size_t round = 0; round < k; ++round) {
    const Entry* last = round == 0 ? nullptr : &winners[round - 1];
    best_per_block<<<blocks, block_size>>>(values, count, last, bests);
    best_of_blocks<<<1, 1>>>(bests, blocks, &winners[round]);
  }
  write_answer(values, winners, k, indices, top_values, found);
}
