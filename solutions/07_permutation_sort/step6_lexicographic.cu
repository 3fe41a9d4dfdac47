// Step 6: several keys.
// A key column is a very wide digit. Sort by the last one first, then stably by each earlier one.
// The table never moves: each round only rearranges the order so far.
#include <utility>

#include "find_order.cuh"
#include "steps.hpp"

constexpr unsigned block_size = 256;

__global__ void number_rows(size_t rows, unsigned* order) {
  const size_t place = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (place < rows) order[place] = place;
}

__global__ void gather_keys(const int* const* key_columns, unsigned key, const unsigned* order,
                            size_t rows, int* keys_in_order) {
  const size_t place = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (place < rows) keys_in_order[place] = key_columns[key][order[place]];
}

// `moves` lists places in `order`. Afterwards it lists the rows that stood in those places.
__global__ void compose(const unsigned* order, size_t rows, unsigned* moves) {
  const size_t place = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (place < rows) moves[place] = order[moves[place]];
}

void order_lexicographic(const int* const* key_columns, unsigned key_count, size_t rows,
                         unsigned* order, Scratch scratch) {
  refuse_above(most_rows, rows, "rows");
  if (rows == 0) return;
  const size_t blocks = ceil_div(rows, block_size);
  int* keys_in_order = scratch.take<int>(rows);
  unsigned* spare = scratch.take<unsigned>(rows);

  // The two arrays swap roles in every round. Start so that the last round ends in the caller's.
  if (key_count % 2 == 1) std::swap(order, spare);
  number_rows<<<blocks, block_size>>>(rows, order);

  for (unsigned round = 0; round < key_count; ++round) {
    const unsigned key = key_count - 1 - round;
    gather_keys<<<blocks, block_size>>>(key_columns, key, order, rows, keys_in_order);
    find_order(keys_in_order, rows, spare, scratch);
    compose<<<blocks, block_size>>>(order, rows, spare);
    std::swap(order, spare);
  }
}
