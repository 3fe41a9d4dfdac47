// What every function of the runtime API does around its own work.
#pragma once

#include <emu/runtime_api.h>

#include "emulator/runtime/host.hpp"
#include "emulator/runtime/streams.hpp"
#include "emulator/runtime/timeline.hpp"
#include "emulator/runtime/work_queue.hpp"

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

cudaError_t refuse_call_from_host_function(Site site);

// Starts an operation in a stream. Unlike Streams::start, it tells the race detector of earlier
// writes that the operation does not wait for.
Streams::Started start_operation(Stream& stream, const char* name, uint64_t blocks);

// A write that only matters to work that does not wait for it, and is costly to record.
void note_unawaited_write(const Operation& operation, uintptr_t address, size_t bytes, Site site);

// Runs `body(site)`, where `site` is the user's call, unless the device has failed before.
// It must be inlined to see who called the API function.
template <typename Body>
[[gnu::always_inline]] inline cudaError_t api_call(Body body) {
  if (running != nullptr) refuse("calls of the runtime API or launches from device code");
  const HostLock lock;
  const Site site = host_calls.user_site(address_of(__builtin_return_address(0)));
  if (host_function != nullptr) return refuse_call_from_host_function(site);
  cudaError_t error = errors.sticky != cudaSuccess ? errors.sticky : body(site);
  if (errors.sticky != cudaSuccess) error = errors.sticky;
  if (error != cudaSuccess && error != cudaErrorNotReady) errors.last = error;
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
