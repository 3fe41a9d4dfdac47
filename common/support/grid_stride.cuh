// The grid-stride walk with 16-byte loads, for any type and any use of the elements.
//
// Taught in step 2.1a: visit_vector, for_each_grid_stride.
#pragma once

#include <cstring>

#include "support/alignment.cuh"
#include "support/grid.cuh"

constexpr unsigned default_loads_in_flight = 4;

// How many elements a block visits in one round of the walk: the tile size for grid_size().
template <typename T, unsigned LoadsInFlight = default_loads_in_flight>
constexpr size_t elements_per_round(unsigned block_size) {
  return size_t{block_size} * LoadsInFlight * (vector_bytes / sizeof(T));
}

// Calls visit(value, index) for each element of a vector that was loaded from `first_index`.
template <typename T, typename Visit>
__device__ void visit_vector(uint4 vector, size_t first_index, Visit& visit) {
  constexpr unsigned per_vector = vector_bytes / sizeof(T);
  T items[per_vector];
  memcpy(items, &vector, vector_bytes);
#pragma unroll
  for (unsigned item = 0; item < per_vector; ++item) visit(items[item], first_index + item);
}

// The threads of a one-dimensional grid share out the array and call visit(value, index) once for
// each element. Any one thread meets its elements in ascending order of index. Threads make
// different numbers of calls, so `visit` must hold no barrier and no shuffle.
template <unsigned LoadsInFlight = default_loads_in_flight, typename T, typename Visit>
__device__ void for_each_grid_stride(const T* values, size_t count, Visit visit) {
  static_assert(vector_bytes % sizeof(T) == 0);
  constexpr unsigned per_vector = vector_bytes / sizeof(T);
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;

  const size_t head = unaligned_head(values, count);
  const size_t vector_count = (count - head) / per_vector;
  const size_t tail = head + vector_count * per_vector;
  const uint4* vectors = reinterpret_cast<const uint4*>(values + head);

  if (thread < head) visit(values[thread], thread);

  // In each round a block takes one unbroken tile, and the grid takes a tile per block.
  const size_t tile = size_t{blockDim.x} * LoadsInFlight;
  size_t next = blockIdx.x * tile + threadIdx.x;
  const auto visit_tile = [&](auto is_inside) {
    uint4 loaded[LoadsInFlight];  // ask for all of them before waiting for the first
#pragma unroll
    for (unsigned load = 0; load < LoadsInFlight; ++load) {
      const size_t vector = next + load * blockDim.x;
      if (is_inside(vector)) loaded[load] = __ldg(&vectors[vector]);
    }
#pragma unroll
    for (unsigned load = 0; load < LoadsInFlight; ++load) {
      const size_t vector = next + load * blockDim.x;
      if (is_inside(vector)) visit_vector<T>(loaded[load], head + vector * per_vector, visit);
    }
  };
  // Only the last tile can be short, so the others are compiled without the bounds checks.
  for (; next + (tile - blockDim.x) < vector_count; next += gridDim.x * tile) {
    visit_tile([](size_t) { return true; });
  }
  if (next < vector_count) visit_tile([=](size_t vector) { return vector < vector_count; });

  if (tail + thread < count) visit(values[tail + thread], tail + thread);
}
