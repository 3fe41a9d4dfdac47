#include "emulator/runtime/probe.hpp"

#include <emu/operator_checks.h>

#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/scheduler.hpp"
#include "emulator/runtime/work_queue.hpp"

namespace emu {

void probe_access(const Access& access) {
  const Allocation* array = allocation_at(access.address);
  if (writes(access.kind) || array == nullptr || array->shadow == nullptr ||
      !array->contains(access.address, access.size) ||
      !array->shadow->any_written(array->shadow_offset(access.address), access.size)) {
    end_any_probe();
  }
}

bool is_called_by_user() { return running != nullptr && !running->calls.top().by_library; }

// Null also if the probe is cut short.
[[gnu::noinline]] static const Flaw* try_probe(const Flaw* (*find_flaw)(void*), void* closure) {
  static thread_local std::jmp_buf exit;
  probe_exit = &exit;
  if (setjmp(exit) != 0) return nullptr;  // NOLINT(cert-err52-cpp)
  return find_flaw(closure);
}

void probe_operator(const Flaw* (*find_flaw)(void* closure), void* closure) {
  // Work that is still queued may not have written the values yet.
  if (is_probing() || (running == nullptr && !work_queue().is_empty())) return;
  Thread* const thread = std::exchange(running, nullptr);
  const Site site = (thread != nullptr ? thread->calls : host_calls).top().user_caller;
  const unsigned depth = host_calls.depth();
  const Flaw* flaw = try_probe(find_flaw, closure);
  probe_exit = nullptr;
  while (host_calls.depth() > depth) host_calls.leave();
  running = thread;
  if (flaw == nullptr) return;
  const HostLock lock;
  run_log().add({"invalid-operator", Severity::error, "", {flaw->what, flaw->cure}, {site}});
}

}  // namespace emu
