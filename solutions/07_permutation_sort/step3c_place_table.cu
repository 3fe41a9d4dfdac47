// Step 3c: a table of places.
// Steps 3a and 3b sorted within one block or one warp. For a whole array, each strip of it must
// know where its entries of each digit begin in the output. One scan of a table of counts says so.
#include "parts.hpp"
#include "radix_digits.cuh"
#include "support/block_scan.cuh"
#include "support/look_back.cuh"

constexpr unsigned strip_size = 1024;  // a block is one warp, which walks one strip
constexpr unsigned scan_block_size = 256;

// Where the table keeps this block's cell for `digit`, in a grid with a block for each strip. The
// table lists all strips for digit 0, then all for digit 1: the order of the output.
__device__ size_t table_index(unsigned digit) { return size_t{digit} * gridDim.x + blockIdx.x; }

// A block of 32 threads counts how often each digit of `pass` occurs in strip blockIdx.x, and
// writes all 256 counts to the table. The last strip may be short.
template <typename Source>
__global__ void count_digits(const Source* source, unsigned rows, unsigned pass, unsigned* table) {
  __shared__ unsigned counts[digit_values];
  for (unsigned digit = threadIdx.x; digit < digit_values; digit += warp_size) counts[digit] = 0;
  __syncwarp();  // the counts are zero before any lane adds to them

  const unsigned end = min(rows, (blockIdx.x + 1) * strip_size);
  for (unsigned index = blockIdx.x * strip_size + threadIdx.x; index < end; index += warp_size) {
    atomicAdd(&counts[digit_of(load_entry(source, index).key, pass)], 1U);
  }
  __syncwarp();  // the strip is counted before the counts are read

  for (unsigned digit = threadIdx.x; digit < digit_values; digit += warp_size) {
    table[table_index(digit)] = counts[digit];
  }
}

// An exclusive scan in place, with a thread for each cell. The table is a whole number of blocks
// long.
__global__ void counts_to_places(unsigned* table, TileChain chain) {
  __shared__ unsigned before_tile;
  const unsigned tile = chain.claim_tile();
  const size_t index = size_t{tile} * scan_block_size + threadIdx.x;
  const BlockScan<unsigned> scan = block_exclusive_scan(table[index]);
  if (threadIdx.x < warp_size) {
    const size_t before = look_back(chain, tile, scan.total);
    if (threadIdx.x == 0) before_tile = before;
  }
  __syncthreads();  // the look-back is over before its result is used
  table[index] = before_tile + scan.before;
}

// The rest of the file is given. It keeps a copy of the counts, so that both kernels are checked.

void plan_pass(const int* keys, size_t rows, unsigned pass, unsigned* counts, unsigned* table,
               Scratch scratch) {
  if (rows == 0) return;
  const size_t strips = ceil_div(rows, strip_size);
  const size_t cells = strips * digit_values;
  count_digits<<<strips, warp_size>>>(keys, rows, pass, table);
  cudaMemcpyAsync(counts, table, cells * sizeof(unsigned), cudaMemcpyDeviceToDevice);
  const TileChain chain(cells / scan_block_size, scratch);
  counts_to_places<<<cells / scan_block_size, scan_block_size>>>(table, chain);
}
