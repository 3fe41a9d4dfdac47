// What -fsanitize=thread and -fsanitize-coverage make the compiler call. The sanitizers' own
// libraries are not linked: these functions take their place.
#include <cstring>

#include "base/text.hpp"
#include "emulator/runtime/device_access.hpp"
#include "emulator/runtime/hooks.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/host_memory.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/probe.hpp"
#include "emulator/runtime/scheduler.hpp"

namespace emu {
namespace {

void volatile_access(Thread& thread, const Access& access) {
  ReleaseAcquire& release_acquire = current_launch->release_acquire;
  if (writes(access.kind)) {
    device_access(thread, access);
    release_acquire.sent(thread, access.address, order_at(access.site, Order::relaxed),
                         Scope::device, true);
    if (!is_library_site(access.site)) thread.unfenced_store = access.address;
    return;
  }
  // The load follows this hook, so any waiting for other threads has to come first.
  if (allocation_at(access.address) != nullptr) {
    polled(thread, access);
    release_acquire.received(thread, access.address, order_at(access.site, Order::relaxed),
                             Scope::device);
  }
  device_access(thread, access);
}

[[gnu::noinline]] void check_access(uintptr_t address, size_t size, AccessKind kind, uintptr_t code,
                                    bool underaligned) {
  if (running == nullptr) {
    const Access access{address, size, kind, host_calls.user_site(code)};
    if (is_probing()) return probe_access(access);
    if (watched_host_memory.contains(address)) watch_host_access(access, code);
    if (in_arena(address)) host_access(access, host_calls.is_in_library(code));
    return;
  }
  Thread& thread = *running;
  const Access access{
      .address = address,
      .size = size,
      .kind = kind,
      .site = thread.calls.user_site(code),
      .underaligned = underaligned,
      .read_only = std::exchange(thread.loads_read_only, false),
      // nvcc's memcpy of more than a small struct is a loop over its bytes.
      .variety = size > 64 && !underaligned ? Variety::bytewise : Variety::ordinary};
  if (!in_arena(address)) return foreign_access(thread, access);
  if (is_volatile(kind)) return volatile_access(thread, access);
  device_access(thread, access);
}

[[gnu::always_inline]] inline void hook(const volatile void* pointer, size_t size, AccessKind kind,
                                        bool underaligned = false) {
  const uintptr_t address = address_of(pointer);
  const Thread* thread = running;
  if (thread == nullptr) {
    if (!in_arena(address) && !watched_host_memory.contains(address)) return;
  } else if (address - thread->stack_bottom < stack_size) {
    if (!writes(kind) && !underaligned && is_unset_local(*thread, address, size)) [[unlikely]] {
      current_launch->unset.read_local(*running, address_of(__builtin_return_address(0)));
    }
    return;
  } else if (!writes(kind) && current_launch->holds_arguments(address)) {
    return;
  }
  check_access(address, size, kind, address_of(__builtin_return_address(0)), underaligned);
}

[[gnu::noinline]] void enter_basic_block(uintptr_t code) {
  Thread* thread = running;
  unhooked_steps = 0;
  if (thread == nullptr || is_helper_code(code)) return;
  thread->site = thread->calls.user_site(code);
  if (current_launch->settings.count) {
    thread->log.add(Event::rank_of(thread->calls.depth(), thread->site, EventKind::basic_block),
                    code);
    if (--thread->steps_left != 0) return;
  } else {
    unhooked_steps = steps_per_turn;
  }
  // One thread of the plain Thrust may pass over the same memory many times.
  if (current_launch->configuration.stands_for_library && is_library_code(code)) {
    current_launch->made_progress();
  }
  preempt(*thread);
}

// The rest of the stack is for the hooks, which may have to build a message.
[[noreturn, gnu::noinline]] void report_stack_overflow(const Thread& thread, Site site) {
  abandon_launch(Failure::illegal_address,
                 {"out-of-bounds",
                  Severity::error,
                  "",
                  {current_launch->describe(thread) + " overflows its stack in this call",
                   "End the recursion sooner, or move large local arrays to global memory."},
                  {site}});
}

}  // namespace

void check_range(const volatile void* begin, size_t size, AccessKind kind, const void* caller) {
  const uintptr_t address = address_of(begin);
  const bool checked =
      running != nullptr ? address - running->stack_bottom >= stack_size : in_arena(address);
  if (checked && size != 0) check_access(address, size, kind, address_of(caller), false);
}

void check_alignment(const void* address, size_t alignment, const void* caller) {
  if (address_of(address) % alignment == 0) return;
  report_misaligned(device_thread(), address_of(address), alignment,
                    device_thread().calls.user_site(address_of(caller)));
}

void require_alignment(const void* address, size_t alignment) {
  check_alignment(address, alignment, __builtin_return_address(0));
}

extern "C" {

void __tsan_init() {}

void __tsan_func_entry(void* caller) {
  const uintptr_t callee = address_of(__builtin_return_address(0));
  if (Thread* thread = running) {
    constexpr size_t reserve = size_t{64} * 1024;
    thread->calls.enter(address_of(caller));
    if (address_of(__builtin_frame_address(0)) < thread->stack_bottom + reserve) {
      report_stack_overflow(*thread, thread->calls.user_site(callee));
    }
    return;
  }
  host_calls.enter(address_of(caller));
}

void __tsan_func_exit() { (running != nullptr ? running->calls : host_calls).leave(); }

void __sanitizer_cov_trace_pc() {
  if (--unhooked_steps < 0) enter_basic_block(address_of(__builtin_return_address(0)));
}

void __tsan_read8(void* address) {
  if (address_of(address) != last_variable_reference) hook(address, 8, AccessKind::read);
}

// g++ calls these for a type of an odd size, and for one that is aligned to less than its size.
void __tsan_read_range(void* begin, size_t size) { hook(begin, size, AccessKind::read, true); }
void __tsan_write_range(void* begin, size_t size) { hook(begin, size, AccessKind::write, true); }
void __tsan_vptr_read(void** slot) { hook(slot, sizeof(void*), AccessKind::read); }
void __tsan_vptr_update(void** slot, void*) { hook(slot, sizeof(void*), AccessKind::write); }

// The compilers want one function per name, kind and size.
#define EMU_HOOK(name, kind, size) \
  void __tsan_##name##size(void* address) { hook(address, size, AccessKind::kind); }
#define EMU_HOOKS(size)                                  \
  EMU_HOOK(write, write, size)                           \
  EMU_HOOK(unaligned_read, read, size)                   \
  EMU_HOOK(unaligned_write, write, size)                 \
  EMU_HOOK(volatile_read, volatile_read, size)           \
  EMU_HOOK(volatile_write, volatile_write, size)         \
  EMU_HOOK(unaligned_volatile_read, volatile_read, size) \
  EMU_HOOK(unaligned_volatile_write, volatile_write, size)
EMU_HOOK(read, read, 1)
EMU_HOOK(read, read, 2)
EMU_HOOK(read, read, 4)
EMU_HOOK(read, read, 16)
EMU_HOOKS(1)
EMU_HOOKS(2)
EMU_HOOKS(4)
EMU_HOOKS(8)
EMU_HOOKS(16)

}  // extern "C"
}  // namespace emu
