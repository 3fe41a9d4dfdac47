// CUDA's extensions to C++, and what the source rewriter turns them into.
#pragma once

#include <cstddef>
#include <type_traits>

#include "error_codes.h"
#include "mode.h"
#include "planted.h"
#include "primitives.h"
#include "vector_types.h"

// These survive preprocessing, for the rewriter to find.
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__

#define __forceinline__ inline
#define __grid_constant__
#define __maxnreg__(registers)
#define __align__(bytes) __attribute__((aligned(bytes)))

struct CUstream_st;
using cudaStream_t = CUstream_st*;

// Being constant, and of a type without constructors, keeps them out of the access hooks.
// The scheduler writes them by another name.
EMU_BY_MODE extern EMU_PER_CORE const uint3 threadIdx;
EMU_BY_MODE extern EMU_PER_CORE const uint3 blockIdx;
EMU_BY_MODE extern EMU_PER_CORE const uint3 blockDim;
EMU_BY_MODE extern EMU_PER_CORE const uint3 gridDim;
inline constexpr int warpSize = 32;

namespace emu {

inline unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
inline unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
inline unsigned multiprocessor_index() {
  return ((blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x) % multiprocessor_count();
}

struct Configuration {
  Configuration(dim3 grid_size, dim3 block_size, size_t shared = 0, cudaStream_t queue = nullptr)
      : grid(grid_size), block(block_size), shared_bytes(shared), stream(queue) {}

  dim3 grid;
  dim3 block;
  size_t shared_bytes;
  cudaStream_t stream;
  bool cooperative = false;
  bool stands_for_library = false;  // see plain_kernels.h
};

// A kernel with its arguments bound. Every thread calls `run(closure)`.
struct BoundKernel {
  const void* function;  // null where overloading or deduction picks it
  void (*run)(const void*);
  const void* closure;
  size_t closure_size;
};

// The closure is copied byte by byte, as CUDA copies a kernel's arguments.
cudaError_t launch(const Configuration& configuration, const BoundKernel& bound);

template <class Closure>
[[gnu::no_sanitize_thread]] void run_closure(const void* closure) {
  (*static_cast<const Closure*>(closure))();
}

template <class Closure>
cudaError_t launch_closure(const Configuration& configuration, const void* function,
                           const Closure& closure) {
  return launch(configuration, {function, run_closure<Closure>, &closure, sizeof closure});
}

// `kernel<<<...>>>` before its arguments. `ByName` calls the kernel by its name, which lets the
// compiler deduce and choose; `Pointer` is its type if the name means a single function.
template <class ByName, class Pointer>
struct Launcher {
  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    launch_closure(configuration, nullptr, [call = by_name, arguments...] { call(arguments...); });
  }

  Configuration configuration;
  ByName by_name;
};

// Keeps a reference a reference, where a lambda's capture would copy.
template <class T>
struct Argument {
  T value;
};

template <class... Parameters>
cudaError_t launch_pointer(const Configuration& configuration, void (*kernel)(Parameters...),
                           std::type_identity_t<Parameters>&... arguments) {
  return launch_closure(configuration, reinterpret_cast<const void*>(kernel),
                        [kernel, ... held = Argument<Parameters>{arguments}]()
                            __attribute__((no_sanitize_thread)) { kernel(held.value...); });
}

template <class ByName, class... Parameters>
struct Launcher<ByName, void (*)(Parameters...)> {
  // With known parameters the arguments convert once, on the host, and may be NULL or braces.
  void operator()(Parameters... arguments) const {
    launch_pointer(configuration, kernel, arguments...);
  }

  // Default arguments belong to the name, not to the pointer.
  template <class... Arguments>
    requires(sizeof...(Arguments) < sizeof...(Parameters))
  void operator()(Arguments&&... arguments) const {
    Launcher<ByName, void>{configuration, by_name}(arguments...);
  }

  Configuration configuration;
  ByName by_name;
  void (*kernel)(Parameters...);
};

struct AsPointer {
  template <class... Parameters>
  auto operator()(void (*kernel)(Parameters...)) const {
    return kernel;
  }
};

template <class ByName, class Probe>
auto launcher(const Configuration& configuration, ByName by_name, Probe probe) {
  if constexpr (std::is_invocable_v<Probe, AsPointer>) {
    return Launcher<ByName, decltype(probe(AsPointer{}))>{configuration, by_name,
                                                          probe(AsPointer{})};
  } else {
    return Launcher<ByName, void>{configuration, by_name};
  }
}

// Stands in for `#ifdef __CUDA_ARCH__` in a function that both sides may call.
EMU_BY_MODE bool runs_device_code();
constexpr bool on_device() { return !std::is_constant_evaluated() && runs_device_code(); }

enum class Space : unsigned char { device, managed, pinned, variable, constant, shared };

struct VariableType {
  size_t size;
  size_t element_size;
  size_t extents[3];
};

template <class T>
constexpr VariableType variable_type() {
  using Element = std::remove_all_extents_t<T>;
  if constexpr (std::is_unbounded_array_v<T>) {
    return {0, sizeof(Element), {0, std::extent_v<T, 1>, std::extent_v<T, 2>}};
  } else {
    return {sizeof(T),
            sizeof(Element),
            {std::extent_v<T, 0>, std::extent_v<T, 1>, std::extent_v<T, 2>}};
  }
}

// Gives a variable a place of its own among the allocations, with its name and bounds.
EMU_BY_MODE void* place_variable(Space space, const char* name, const VariableType& type,
                                 const volatile void* initial);

template <class T>
T& shared_variable(const char* name) {
  static_assert(variable_type<T>().size <= 48 * 1024,
                "a block has at most 48 KiB of static shared memory");
  return *static_cast<T*>(place_variable(Space::shared, name, variable_type<T>(), nullptr));
}

template <class T>
T& device_variable(Space space, const char* name, T& initial) {
  return *static_cast<T*>(place_variable(space, name, variable_type<T>(), &initial));
}

}  // namespace emu
