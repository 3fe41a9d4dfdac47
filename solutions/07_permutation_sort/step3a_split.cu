// Step 3a: a one-bit split.
// The smallest radix sort: one block, one entry in each thread, and digits of one bit. A pass moves
// the entries whose bit is 0 to the front, and keeps the order within both groups.
#include "parts.hpp"
#include "radix_digits.cuh"
#include "support/block_scan.cuh"

constexpr unsigned block_size = 256;

// The whole block must call it. It gives this thread's place when the threads that pass `false`
// come first, and both groups keep their order. Two calls need a barrier between them.
__device__ unsigned split_place(bool is_set) {
  const BlockScan<unsigned> ones = block_exclusive_scan<unsigned>(is_set);
  const unsigned zeros_before = threadIdx.x - ones.before;
  const unsigned all_zeros = block_size - ones.total;
  return is_set ? all_zeros + ones.before : zeros_before;
}

// The whole block must call it, and thread t brings entry t. The entries are sorted stably by the
// lowest `bits` bits of their keys, and thread t gets the one in place t.
__device__ Entry sort_block(Entry entry, unsigned bits) {
  __shared__ Entry moved[block_size];
  for (unsigned bit = 0; bit < bits; ++bit) {
    const unsigned place = split_place((entry.key >> bit) % 2 == 1);
    moved[place] = entry;  // the scan's barrier came after the last round's reads
    __syncthreads();       // every entry is in its place before any is picked up
    entry = moved[threadIdx.x];
  }
  return entry;
}

// The rest of the file is given. It pads the keys to a whole block, and calls both functions.

__global__ void split_and_sort_block(const unsigned* keys, unsigned rows, unsigned bits,
                                     unsigned* places, unsigned* order) {
  const bool has_row = threadIdx.x < rows;
  const Entry own{has_row ? keys[threadIdx.x] : ~0U, threadIdx.x};  // padding stays last
  const unsigned place = split_place(own.key % 2 == 1);
  __syncthreads();  // this split is over before the next one reuses its shared memory
  const Entry sorted = sort_block(own, bits);
  if (has_row) {
    places[threadIdx.x] = place;
    order[threadIdx.x] = sorted.row;
  }
}

void split_and_sort(const unsigned* keys, unsigned rows, unsigned bits, unsigned* places,
                    unsigned* order) {
  split_and_sort_block<<<1, block_size>>>(keys, rows, bits, places, order);
}
