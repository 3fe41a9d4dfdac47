#include "emulator/runtime/host.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <mutex>
#include <thread>

#include "base/text.hpp"
#include "emulator/control.hpp"
#include "emulator/runtime/device_access.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/probe.hpp"
#include "emulator/runtime/work_queue.hpp"

namespace emu {
namespace {

std::mutex host_mutex;
constinit thread_local unsigned lock_depth = 0;

[[noreturn]] void exit_now(int status) {
  running = nullptr;
  flush_device_output();
  if (listener().on_fatal != nullptr) listener().on_fatal();
  std::fflush(nullptr);
  _exit(status);
}

}  // namespace

HostLock::HostLock() {
  if (lock_depth++ == 0) host_mutex.lock();
}

HostLock::~HostLock() {
  if (--lock_depth == 0) host_mutex.unlock();
}

void HostLock::let_others_run() {
  if (lock_depth == 0) return;
  host_mutex.unlock();
  std::this_thread::sleep_for(std::chrono::microseconds(20));
  host_mutex.lock();
}

void host_access(const Access& access, bool in_library) {
  const HostLock lock;
  const Allocation* allocation = allocation_at(access.address);
  if (allocation == nullptr || !allocation->contains(access.address, access.size)) {
    end_program(describe_stray_access(access, "the host"));
  }
  if (allocation->shadow == nullptr || !allocation->host_accessible()) {
    end_program(
        {"device-pointer",
         Severity::error,
         describe_element(*allocation, access.address, access.size),
         {fmt::format("the host {} it here", writes(access.kind) ? "writes" : "reads"),
          in_library ? "Thrust takes a raw pointer for the host's. Pass thrust::device first."
          : allocation->space == Space::device
              ? "Device memory is out of the host's reach. Copy it with cudaMemcpy."
              : "Use cudaMemcpyFromSymbol or cudaMemcpyToSymbol for a device variable."},
         {access.site}});
  }

  if (!is_plain(access.kind) && !writes(access.kind)) {
    work_queue().advance();  // the host may be polling a flag
    messages().host_acquires(access.address);
  }
  if (host_function != nullptr) {
    check_against_streams(
        *allocation, access, {&host_function->clock},
        {.block = host_function->first_block, .site = access.site, .kind = access.kind}, true);
  } else {
    check_against_streams(*allocation, access, streams().host_past(),
                          {.site = access.site, .kind = access.kind}, false);
  }
  if (!writes(access.kind)) {
    run_log().add_transfer({.location = {}, .bytes = access.size, .to_host = true}, access.site);
  }
  if (writes(access.kind)) {
    allocation->shadow->set_written(allocation->shadow_offset(access.address), access.size, true);
  } else if (!allocation->shadow->any_written(allocation->shadow_offset(access.address),
                                              access.size)) {
    host_reads_unwritten(*allocation, access);
  }
}

void check_host_read(const void* memory, size_t bytes) {
  if (options().fast) return;
  const HostLock lock;
  check_against_streams(*allocation_at(address_of(memory)),
                        {address_of(memory), bytes, AccessKind::read, 0}, streams().host_past(), {},
                        false);
}

std::map<uintptr_t, size_t>& registered_host_memory() {
  static auto& ranges = *new std::map<uintptr_t, size_t>;
  return ranges;
}

bool is_registered_host_memory(uintptr_t address, size_t size) {
  auto after = registered_host_memory().upper_bound(address);
  if (after == registered_host_memory().begin()) return false;
  --after;
  return address + size <= after->first + after->second;
}

bool is_mapped(uintptr_t address) {
  const uintptr_t page = address - address % sysconf(_SC_PAGESIZE);
  return msync(reinterpret_cast<void*>(page), 1, MS_ASYNC) == 0;
}

void end_program(const Observation& cause) {
  run_log().add(cause);
  exit_now(3);
}

void refuse(const char* feature) {
  run_log().set_unsupported(feature);
  exit_now(2);
}

void report_device_call_on_host() {
  end_any_probe();
  end_program({"invalid-launch",
               Severity::error,
               "",
               {"the host calls a kernel or a device-only function here",
                "Launch a kernel with <<<blocks, threads>>>."},
               {host_calls.top().user_caller}});
}

std::string& device_output() {
  static auto& output = *new std::string;
  return output;
}

void flush_device_output() {
  std::fwrite(device_output().data(), 1, device_output().size(), stdout);
  device_output().clear();
}

}  // namespace emu
