// Step 6b: asynchronous copies, and a pipeline of them.
// A copy goes from global to shared memory while the thread does other work, and needs no
// registers. So several tiles can be on their way at once, each into a stage of its own.
#include "parts.hpp"
#include "support/grid.cuh"

constexpr unsigned tile_size = 128;  // vectors, and threads
constexpr unsigned stages = 3;

// Starts to copy 16 bytes. Both addresses are multiples of 16. Unless `is_inside`, nothing is read,
// and the 16 bytes become zeros.
__device__ void start_copy(void* to_shared, const void* from_global, bool is_inside = true) {
  const unsigned address = __cvta_generic_to_shared(to_shared);
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
               :
               : "r"(address), "l"(from_global), "r"(is_inside ? 16 : 0)
               : "memory");
}

// Makes a group of the copies that this thread has started since its last group. It may be empty.
__device__ void commit_copies() { asm volatile("cp.async.commit_group;" ::: "memory"); }

// Waits for all of this thread's groups but the newest `pending`. Other threads may read what has
// arrived only after a barrier.
template <int pending>
__device__ void wait_for_copies() {
  asm volatile("cp.async.wait_group %0;" : : "n"(pending) : "memory");
}

// One block takes all tiles. While it writes one out, the next two are on their way.
__global__ void reverse_each_tile(const float4* vectors, unsigned count, float4* reversed) {
  __shared__ float4 ring[stages][tile_size];
  const auto start_tile = [&](unsigned tile) {
    const unsigned index = tile * tile_size + threadIdx.x;
    start_copy(&ring[tile % stages][threadIdx.x], vectors + index, index < count);
    commit_copies();
  };
  for (unsigned tile = 0; tile < stages - 1; ++tile) start_tile(tile);

  for (unsigned tile = 0; tile < ceil_div(count, tile_size); ++tile) {
    wait_for_copies<stages - 2>();
    __syncthreads();  // all of this tile has arrived, and everyone has read the one before it
    start_tile(tile + stages - 1);  // into the stage of the one before
    reversed[tile * tile_size + threadIdx.x] = ring[tile % stages][tile_size - 1 - threadIdx.x];
  }
  wait_for_copies<0>();  // no copy may outlive the block's shared memory
}

// The rest is given.

void reverse_tiles(const float* vectors, unsigned count, float* reversed) {
  reverse_each_tile<<<1, tile_size>>>(reinterpret_cast<const float4*>(vectors), count,
                                      reinterpret_cast<float4*>(reversed));
}
