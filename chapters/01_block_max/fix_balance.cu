// Step fix: the balance of an account.
// Each block adds up its entries with a tree in shared memory. The blocks' sums are the entries of
// the next phase, until one block is enough.
#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned entries_per_block = 192;  // six whole warps

__global__ void add_entries(const long long* cents, size_t count, long long* block_sums) {
  __shared__ long long subtotals[entries_per_block];
  const unsigned slot = threadIdx.x;
  const size_t entry = size_t{blockIdx.x} * entries_per_block + slot;

  if (entry < count) subtotals[slot] = cents[entry];
  __syncthreads();  // the entries are stored before anyone adds them

  for (unsigned workers = entries_per_block / 2; workers > 0; workers /= 2) {
    if (slot < workers) {
      subtotals[slot] += subtotals[slot + workers];
      __syncthreads();  // these sums are stored before the next level adds them
    }
  }
  if (slot == 0) block_sums[blockIdx.x] = subtotals[0];
}

void account_balance(const long long* cents, size_t count, long long* balance, Scratch scratch) {
  while (count > entries_per_block) {
    const size_t sum_count = ceil_div(count, entries_per_block);
    long long* block_sums = scratch.take<long long>(sum_count);
    add_entries<<<sum_count, entries_per_block>>>(cents, count, block_sums);
    cents = block_sums;
    count = sum_count;
  }
  add_entries<<<1, entries_per_block>>>(cents, count, balance);
}
