// The runtime API's C++ overloads, which take typed pointers, symbols and kernels.
#pragma once

#include <utility>

#include "runtime_api.h"

namespace emu {

template <class T>
void** untyped(T** pointer) {
  return reinterpret_cast<void**>(const_cast<std::remove_cv_t<T>**>(pointer));
}

template <class T>
const void* symbol_address(const T& symbol) {
  return const_cast<const void*>(static_cast<const volatile void*>(&symbol));
}

// What takes a kernel's type: unpacking its arguments, and calling it to learn its launch bounds.
struct KernelType {
  cudaError_t (*launch)(const Configuration& configuration, const void* kernel, void** arguments);
  void (*call_with_zeros)(const void* kernel);
};

void remember_kernel(const void* kernel, KernelType type);

template <class... Parameters, size_t... index>
KernelType kernel_type(std::index_sequence<index...> /*positions*/) {
  using Kernel = void (*)(Parameters...);
  return {[](const Configuration& configuration, const void* kernel,
             [[maybe_unused]] void** arguments) {
            return launch_pointer(
                configuration, reinterpret_cast<Kernel>(const_cast<void*>(kernel)),
                *static_cast<std::remove_reference_t<Parameters>*>(arguments[index])...);
          },
          []([[maybe_unused]] const void* kernel) {
            if constexpr ((std::is_trivially_copyable_v<Parameters> && ...)) {
              alignas(128) [[maybe_unused]] char zeros[(1 + ... + sizeof(Parameters))] = {};
              reinterpret_cast<Kernel>(const_cast<void*>(kernel))(
                  *reinterpret_cast<Parameters*>(zeros)...);
            }
          }};
}

template <class... Parameters>
const void* untyped(void (*kernel)(Parameters...)) {
  const void* address = reinterpret_cast<const void*>(kernel);
  remember_kernel(address, kernel_type<Parameters...>(std::index_sequence_for<Parameters...>{}));
  return address;
}

// The rewriter casts a kernel to this on its way to void*.
struct AnyKernel {
  template <class... Parameters>
  AnyKernel(void (*kernel)(Parameters...)) : address(untyped(kernel)) {}
  AnyKernel(const volatile void* other) : address(other) {}
  operator void*() const { return const_cast<void*>(address); }

  const volatile void* address;
};

}  // namespace emu

inline namespace emu_device {

template <class T>
cudaError_t cudaMalloc(T** pointer, size_t bytes) {
  return cudaMalloc(emu::untyped(pointer), bytes);
}

template <class T>
cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) {
  return cudaMallocAsync(emu::untyped(pointer), bytes, stream);
}

template <class T>
cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
  return cudaMallocPitch(emu::untyped(pointer), pitch, width, height);
}

template <class T>
cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged(emu::untyped(pointer), bytes, flags);
}

template <class T>
cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) {
  return cudaHostAlloc(emu::untyped(pointer), bytes, flags);
}

template <class T>
cudaError_t cudaHostAlloc(T** pointer, size_t bytes, unsigned flags) {
  return cudaHostAlloc(emu::untyped(pointer), bytes, flags);
}

template <class T>
cudaError_t cudaHostGetDevicePointer(T** device_pointer, void* host_pointer, unsigned flags) {
  return cudaHostGetDevicePointer(emu::untyped(device_pointer), host_pointer, flags);
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol(emu::symbol_address(symbol), from, bytes, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
  return cudaMemcpyToSymbolAsync(emu::symbol_address(symbol), from, bytes, offset, kind, stream);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, emu::symbol_address(symbol), bytes, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
  return cudaMemcpyFromSymbolAsync(to, emu::symbol_address(symbol), bytes, offset, kind, stream);
}

template <class T>
cudaError_t cudaGetSymbolAddress(void** pointer, const T& symbol) {
  return cudaGetSymbolAddress(pointer, emu::symbol_address(symbol));
}

template <class T>
cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
  return cudaGetSymbolSize(bytes, emu::symbol_address(symbol));
}

template <class... Parameters>
cudaError_t cudaFuncSetAttribute(void (*kernel)(Parameters...), cudaFuncAttribute attribute,
                                 int value) {
  return cudaFuncSetAttribute(emu::untyped(kernel), attribute, value);
}

template <class... Parameters>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, void (*kernel)(Parameters...)) {
  return cudaFuncGetAttributes(attributes, emu::untyped(kernel));
}

template <class... Parameters>
cudaError_t cudaFuncSetCacheConfig(void (*kernel)(Parameters...), cudaFuncCache preference) {
  return cudaFuncSetCacheConfig(emu::untyped(kernel), preference);
}

template <class... Parameters>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks,
                                                          void (*kernel)(Parameters...),
                                                          int block_size, size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, emu::untyped(kernel), block_size,
                                                       shared_bytes);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* least_grid_size, int* block_size, Kernel kernel,
                                               size_t shared_bytes = 0, int most_threads = 0) {
  int multiprocessors = 0;
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  cudaFuncAttributes attributes{};
  cudaFuncGetAttributes(&attributes, kernel);
  *block_size = attributes.maxThreadsPerBlock;
  if (most_threads > 0 && most_threads < *block_size) *block_size = most_threads;
  const cudaError_t error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      least_grid_size, kernel, *block_size, shared_bytes);
  *least_grid_size *= multiprocessors;
  return error;
}

template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return cudaLaunchKernel(emu::untyped(kernel), grid, block, arguments, shared_bytes, stream);
}

template <class... Parameters>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* launch, void (*kernel)(Parameters...),
                               std::type_identity_t<Parameters>... arguments) {
  emu::Configuration configuration(launch->gridDim, launch->blockDim, launch->dynamicSmemBytes,
                                   launch->stream);
  for (unsigned index = 0; index < launch->numAttrs; ++index) {
    const cudaLaunchAttribute& attribute = launch->attrs[index];
    if (attribute.id == cudaLaunchAttributeCooperative)
      configuration.cooperative = attribute.val.cooperative != 0;
  }
  return emu::launch_pointer(configuration, kernel, arguments...);
}

// A launch that may start early still waits here for the whole of the one before it.
inline void cudaGridDependencySynchronize() {}
inline void cudaTriggerProgrammaticLaunchCompletion() {}

template <class Kernel>
  requires std::is_function_v<Kernel>
cudaError_t cudaLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return cudaLaunchCooperativeKernel(emu::untyped(kernel), grid, block, arguments, shared_bytes,
                                     stream);
}

}  // namespace emu_device
