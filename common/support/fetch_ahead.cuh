// A load that also has the L2 cache fetch the aligned 256 bytes around its address. Memory is
// faster in such pieces than when two warps ask for the parts of one at different times. CUDA C++
// has no name for this hint, so it is written in PTX, NVIDIA's assembly language. The array must
// not change while the kernel runs.
//
// No step teaches this: it is one instruction, and changes no result.
#pragma once

#include <cuda_runtime.h>

__device__ inline float load_and_fetch_ahead(const float* address) {
#if __CUDA_ARCH__ >= 800
  float value;
  asm("ld.global.nc.L2::256B.f32 %0, [%1];" : "=f"(value) : "l"(address));
  return value;
#else
  return *address;
#endif
}

__device__ inline double load_and_fetch_ahead(const double* address) {
#if __CUDA_ARCH__ >= 800
  double value;
  asm("ld.global.nc.L2::256B.f64 %0, [%1];" : "=d"(value) : "l"(address));
  return value;
#else
  return *address;
#endif
}
