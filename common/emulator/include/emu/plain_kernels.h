// The little that emu/plain_thrust.h needs of the device. Its launches are checked like any others,
// but are not the library's own, so they are not counted or listed.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <stdexcept>

namespace emu {

inline void throw_on_error(cudaError_t error) {
  if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
}

inline void* allocate_or_throw(size_t bytes, bool is_managed = false) {
  void* memory = nullptr;
  const cudaError_t error =
      is_managed ? cudaMallocManaged(&memory, bytes) : cudaMalloc(&memory, bytes);
  if (error != cudaSuccess) throw std::bad_alloc();
  return memory;
}

template <class T>
struct DeviceArray {
  explicit DeviceArray(size_t count)
      : first(static_cast<T*>(allocate_or_throw(count * sizeof(T)))) {
    cudaMemset(first, 0, count * sizeof(T));  // nothing else sets a struct's padding
  }
  DeviceArray(const DeviceArray&) = delete;
  ~DeviceArray() { cudaFree(first); }

  T* const first;
};

template <class T>
T download(const T* element) {
  alignas(T) char bytes[sizeof(T)];
  throw_on_error(cudaMemcpy(bytes, element, sizeof(T), cudaMemcpyDeviceToHost));
  return *reinterpret_cast<T*>(bytes);
}

// Calls `body(index)` for each index below `count`. Neighbours are in different threads, and so
// their races show. Within a kernel, Thrust is a loop.
template <class Body>
void for_each_index(size_t count, Body body) {
  if (on_device()) {
    for (size_t index = 0; index < count; ++index) body(index);
    return;
  }
  if (count == 0) return;
#ifdef EMU_FAST
  Configuration configuration(1, 1);
#else
  Configuration configuration(count < 8 ? 1 : 2, count < 61 ? count : 61);
#endif
  configuration.stands_for_library = true;
  throw_on_error(cudaDeviceSynchronize());
  launch_closure(configuration, nullptr, [count, body] {
    enter_kernel("Thrust");
    Body own = body;
    const size_t threads = gridDim.x * blockDim.x;
    for (size_t index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += threads)
      own(index);
  });
  throw_on_error(cudaDeviceSynchronize());
}

// What `work()` gives on the device.
template <class Work>
auto on_one_thread(Work work) {
  using Result = decltype(work());
  if constexpr (std::is_void_v<Result>) {
    for_each_index(1, [work](size_t) mutable { work(); });
  } else {
    if (on_device()) return work();
    const DeviceArray<Result> result(1);
    for_each_index(1, [work, place = result.first](size_t) mutable { new (place) Result(work()); });
    return download(result.first);
  }
}

}  // namespace emu
