// The part of a Device that is the same CUDA calls for both backends. Each backend compiles it
// against its own cuda_runtime.h, hence the template parameter, which keeps the two apart.
#pragma once

#include <cuda_runtime.h>

#include "harness/device/device.hpp"

namespace course {

template <Backend which>
class CudaDevice : public Device {
 public:
  Backend backend() const override { return which; }

  std::string name() const override {
    cudaDeviceProp properties{};
    cudaGetDeviceProperties(&properties, 0);
    return properties.name;
  }

  double compute_capability() const override {
    int major = 0;
    int minor = 0;
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
    cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0);
    return (10 * major + minor) / 10.0;
  }

  size_t free_bytes() const override {
    size_t available = 0;
    size_t total = 0;
    cudaMemGetInfo(&available, &total);
    return available;
  }

  void copy(void* to, const void* from, size_t bytes) override {
    cudaMemcpy(to, from, bytes, cudaMemcpyDefault);
  }

  std::string wait() override {
    const cudaError_t launch_error = cudaGetLastError();
    const cudaError_t error = launch_error != cudaSuccess ? launch_error : cudaDeviceSynchronize();
    if (error == cudaSuccess) return "";
    return fmt::format("{}: {}", cudaGetErrorName(error), cudaGetErrorString(error));
  }

 protected:
  static constexpr size_t guard_zone = 4096;

  static void free_memory(void* memory, bool pinned) {
    pinned ? cudaFreeHost(memory) : cudaFree(memory);
  }
};

}  // namespace course
