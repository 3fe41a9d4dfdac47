// The entries that reach a guessed cut, in a list for each block.
//
// Taught in step 8.3i: List, keep_reaching, collect.
#pragma once

#include "entry.cuh"
#include "support/block_reduce.cuh"
#include "support/grid_stride.cuh"
#include "support/operators.cuh"

constexpr unsigned shared_list_size = 4096;  // 32 of the 48 KiB that any block may have

// Entries that one block works on, in any order. The first shared_list_size are in shared memory,
// and the others in global memory.
struct List {
  Entry* in_shared;
  Entry* in_global;
  unsigned size;

  __device__ Entry& operator[](unsigned position) const {
    return position < shared_list_size ? in_shared[position]
                                       : in_global[position - shared_list_size];
  }

  // The block shares out the list, and calls visit(entry) for each entry that reaches `cut`.
  template <typename Visit>
  __device__ void for_each_reaching(Entry cut, Visit visit) const {
#pragma unroll 4
    for (unsigned position = threadIdx.x; position < size; position += blockDim.x) {
      const Entry entry = (*this)[position];
      if (entry >= cut) visit(entry);
    }
  }
};

// The grid reads the values once, and each block fills its own list with those of its entries that
// reach `guess`. The whole block must call it. All get the list's new size, and may then read it.
template <unsigned LoadsInFlight>
__device__ unsigned keep_reaching(const float* values, size_t count, Entry guess, List list) {
  __shared__ unsigned cursor;
  if (threadIdx.x == 0) cursor = 0;
  __syncthreads();  // the cursor is zero before anyone takes a place

  const float least = value_of(guess);
  for_each_grid_stride<LoadsInFlight>(values, count, [&](float value, size_t index) {
    if (value < least) return;  // most values leave here, without the cost of an entry
    const Entry entry = make_entry(value, index);
    if (entry >= guess) list[atomicAdd(&cursor, 1U)] = entry;
  });
  __syncthreads();  // the list is complete before anyone reads it or its size
  return cursor;
}

// Appends the list's entries that reach `cut` to `chosen`, of which `*collected` places are taken.
// The whole block must call it.
__device__ inline void collect(List list, Entry cut, unsigned* collected, Entry* chosen) {
  __shared__ unsigned cursor;
  unsigned reaching = 0;
  list.for_each_reaching(cut, [&](Entry) { ++reaching; });
  reaching = block_reduce(reaching, Sum{}, 0U);
  if (threadIdx.x == 0) cursor = atomicAdd(collected, reaching);
  __syncthreads();  // the block has its places before anyone takes one
  list.for_each_reaching(cut, [&](Entry entry) { chosen[atomicAdd(&cursor, 1U)] = entry; });
}
