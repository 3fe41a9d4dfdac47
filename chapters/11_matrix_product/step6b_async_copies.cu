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
  // TODO
}

// Makes a group of the copies that this thread has started since its last group. It may be empty.
__device__ void commit_copies() {
  // TODO
}

// Waits for all of this thread's groups but the newest `pending`. Other threads may read what has
// arrived only after a barrier.
template <int pending>
__device__ void wait_for_copies() {
  // TODO
}

// One block takes all tiles. While it writes one out, the next two are on their way.
__global__ void reverse_each_tile(const float4* vectors, unsigned count, float4* reversed) {
  __shared__ float4 ring[stages][tile_size];
  // TODO
}

// The rest is given.

void reverse_tiles(const float* vectors, unsigned count, float* reversed) {
  reverse_each_tile<<<1, tile_size>>>(reinterpret_cast<const float4*>(vectors), count,
                                      reinterpret_cast<float4*>(reversed));
}
