// Step 1a: the grid-stride walk, for any type and any use.
// Step 1.4's loop could only take the maximum of floats. This one hands each element and its index
// to a function of the caller's choice, so later kernels need not write the loop again.
#include <cstring>

#include "parts.hpp"
#include "support/alignment.cuh"

constexpr unsigned default_loads_in_flight = 4;

// Calls visit(value, index) for each T in a vector, in order. The first one has `first_index`.
template <typename T, typename Visit>
__device__ void visit_vector(uint4 vector, size_t first_index, Visit& visit) {
  // TODO: take the 16 bytes apart into elements of type T, and visit them.
}

// The threads of a one-dimensional grid share out the array and call visit(value, index) once for
// each element. Any one thread meets its elements in ascending order of index. A block has at least
// 32 threads, and T has 1, 2, 4 or 8 bytes.
template <unsigned LoadsInFlight = default_loads_in_flight, typename T, typename Visit>
__device__ void for_each_grid_stride(const T* values, size_t count, Visit visit) {
  // TODO: split the array. unaligned_head(values, count) and vector_bytes are given.

  // TODO: visit the head.

  // TODO: visit the body. In each round, load LoadsInFlight vectors before you visit the first.

  // TODO: visit the tail.
}

// The rest is given. It records every visit, for three types.

template <typename T>
__global__ void record_visits(const T* values, size_t count, T* seen, unsigned* visits,
                              unsigned* steps_back) {
  size_t previous = 0;
  for_each_grid_stride(values, count, [&](T value, size_t index) {
    if (atomicAdd(&visits[index], 1) == 0) seen[index] = value;
    if (index < previous) atomicAdd(steps_back, 1);
    previous = index;
  });
}

template <typename T>
void walk(const T* values, size_t count, unsigned blocks, unsigned threads, T* seen,
          unsigned* visits, unsigned* steps_back) {
  cudaMemsetAsync(visits, 0, count * sizeof(unsigned));
  cudaMemsetAsync(steps_back, 0, sizeof(unsigned));
  record_visits<<<blocks, threads>>>(values, count, seen, visits, steps_back);
}

void walk_ints(const int* values, size_t count, unsigned blocks, unsigned threads, int* seen,
               unsigned* visits, unsigned* steps_back) {
  walk(values, count, blocks, threads, seen, visits, steps_back);
}

void walk_bytes(const uint8_t* values, size_t count, unsigned blocks, unsigned threads,
                uint8_t* seen, unsigned* visits, unsigned* steps_back) {
  walk(values, count, blocks, threads, seen, visits, steps_back);
}

void walk_doubles(const double* values, size_t count, unsigned blocks, unsigned threads,
                  double* seen, unsigned* visits, unsigned* steps_back) {
  walk(values, count, blocks, threads, seen, visits, steps_back);
}
