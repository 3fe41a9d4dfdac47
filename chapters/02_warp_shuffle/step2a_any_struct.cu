// Step 2a: reducing any struct, in order.
// Step 1 reduced floats, in a block of a fixed size, and mixed up their order. These layers take
// any plain struct and any number of warps, and always keep the earlier threads on the left.
#include <climits>
#include <cstring>

#include "parts.hpp"
#include "support/grid.cuh"

// __shfl_down_sync for any plain struct whose size is a multiple of 4 bytes. All 32 lanes must call
// it. A lane gets the value of the lane `distance` further on, if there is one.
template <typename T>
__device__ T shuffle_down(T value, unsigned distance) {
  // TODO: a shuffle moves one register, so take the struct apart and put it together again.
  return value;
}

// All 32 lanes must call it. Lane 0 gets the result. `combine` is associative, but its operands may
// not be swapped: combine(left, right) needs the lanes of `right` to follow those of `left`.
template <typename T, typename Combine>
__device__ T warp_reduce(T value, Combine combine) {
  // TODO: combine the values of all 32 lanes, in their order.
  return value;
}

// All threads of a one-dimensional block of 1 to 32 whole warps must call it. Thread 0 gets the
// result, which combines the threads' values in their order.
template <typename T, typename Combine>
__device__ T block_reduce(T value, Combine combine, T identity) {
  // TODO: reduce each warp, and then the warps' results. The block has blockDim.x threads.
  return value;
}

// The rest is given. It tests the three functions one after another.

struct Triple {
  int a, b, c;
};

__global__ void pass_triples(const int* words, unsigned distance, int* received) {
  const unsigned at = 3 * threadIdx.x;
  const Triple triple = shuffle_down(Triple{words[at], words[at + 1], words[at + 2]}, distance);
  received[at] = triple.a;
  received[at + 1] = triple.b;
  received[at + 2] = triple.c;
}

void shuffle_triples(const int* words, unsigned distance, int* received) {
  pass_triples<<<1, warp_size>>>(words, distance, received);
}

// The summary of two sequences, of which `right` follows `left`.
struct Join {
  __device__ Summary operator()(Summary left, Summary right) const {
    const int joined_runs = left.runs > 0 && right.runs > 0 && left.last <= right.first ? 1 : 0;
    return {left.runs > 0 ? left.first : right.first, right.runs > 0 ? right.last : left.last,
            min(left.lowest, right.lowest), left.runs + right.runs - joined_runs};
  }
};

__global__ void summarise(const int* values, unsigned count, bool in_block, Summary* summary) {
  const Summary empty = {0, 0, INT_MAX, 0};
  Summary own = empty;
  if (threadIdx.x < count) {
    const int number = values[threadIdx.x];
    own = {number, number, number, 1};
  }
  own = in_block ? block_reduce(own, Join{}, empty) : warp_reduce(own, Join{});
  if (threadIdx.x == 0) *summary = own;
}

void summarise_in_warp(const int* values, unsigned count, Summary* summary) {
  summarise<<<1, warp_size>>>(values, count, false, summary);
}

void summarise_in_block(const int* values, unsigned count, Summary* summary) {
  summarise<<<1, ceil_div(count, warp_size) * warp_size>>>(values, count, true, summary);
}
