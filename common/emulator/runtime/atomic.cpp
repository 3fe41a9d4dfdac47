#include <emu/primitives.h>

#include <cstring>

#include "base/text.hpp"
#include "emulator/runtime/atomic_update.hpp"
#include "emulator/runtime/device_access.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/host_memory.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/probe.hpp"
#include "emulator/runtime/scheduler.hpp"

namespace emu {
namespace {

struct Update {
  uint64_t old;
  bool changed;
};

// No other thread runs in between, which is all that atomicity takes here.
Update apply(uintptr_t address, const AtomicRequest& request, uint64_t operand, uint64_t expected) {
  void* word = reinterpret_cast<void*>(address);
  const uint64_t used_bits = UINT64_MAX >> (64 - request.size * 8);
  uint64_t old = 0;
  std::memcpy(&old, word, request.size);
  const uint64_t fresh =
      updated(request, old, operand & used_bits, expected & used_bits,
              running != nullptr && allocation_at(address)->space != Space::shared);
  const bool changed = (fresh & used_bits) != old;
  if (changed) std::memcpy(word, &fresh, request.size);
  return {old, changed};
}

void note_peek(const Thread& thread, const Access& access, AtomicOperation operation) {
  if (thread.last_plain_read != access.address) return;
  Races& races = current_launch->races;
  if (operation == AtomicOperation::compare_exchange) {
    races.mark_peek(thread.last_plain_read_at, Peek::before_compare_exchange);
  } else if (operation >= AtomicOperation::min && operation <= AtomicOperation::bit_or) {
    races.mark_peek(thread.last_plain_read_at, Peek::before_idempotent_update);
  }
}

Variety variety_of(const AtomicRequest& request, uint64_t operand) {
  if (request.operation == AtomicOperation::compare_exchange) return Variety::swap;
  const bool adds = request.operation == AtomicOperation::add;
  if (adds && request.kind >= NumberKind::floating_point) return Variety::floating;
  if (adds && operand == 1) return Variety::increment;
  return request.size == sizeof(uint64_t) ? Variety::wide : Variety::ordinary;
}

[[noreturn]] void report_atomic_outside_arena(Thread& thread, const Access& access) {
  if (access.address - thread.stack_bottom >= stack_size) {
    foreign_access(thread, access);
    refuse("atomics on memory from cudaHostRegister");
  }
  abandon_launch(Failure::illegal_address,
                 {"out-of-bounds",
                  Severity::error,
                  "",
                  {current_launch->describe(thread) + " uses an atomic on a local variable here",
                   "Atomics work on shared and global memory only."},
                  {access.site}});
}

}  // namespace

uint64_t atomic(const volatile void* address, AtomicRequest request, uint64_t operand,
                uint64_t expected) {
  const AtomicOperation operation = request.operation;
  const bool loads = operation == AtomicOperation::load;
  const bool stores = operation == AtomicOperation::store;
  const uintptr_t code = address_of(__builtin_return_address(0));
  Access access{
      .address = address_of(address),
      .size = request.size,
      .kind = loads ? AccessKind::atomic_read : AccessKind::atomic_write,
      .site = 0,
      .block_scope = request.scope == Scope::block,
      .overwrites = stores || operation == AtomicOperation::exchange,
      .accumulates = operation == AtomicOperation::add || operation >= AtomicOperation::bit_or,
      .variety = variety_of(request, operand)};
  if (running == nullptr) {
    end_any_probe();
    const HostLock lock;
    access.site = host_calls.user_site(code);
    host_function_synchronises();
    if (in_arena(access.address)) host_access(access);
    return apply(access.address, request, operand, expected).old;
  }

  Thread& thread = *running;
  ReleaseAcquire& release_acquire = current_launch->release_acquire;
  access.site = thread.calls.user_site(code);
  if (loads || stores) request.order = order_at(access.site, request.order);
  if (!in_arena(access.address)) report_atomic_outside_arena(thread, access);
  if (access.address % access.size != 0) {
    report_misaligned(thread, access.address, access.size, access.site);
  }
  if (stores) let_others_update_first(thread, access.address);
  note_peek(thread, access, operation);
  // What the word carries is learnt first: it may be what orders this very access.
  if (!stores && allocation_at(access.address) != nullptr) {
    release_acquire.received(thread, access.address, request.order, request.scope);
  }
  device_access(thread, access);
  const Update update = apply(access.address, request, operand, expected);
  if (update.changed || (!loads && thread.polled_address != access.address) || stores) {
    release_acquire.sent(thread, access.address, request.order, request.scope, stores);
  }

  if (!update.changed && !stores) {
    polled(thread, access);
  } else if (allocation_at(access.address)->space != Space::shared) {
    offer_overtaking();
  }
  return update.old;
}

}  // namespace emu
