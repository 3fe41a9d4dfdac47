#include "harness/device/cuda_device.hpp"
#include "harness/device/gpu_kernel.hpp"

namespace course {
namespace {

class GpuDevice : public CudaDevice<Backend::gpu> {
 public:
  std::string toolkit() const override {
    return fmt::format("CUDA {}.{}, CUB {}.{}.{}", CUDART_VERSION / 1000,
                       CUDART_VERSION % 1000 / 10, cub_version() / 100'000,
                       cub_version() / 100 % 1000, cub_version() % 100);
  }

  char* allocate(const Argument& argument, size_t bytes, size_t skew) override {
    void* memory = nullptr;
    const size_t size = std::max<size_t>(skew + bytes, 1);
    if ((argument.placement.pinned ? cudaMallocHost(&memory, size) : cudaMalloc(&memory, size)) !=
        cudaSuccess) {
      cudaGetLastError();
      return nullptr;
    }
    return static_cast<char*>(memory) + skew;
  }
  void release(char* memory, size_t skew, bool pinned) override {
    free_memory(memory - skew, pinned);
  }

  void poison(void* memory, size_t bytes) override { cudaMemset(memory, emu::poison_byte, bytes); }
  size_t guard_bytes() const override { return guard_zone; }

  // The step's launches are queued while the cache is still being emptied, so the time is the
  // device's and not the host's.
  double time(const std::function<void()>& work) override {
    if (evictor_ == nullptr) prepare_timing();
    launch_cache_eviction(evictor_, evictor_bytes_ / sizeof(uint4));
    cudaEventRecord(start_);
    work();
    cudaEventRecord(stop_);
    cudaEventSynchronize(stop_);
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start_, stop_);
    return 1000.0 * milliseconds;
  }

 private:
  void prepare_timing() {
    int cache_bytes = 0;
    cudaDeviceGetAttribute(&cache_bytes, cudaDevAttrL2CacheSize, 0);
    evictor_bytes_ = std::max(size_t{8} * cache_bytes, size_t{64} << 20);
    cudaMalloc(&evictor_, evictor_bytes_);
    cudaMemset(evictor_, 0, evictor_bytes_);
    cudaEventCreate(&start_);
    cudaEventCreate(&stop_);
  }

  uint4* evictor_ = nullptr;
  size_t evictor_bytes_ = 0;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
};

}  // namespace

Device* gpu_device(std::string& why_not) {
  if (const cudaError_t error = probe_gpu(); error != cudaSuccess) {
    why_not = cudaGetErrorString(error);
    return nullptr;
  }
  static GpuDevice device;
  return &device;
}

}  // namespace course
