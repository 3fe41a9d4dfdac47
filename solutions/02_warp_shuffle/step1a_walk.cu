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
  constexpr unsigned per_vector = vector_bytes / sizeof(T);
  T items[per_vector];
  memcpy(items, &vector, vector_bytes);
#pragma unroll
  for (unsigned item = 0; item < per_vector; ++item) visit(items[item], first_index + item);
}

// The threads of a one-dimensional grid share out the array and call visit(value, index) once for
// each element. Any one thread meets its elements in ascending order of index. A block has at least
// 32 threads, and T has 1, 2, 4 or 8 bytes.
template <unsigned LoadsInFlight = default_loads_in_flight, typename T, typename Visit>
__device__ void for_each_grid_stride(const T* values, size_t count, Visit visit) {
  constexpr unsigned per_vector = vector_bytes / sizeof(T);
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;

  const size_t head = unaligned_head(values, count);
  const size_t vector_count = (count - head) / per_vector;
  const size_t tail = head + vector_count * per_vector;
  const uint4* vectors = reinterpret_cast<const uint4*>(values + head);

  if (thread < head) visit(values[thread], thread);

  // In each round a block takes one unbroken tile, and the grid takes a tile per block.
  const size_t tile = size_t{blockDim.x} * LoadsInFlight;
  const size_t stride = gridDim.x * tile;
  for (size_t next = blockIdx.x * tile + threadIdx.x; next < vector_count; next += stride) {
    uint4 loaded[LoadsInFlight] = {};  // ask for all of them before waiting for the first
#pragma unroll
    for (unsigned load = 0; load < LoadsInFlight; ++load) {
      const size_t vector = next + load * blockDim.x;
      if (vector < vector_count) loaded[load] = vectors[vector];
    }
#pragma unroll
    for (unsigned load = 0; load < LoadsInFlight; ++load) {
      const size_t vector = next + load * blockDim.x;
      if (vector < vector_count) visit_vector<T>(loaded[load], head + vector * per_vector, visit);
    }
  }

  if (tail + thread < count) visit(values[tail + thread], tail + thread);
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
