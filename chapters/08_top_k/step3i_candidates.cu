// Step 3i: lists of candidates.
// One pass over the array keeps the entries that reach a guess. Each block has a list of its own,
// so the cursor is in shared memory, and the blocks need only one global atomic each, at the end.
#include "entry.cuh"
#include "parts.hpp"
#include "support/block_reduce.cuh"
#include "support/grid_stride.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned shared_list_size = 64;  // step 8.3 has 4,096

// Entries that one block works on, in any order. The first shared_list_size are in shared memory,
// and the others in global memory.
struct List {
  Entry* in_shared;
  Entry* in_global;
  unsigned size;

  __device__ Entry& operator[](unsigned position) const {
    // TODO: choose the array, and the place in it.
    return in_shared[0];
  }

  // The block shares out the list, and calls visit(entry) for each entry that reaches `cut`.
  template <typename Visit>
  __device__ void for_each_reaching(Entry cut, Visit visit) const {
    // TODO: give each thread its share of the positions.
  }
};

// The grid reads the values once, and each block fills its own list with those of its entries that
// reach `guess`. The whole block must call it. All get the list's new size, and may then read it.
template <unsigned LoadsInFlight>
__device__ unsigned keep_reaching(const float* values, size_t count, Entry guess, List list) {
  // TODO: walk the values with for_each_grid_stride<LoadsInFlight>, and append to the list.
  return 0;
}

// Appends the list's entries that reach `cut` to `chosen`, of which `*collected` places are taken.
// The whole block must call it.
__device__ void collect(List list, Entry cut, unsigned* collected, Entry* chosen) {
  // TODO: count the block's entries that reach the cut, and take that many places at once.

  // TODO: write the entries to those places.
}

// The rest is given. It tests your functions.

constexpr unsigned loads_in_flight = 2;

__global__ void keep_and_collect(const float* values, size_t count, Entry guess, Entry cut,
                                 Entry* lists, size_t list_room, unsigned* sizes, Entry* chosen) {
  __shared__ Entry shared_list[shared_list_size];
  List list{shared_list, lists + blockIdx.x * list_room, 0};
  list.size = keep_reaching<loads_in_flight>(values, count, guess, list);
  if (threadIdx.x == 0) atomicAdd(&sizes[0], list.size);
  collect(list, cut, &sizes[1], chosen);
}

void filter_twice(const float* values, size_t count, Entry guess, Entry cut, unsigned* sizes,
                  Entry* chosen, Scratch scratch) {
  constexpr size_t tile_size = elements_per_round<float, loads_in_flight>(block_size);
  const unsigned blocks = grid_size(count, tile_size, multiprocessor_count());
  const size_t list_room = ceil_div(count, blocks * tile_size) * tile_size;
  Entry* lists = scratch.take<Entry>(blocks * list_room);
  cudaMemsetAsync(sizes, 0, 2 * sizeof(unsigned));
  keep_and_collect<<<blocks, block_size>>>(values, count, guess, cut, lists, list_room, sizes,
                                           chosen);
}
