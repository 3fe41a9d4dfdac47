// The host's side: its calls, its accesses to the arena, and its way out when it cannot go on.
#pragma once

#include <map>

#include "emulator/runtime/run_log.hpp"
#include "emulator/runtime/streams.hpp"
#include "emulator/runtime/thread.hpp"

namespace emu {

inline constinit thread_local CallStack host_calls;

// Host threads take turns in the emulator.
class HostLock {
 public:
  HostLock();
  ~HostLock();
  HostLock(const HostLock&) = delete;
  HostLock& operator=(const HostLock&) = delete;

  // For a thread that holds the lock, and waits for what another has to do.
  static void let_others_run();
};

// On the thread that runs a function of cudaLaunchHostFunc: its place in the stream.
inline constinit thread_local const Operation* host_function = nullptr;

void host_access(const Access& access, bool in_library = false);

// Memory from cudaHostRegister, by start and size. Kernels may use it, unchecked.
std::map<uintptr_t, size_t>& registered_host_memory();
bool is_registered_host_memory(uintptr_t address, size_t size);

bool is_mapped(uintptr_t address);

// Where a real program would crash.
[[noreturn]] void end_program(const Observation& cause);

// The running thread, for what only device code may do.
[[noreturn]] void report_device_call_on_host();
inline Thread& device_thread() {
  if (running == nullptr) report_device_call_on_host();
  return *running;
}

// Device printf appears when the host next synchronises, as on a GPU.
std::string& device_output();
void flush_device_output();

// The last launch that printed.
struct Printer {
  uint32_t first_block = 0;
  Site site = 0;
};
inline constinit Printer last_printer;

}  // namespace emu
