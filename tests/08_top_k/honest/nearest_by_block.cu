// A block for each row. Every thread keeps a sorted list, and the block reduces the lists.
#include "exercises.hpp"
#include "support/block_reduce.cuh"

using Key = unsigned long long;

constexpr unsigned block_size = 128;

struct List {
  Key keys[neighbour_count];
};

__device__ List with_key(List list, Key key) {
  unsigned slot = neighbour_count - 1;
  if (key >= list.keys[slot]) return list;
  for (; slot > 0 && list.keys[slot - 1] > key; --slot) list.keys[slot] = list.keys[slot - 1];
  list.keys[slot] = key;
  return list;
}

struct Merge {
  __device__ List operator()(List left, List right) const {
    for (const Key key : right.keys) left = with_key(left, key);
    return left;
  }
};

__global__ void search_row(const unsigned* table, unsigned width, unsigned* answers) {
  const size_t row = blockIdx.x;
  const List empty = {{~0ULL, ~0ULL, ~0ULL, ~0ULL}};
  List list = empty;
  for (unsigned at = threadIdx.x; at < width; at += block_size) {
    list = with_key(list, Key{table[row * width + at]} << 32 | at);
  }
  list = block_reduce(list, Merge{}, empty);
  if (threadIdx.x != 0) return;
  for (unsigned slot = 0; slot < neighbour_count; ++slot) {
    answers[row * neighbour_count + slot] = static_cast<unsigned>(list.keys[slot]);
  }
}

void nearest_four(const unsigned* distances, unsigned rows, unsigned columns, unsigned* nearest) {
  if (rows > 0) search_row<<<rows, block_size>>>(distances, columns, nearest);
}
