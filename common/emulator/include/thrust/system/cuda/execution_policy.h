#pragma once

#ifndef EMU_PLAIN_THRUST
#include_next <thrust/system/cuda/execution_policy.h>
#else
#include <thrust/system/omp/execution_policy.h>

namespace emu {

// A call of the plain system waits for all streams, so it does not matter which one it is given.
struct CudaPolicy : thrust::system::omp::execution_policy<CudaPolicy> {
  constexpr CudaPolicy on(cudaStream_t /*stream*/) const { return *this; }

  // Temporary storage comes from cudaMalloc, whatever allocator is offered.
  template <class Allocator>
  constexpr CudaPolicy operator()(Allocator&& /*allocator*/) const {
    return *this;
  }
};

}  // namespace emu

THRUST_NAMESPACE_BEGIN
namespace cuda {

inline constexpr emu::CudaPolicy par{};
inline constexpr emu::CudaPolicy par_nosync{};

}  // namespace cuda
THRUST_NAMESPACE_END
#endif
