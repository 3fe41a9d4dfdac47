// Functions that a stream calls on the host. Each runs on a thread of its own, as under CUDA.
#include <chrono>
#include <thread>

#include "emulator/api/graphs.hpp"
#include "emulator/runtime/host_memory.hpp"

namespace emu {
namespace {

struct HostCall {
  std::function<void()> function;
  bool has_started = false;
  bool is_done = false;
};

void run_on_own_thread(const Operation& operation, const std::shared_ptr<HostCall>& call) {
  host_function = &operation;
  watch_host_function();
  call->function();
  host_function = nullptr;
  const HostLock lock;
  call->is_done = true;
  work_queue().advance();  // the host may be waiting for later work without calling CUDA
}

cudaError_t enqueue_call(Stream& stream, std::function<void()> function) {
  const Operation& operation = start_operation(stream, "a host function", 1).operation;
  const auto call = std::make_shared<HostCall>(HostCall{std::move(function)});
  work_queue().add(operation, [&operation, call] {
    if (!std::exchange(call->has_started, true)) {
      flush_device_output();
      std::thread(run_on_own_thread, std::cref(operation), call).detach();
    }
    return call->is_done;
  });
  // Nearly all return at once, which keeps the program's run the same every time. One that does not
  // may be waiting for the host.
  const auto patience = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  while (call->has_started && !call->is_done && std::chrono::steady_clock::now() < patience) {
    HostLock::let_others_run();
  }
  return cudaSuccess;
}

}  // namespace

cudaError_t refuse_call_from_host_function(Site site) {
  run_log().add({"deadlock",
                 Severity::error,
                 "",
                 {"a host function in a stream calls CUDA here",
                  "CUDA forbids that, and may hang or refuse. Queue the call in the stream, after "
                  "the host function."},
                 {site}});
  return cudaErrorNotPermitted;
}

}  // namespace emu

inline namespace emu_device {

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return emu::work_call(stream, cudaGraphNodeTypeHost, [=](emu::Stream& found, emu::Site) {
    return emu::enqueue_call(found, [=] {
      if (emu::errors.pending == cudaSuccess) function(data);
    });
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned /*flags*/) {
  return emu::stream_call(stream, [&](emu::Stream& found, emu::Site site) {
    if (const cudaError_t error = emu::forbid_in_capture(site, &found)) return error;
    return emu::enqueue_call(found, [=] { callback(stream, emu::errors.pending, data); });
  });
}

}  // namespace emu_device
