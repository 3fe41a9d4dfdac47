// Unique rows: sort, compare neighbours, and compact.
// A sort by both columns brings equal rows together. It is stable, so the first of each group is
// the earliest in the table. Its flag goes back to the row's own position, and a compaction of the
// flags lists the rows in their old order.
#include "exercises.hpp"
#include "find_order.cuh"
#include "support/block_scan.cuh"
#include "support/look_back.cuh"

constexpr unsigned block_size = 256;

template <typename T>
__global__ void gather(const T* cells, const unsigned* indices, size_t count, T* gathered) {
  const size_t at = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (at < count) gathered[at] = cells[indices[at]];
}

// Writes the order by sender, with ties broken by receiver.
void order_pairs(const int* senders, const int* receivers, size_t rows, unsigned* order,
                 Scratch scratch) {
  const size_t blocks = ceil_div(rows, block_size);
  unsigned* by_receiver = scratch.take<unsigned>(rows);
  int* senders_so_far = scratch.take<int>(rows);
  unsigned* moves = scratch.take<unsigned>(rows);
  find_order(receivers, rows, by_receiver, scratch);
  gather<<<blocks, block_size>>>(senders, by_receiver, rows, senders_so_far);
  find_order(senders_so_far, rows, moves, scratch);
  gather<<<blocks, block_size>>>(by_receiver, moves, rows, order);
}

__global__ void flag_firsts(const int* senders, const int* receivers, const unsigned* order,
                            size_t rows, bool* is_first) {
  const size_t place = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (place >= rows) return;
  const unsigned row = order[place];
  bool is_repeat = false;
  if (place > 0) {
    const unsigned previous = order[place - 1];
    is_repeat = senders[row] == senders[previous] && receivers[row] == receivers[previous];
  }
  is_first[row] = !is_repeat;
}

__global__ void list_flagged(const bool* is_first, size_t rows, TileChain chain,
                             unsigned* kept_rows, unsigned* kept_count) {
  __shared__ unsigned kept_before_tile;
  const unsigned tile = chain.claim_tile();
  const size_t row = size_t{tile} * block_size + threadIdx.x;
  const bool keep = row < rows && is_first[row];
  const BlockScan<unsigned> kept = block_exclusive_scan<unsigned>(keep);
  if (threadIdx.x < warp_size) {
    const size_t before = look_back(chain, tile, kept.total);
    if (threadIdx.x == 0) kept_before_tile = before;
  }
  __syncthreads();  // the look-back is over before its result is used
  if (keep) kept_rows[kept_before_tile + kept.before] = row;
  if (row == rows - 1) *kept_count = kept_before_tile + kept.total;
}

void unique_rows(const int* senders, const int* receivers, size_t rows, unsigned* kept_rows,
                 unsigned* kept_count, Scratch scratch) {
  if (rows == 0) {
    cudaMemsetAsync(kept_count, 0, sizeof(unsigned));
    return;
  }
  unsigned* order = scratch.take<unsigned>(rows);
  bool* is_first = scratch.take<bool>(rows);
  order_pairs(senders, receivers, rows, order, scratch);

  const size_t blocks = ceil_div(rows, block_size);
  flag_firsts<<<blocks, block_size>>>(senders, receivers, order, rows, is_first);
  const TileChain chain(blocks, scratch);
  list_flagged<<<blocks, block_size>>>(is_first, rows, chain, kept_rows, kept_count);
}
