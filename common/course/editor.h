// Lets clangd read a .cu file as the emulator does, as plain C++ with launches, so that it needs no
// CUDA Toolkit, nor one of a version that it knows. The workspace's .clangd includes this first.
#pragma once

// clang's own <new> for CUDA adds device overloads, which would clash with the host's here.
#include <new>
#define __CLANG_CUDA_WRAPPERS_NEW

#include <cuda_runtime.h>

#undef __global__
#undef __device__
#undef __host__
#undef __shared__
#undef __constant__
#undef __managed__
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)

// What clang turns <<<...>>> into.
extern "C" int cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                 cudaStream_t stream = nullptr);
