// What every function of the runtime API does around its own work.
#pragma once

#include <emu/runtime_api.h>

#include "emulator/runtime/host.hpp"
#include "emulator/runtime/streams.hpp"

namespace emu {

struct ErrorState {
  cudaError_t last = cudaSuccess;
  // A kernel's failure is asynchronous: it shows at the next synchronisation, and then for good.
  cudaError_t pending = cudaSuccess;
  cudaError_t sticky = cudaSuccess;
};

inline constinit ErrorState errors;

// Where cudaDeviceReset last freed everything.
inline constinit Site last_reset = 0;

// The host has waited for the device, and sees its output and its failure.
void notice_device();

// Runs `body(site)`, where `site` is the user's call, unless the device has failed before.
// It must be inlined to see who called the API function.
template <typename Body>
[[gnu::always_inline]] inline cudaError_t api_call(Body body) {
  if (running != nullptr) refuse("calls of the runtime API or launches from device code");
  const HostLock lock;
  const Site site = host_calls.user_site(address_of(__builtin_return_address(0)));
  cudaError_t error = errors.sticky != cudaSuccess ? errors.sticky : body(site);
  if (errors.sticky != cudaSuccess) error = errors.sticky;
  if (error != cudaSuccess) errors.last = error;
  return error;
}

// The same for work in a stream: `body(stream, site)`.
template <typename Body>
[[gnu::always_inline]] inline cudaError_t stream_call(cudaStream_t handle, Body body) {
  return api_call([&](Site site) {
    Stream* stream = streams().find(handle);
    return stream != nullptr ? body(*stream, site) : cudaErrorInvalidResourceHandle;
  });
}

// Stores a result through a pointer that the caller may have left null.
template <typename T, typename Value>
cudaError_t answer(T* out, Value value) {
  if (out == nullptr) return cudaErrorInvalidValue;
  *out = static_cast<T>(value);
  return cudaSuccess;
}

}  // namespace emu
