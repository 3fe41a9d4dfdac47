#pragma once

#include <cuda_runtime.h>
#include <thrust/system/cpp/execution_policy.h>

namespace emu {

// A library call waits for all streams, so it does not matter which one it is given.
struct CudaPolicy : thrust::system::cpp::execution_policy<CudaPolicy> {
  constexpr CudaPolicy on(cudaStream_t /*stream*/) const { return *this; }

  // Temporary storage comes from the emulator's device memory, whatever allocator is offered.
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
