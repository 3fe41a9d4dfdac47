#include <cub/version.cuh>

#include "harness/device/gpu_kernel.hpp"

namespace course {

// Reading, unlike a memset, leaves no dirty lines for the timed kernel to write back.
static __global__ void read_all(const uint4* words, size_t count, unsigned* never_written) {
  unsigned seen = 0;
  for (size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x; index < count;
       index += size_t{gridDim.x} * blockDim.x) {
    const uint4 word = words[index];
    seen |= word.x | word.y | word.z | word.w;
  }
  if (seen != 0) *never_written = seen;
}

void launch_cache_eviction(uint4* zeros, size_t count) {
  read_all<<<1024, 256>>>(zeros, count, &zeros->x);
}

cudaError_t probe_gpu() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, read_all);
}

int cub_version() { return CUB_VERSION; }

}  // namespace course
