// Step 3: a radix sort from chapter 5's parts.
// Sort by the lowest digit, then stably by each higher one. A pass is a compaction with 256
// destinations: a histogram for each strip of the input, one scan over all of them, and a scatter.
#include "radix_digits.cuh"
#include "steps.hpp"
#include "support/block_scan.cuh"
#include "support/limit.hpp"
#include "support/look_back.cuh"

constexpr unsigned strip_size = 1024;  // a block is one warp, which walks one strip
constexpr unsigned scan_block_size = 256;

// The table lists all strips for digit 0, then all for digit 1: the order of the output.
__device__ size_t table_index(unsigned digit) { return size_t{digit} * gridDim.x + blockIdx.x; }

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

// An exclusive scan in place. The table is a whole number of blocks long.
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

template <typename Source, typename Destination>
__global__ void scatter_stably(const Source* source, unsigned rows, unsigned pass,
                               const unsigned* table, Destination* destination) {
  __shared__ unsigned next_place[digit_values];
  const unsigned lane = threadIdx.x;
  for (unsigned digit = lane; digit < digit_values; digit += warp_size) {
    next_place[digit] = table[table_index(digit)];
  }
  __syncwarp();  // the places are loaded before any lane takes one

  const unsigned end = min(rows, (blockIdx.x + 1) * strip_size);
  for (unsigned first = blockIdx.x * strip_size; first < end; first += warp_size) {
    const unsigned working = __ballot_sync(all_lanes, first + lane < end);
    if (first + lane >= end) return;
    const Entry entry = load_entry(source, first + lane);
    const unsigned digit = digit_of(entry.key, pass);

    // Lanes with the same digit take neighbouring places, the lowest lane first.
    const unsigned peers = __match_any_sync(working, digit);
    const unsigned earlier_peers = __popc(peers & ((1U << lane) - 1));
    store_entry(&destination[next_place[digit] + earlier_peers], entry);
    __syncwarp(working);  // every peer has read the place before it moves on
    if (earlier_peers == 0) next_place[digit] += __popc(peers);
    __syncwarp(working);  // it has moved on before the next 32 entries read it
  }
}

template <typename Source, typename Destination>
void sort_by_digit(const Source* source, size_t rows, unsigned pass, Destination* destination,
                   Scratch scratch) {
  const size_t strips = ceil_div(rows, strip_size);
  const size_t scan_tiles = strips * digit_values / scan_block_size;
  unsigned* table = scratch.take<unsigned>(strips * digit_values);
  count_digits<<<strips, warp_size>>>(source, rows, pass, table);
  const TileChain chain(scan_tiles, scratch);
  counts_to_places<<<scan_tiles, scan_block_size>>>(table, chain);
  scatter_stably<<<strips, warp_size>>>(source, rows, pass, table, destination);
}

template <typename Key>
void order_radix(const Key* keys, size_t rows, unsigned* order, Scratch scratch) {
  refuse_above(most_rows, rows, "rows");
  if (rows == 0) return;
  Entry* front = scratch.take<Entry>(rows);
  Entry* back = scratch.take<Entry>(rows);
  sort_by_digit(keys, rows, 0, front, scratch);
  sort_by_digit(front, rows, 1, back, scratch);
  sort_by_digit(back, rows, 2, front, scratch);
  sort_by_digit(front, rows, 3, order, scratch);
}

template void order_radix<float>(const float*, size_t, unsigned*, Scratch);
template void order_radix<int>(const int*, size_t, unsigned*, Scratch);
