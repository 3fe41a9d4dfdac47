// Orders each batch of 256 temperature readings, with a block for each batch.
// It is a radix sort in shared memory. A digit is a nibble, which is 4 bits, so a 16-bit reading
// takes four passes.
#include "exercises.hpp"
#include "support/block_scan.cuh"

constexpr unsigned warps_per_batch = batch_size / warp_size;
constexpr unsigned reading_bits = 16;
constexpr unsigned nibble_bits = 4;
constexpr unsigned nibble_values = 1 << nibble_bits;
constexpr unsigned padding_code = (1 << reading_bits) - 1;

struct Coded {
  unsigned code;  // the reading, as 16 unsigned bits
  unsigned row;
};

__device__ unsigned code_of(short reading) { return static_cast<unsigned short>(reading); }

// The whole block must call it. It gives the thread's place after a stable pass by `nibble`.
__device__ unsigned place_by_nibble(unsigned nibble) {
  static_assert(nibble_values * warps_per_batch <= batch_size);
  __shared__ unsigned cells[batch_size];  // one for each nibble and warp, and the rest stay empty
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned warp = threadIdx.x / warp_size;
  const unsigned cell = warp * nibble_values + nibble;

  cells[threadIdx.x] = 0;
  __syncthreads();  // the cells are empty before any warp reports to them

  const unsigned twins = __match_any_sync(all_lanes, nibble);
  const unsigned twins_before = __popc(twins & ((1U << lane) - 1));
  if (twins_before == 0) cells[cell] = __popc(twins);
  __syncthreads();  // every warp has reported before the counts are scanned

  cells[threadIdx.x] = block_exclusive_scan(cells[threadIdx.x]).before;
  return cells[cell] + twins_before;
}

__global__ void order_each_batch(const short* readings, size_t count, unsigned* order) {
  __shared__ Coded dealt[batch_size];
  const unsigned row = blockIdx.x * batch_size + threadIdx.x;
  Coded held{row < count ? code_of(readings[row]) : padding_code, row};

  for (unsigned shift = 0; shift < reading_bits; shift += nibble_bits) {
    const unsigned place = place_by_nibble((held.code >> shift) % nibble_values);
    dealt[place] = held;
    __syncthreads();  // all readings are dealt out before any is picked up
    held = dealt[threadIdx.x];
  }
  if (row < count) order[row] = held.row;
}

void order_batches(const short* readings, size_t count, unsigned* order) {
  if (count == 0) return;
  order_each_batch<<<ceil_div(count, batch_size), batch_size>>>(readings, count, order);
}
