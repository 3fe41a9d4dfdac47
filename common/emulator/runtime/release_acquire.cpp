#include "emulator/runtime/release_acquire.hpp"

#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {
namespace {

bool acquires(Order order) { return order == Order::acquire || order == Order::acquire_release; }
bool releases(Order order) { return order == Order::release || order == Order::acquire_release; }

void learn(Knowledge& into, Knowledge more) {
  into = current_launch->knowledge.join(into, more, current_launch->clock);
}

// Everything that is ordered before this moment of the thread.
Knowledge snapshot(Thread& thread, Scope scope) {
  Launch& launch = *current_launch;
  thread.block->has_knowledge = true;
  thread.unfenced_store = 0;
  Knowledge earlier = thread.ordering.known;
  learn(earlier, thread.ordering.assumed);
  const Knowledge fact = launch.knowledge.state({.block = thread.block->number,
                                                 .barrier_time = thread.block->barrier_time,
                                                 .warp = thread.index / lanes_per_warp,
                                                 .warp_time = thread.warp->synced_at,
                                                 .lanes = thread.lane_bit(),
                                                 .block_only = scope == Scope::block},
                                                earlier, ++launch.clock);
  return launch.knowledge.join(fact, thread.ordering.released, launch.clock);
}

// Every block has its own word at a shared address.
uintptr_t signal_key(const Thread& thread, uintptr_t address) {
  const Allocation& allocation = *allocation_at(address);
  if (allocation.space != Space::shared) return address;
  return uintptr_t{1} << 63 | uintptr_t{thread.block->number} << 31 |
         uintptr_t{allocation.shared_index} << 18 | (address - allocation.begin);
}

}  // namespace

void ReleaseAcquire::sent(Thread& thread, uintptr_t address, Order order, Scope scope,
                          bool replaces) {
  if (thread.unfenced_store != 0 && thread.unfenced_store != address && !releases(order)) {
    unfenced_[std::exchange(thread.unfenced_store, 0)] = address;
    unfenced_signals_.insert(address);
  }
  const Knowledge message = releases(order) ? snapshot(thread, scope) : thread.ordering.released;
  if (message == nothing_known && (!replaces || carried_.empty())) return;
  Knowledge& carried = carried_[signal_key(thread, address)];
  if (replaces) carried = nothing_known;
  learn(carried, message);
}

void ReleaseAcquire::received(Thread& thread, uintptr_t address, Order order) {
  current_launch->listened = true;
  if (!unfenced_signals_.empty() && unfenced_signals_.contains(address)) {
    thread.block->signals_read.insert(address);
  }
  if (carried_.empty()) return;
  const auto found = carried_.find(signal_key(thread, address));
  if (found == carried_.end()) return;
  Ordering& ordering = thread.ordering;
  Knowledge& unfenced = order == Order::legacy ? ordering.assumed : ordering.observed;
  learn(acquires(order) ? ordering.known : unfenced, found->second);
  thread.block->has_knowledge = true;
}

bool ReleaseAcquire::announced_without_fence(const Block& reader, uintptr_t address) const {
  const auto found = unfenced_.find(address);
  return found != unfenced_.end() && reader.signals_read.contains(found->second);
}

void fence(Order order, Scope scope) {
  if (running == nullptr) return;
  Thread& thread = *running;
  Ordering& ordering = thread.ordering;
  thread.log.forget_accesses();
  if (acquires(order)) {
    learn(ordering.known, std::exchange(ordering.assumed, nothing_known));
    learn(ordering.known, std::exchange(ordering.observed, nothing_known));
  }
  if (releases(order)) ordering.released = snapshot(thread, scope);
}

}  // namespace emu
