// What nvcc defines. Only CCCL, and a program that asks, get to see them: see compiler/views.hpp.
#pragma once

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_ARCH_LIST__ 900

#ifndef EMU_HOST_VIEW
#define __CUDA_ARCH__ 900
#endif
