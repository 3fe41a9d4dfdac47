// How the harness finds a step's host functions. The build puts a Registration ahead of each step
// file, so this header is compiled at every re-check and includes next to nothing.
#pragma once

#include <cstddef>
#include <utility>

namespace course {

// What a step is compiled for. To users, the fast mode is a part of the emulator.
enum class Backend : unsigned char { emulator, gpu, fast_emulator };

struct Entry {
  Backend backend;
  const char* manifest;  // the step's JSON
  const char* job;
  void (*call)(void* const* arguments);
  const size_t* parameter_sizes;
  size_t parameter_count;
};

void register_entry(const Entry& entry);

// The + keeps it a pointer: nvcc 12.0 drops the & from a template argument.
template <auto function, typename Signature = decltype(+function)>
struct Registration;

template <auto function, typename... Parameters>
struct Registration<function, void (*)(Parameters...)> {
  static constexpr size_t sizes[] = {sizeof(Parameters)...};  // NOLINT(bugprone-sizeof-*)

  Registration(Backend backend, const char* manifest, const char* job) {
    register_entry({backend, manifest, job, &call, sizes, sizeof...(Parameters)});
  }

  static void call(void* const* arguments) {
    unpack(arguments, std::index_sequence_for<Parameters...>{});
  }

  template <size_t... index>
  static void unpack(void* const* arguments, std::index_sequence<index...>) {
    function(*static_cast<Parameters*>(arguments[index])...);
  }
};

constexpr const char* name_of(Backend backend) {
  return backend == Backend::gpu        ? "gpu"
         : backend == Backend::emulator ? "emulator"
                                        : "fast_emulator";
}

}  // namespace course
