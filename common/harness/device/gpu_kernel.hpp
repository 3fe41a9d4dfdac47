// The part of the GPU backend that needs nvcc, which is kept from the course's other headers.
#pragma once

#include <cuda_runtime.h>

namespace course {

// Launches a kernel that reads `count` words of zeros, and so pushes all else out of the cache.
void launch_cache_eviction(uint4* zeros, size_t count);

// Whether there is a card that this build has code for.
cudaError_t probe_gpu();

// As the library's CUB_VERSION.
int cub_version();

}  // namespace course
