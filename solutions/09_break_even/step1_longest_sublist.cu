// Step 1: the longest sublist.
// A list's length is the difference of two neighbouring offsets, so this is an argmax over numbers
// that are never stored. The lists' elements are not needed at all.
#include "steps.hpp"
#include "support/last_block.cuh"

constexpr unsigned block_size = 512;

struct Sublist {
  size_t index;
  size_t length;
};

// The identity: it loses even to an empty list, whose index is lower.
__device__ Sublist no_sublist() { return {no_index, 0}; }

struct FirstLongest {
  __device__ Sublist operator()(Sublist left, Sublist right) const {
    if (left.length != right.length) return left.length > right.length ? left : right;
    return left.index < right.index ? left : right;
  }
};

__device__ unsigned ticket = 0;

__global__ void find_longest(const size_t* offsets, size_t lists, Sublist* block_winners,
                             size_t* index, size_t* length) {
  Sublist best = no_sublist();
  const size_t threads = size_t{gridDim.x} * block_size;
  for (size_t list = size_t{blockIdx.x} * block_size + threadIdx.x; list < lists; list += threads) {
    best = FirstLongest{}(best, {list, offsets[list + 1] - offsets[list]});
  }
  grid_reduce(best, FirstLongest{}, no_sublist(), block_winners, &ticket, [=](Sublist longest) {
    *index = longest.index;
    *length = longest.length;
  });
}

void longest_sublist(const size_t* offsets, size_t lists, size_t* index, size_t* length,
                     Scratch scratch) {
  const unsigned blocks = grid_size(lists, block_size, resident_blocks(find_longest, block_size));
  find_longest<<<blocks, block_size>>>(offsets, lists, scratch.take<Sublist>(blocks), index,
                                       length);
}
