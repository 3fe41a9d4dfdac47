// No sort: a hash table remembers the earliest row of each pair, and three kernels compact.
#include "exercises.hpp"
#include "support/block_scan.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned no_row = ~0U;

// A slot holds a row. Only an earlier row with the same pair may replace it.
__global__ void insert(const int* senders, const int* receivers, unsigned rows, unsigned* slots,
                       unsigned* slot_of) {
  const unsigned row = blockIdx.x * block_size + threadIdx.x;
  if (row >= rows) return;
  const int sender = senders[row];
  const int receiver = receivers[row];
  unsigned slot =
      ((sender * 0x9e3779b97f4a7c15ULL + receiver) * 0xbf58476d1ce4e5b9ULL >> 32) % (2 * rows);
  for (;; slot = (slot + 1) % (2 * rows)) {
    const unsigned owner = atomicCAS(&slots[slot], no_row, row);
    if (owner == no_row || (senders[owner] == sender && receivers[owner] == receiver)) break;
  }
  atomicMin(&slots[slot], row);
  slot_of[row] = slot;
}

// Without `kept_rows` it only counts.
__global__ void keep(const unsigned* slots, const unsigned* slot_of, unsigned rows,
                     unsigned* per_block, unsigned* kept_rows) {
  const unsigned row = blockIdx.x * block_size + threadIdx.x;
  const bool is_first = row < rows && slots[slot_of[row]] == row;
  const BlockScan<unsigned> scan = block_exclusive_scan<unsigned>(is_first);
  if (kept_rows == nullptr && threadIdx.x == 0) per_block[blockIdx.x] = scan.total;
  if (kept_rows != nullptr && is_first) kept_rows[per_block[blockIdx.x] + scan.before] = row;
}

__global__ void scan_blocks(unsigned* per_block, unsigned blocks, unsigned* kept_count) {
  unsigned sum = 0;
  for (unsigned block = 0; block < blocks; ++block) {
    const unsigned count = per_block[block];
    per_block[block] = sum;
    sum += count;
  }
  *kept_count = sum;
}

void unique_rows(const int* senders, const int* receivers, size_t rows, unsigned* kept_rows,
                 unsigned* kept_count, Scratch scratch) {
  const unsigned blocks = rows / block_size + 1;
  unsigned* slots = scratch.take<unsigned>(2 * rows);
  unsigned* slot_of = scratch.take<unsigned>(rows);
  unsigned* per_block = scratch.take<unsigned>(blocks);
  cudaMemsetAsync(slots, 0xff, 2 * rows * sizeof(unsigned));
  insert<<<blocks, block_size>>>(senders, receivers, rows, slots, slot_of);
  keep<<<blocks, block_size>>>(slots, slot_of, rows, per_block, nullptr);
  scan_blocks<<<1, 1>>>(per_block, blocks, kept_count);
  keep<<<blocks, block_size>>>(slots, slot_of, rows, per_block, kept_rows);
}
