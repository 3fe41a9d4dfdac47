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
  const Knowledge fact = launch.knowledge.state({.block = thread.block->number,
                                                 .barrier_time = thread.block->barrier_time,
                                                 .warp = thread.index / lanes_per_warp,
                                                 .warp_time = thread.warp->synced_at,
                                                 .lanes = thread.lane_bit(),
                                                 .block_only = scope == Scope::block},
                                                thread.ordering.known, ++launch.clock);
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
  if (message == nothing_known && (!replaces || messages_.carried.empty())) return;
  Messages::Carried& carried = messages_.carried[signal_key(thread, address)];
  if (replaces) carried.knowledge = nothing_known;
  if (message == nothing_known) return;
  learn(carried.knowledge, message);
  carried.sender = thread.block->number;
  if (allocation_at(address)->host_accessible()) messages_.reach_the_host = true;
}

void ReleaseAcquire::received(Thread& thread, uintptr_t address, Order order, Scope scope) {
  current_launch->listened = true;
  if (!unfenced_signals_.empty() && unfenced_signals_.contains(address)) {
    thread.block->signals_read.insert(address);
  }
  if (messages_.carried.empty()) return;
  const auto found = messages_.carried.find(signal_key(thread, address));
  if (found == messages_.carried.end()) return;
  const auto [knowledge, sender] = found->second;
  if (!current_launch->owns(sender)) has_heard_other_launches_ = true;
  thread.block->has_knowledge = true;
  if (!acquires(order)) return learn(thread.ordering.observed, knowledge);

  // Unlike a fence, it acquires only what this word carries.
  Ordering& ordering = thread.ordering;
  const Ordering before = ordering;
  ordering.observed = knowledge;
  ordering.sifted = nothing_known;
  acquire(thread, scope);
  if (scope == Scope::block) learn(ordering.observed, before.observed);
  if (scope == Scope::device) ordering.observed = before.observed;
  ordering.sifted = before.sifted;
}

void ReleaseAcquire::acquire(Thread& thread, Scope scope) {
  const Launch& launch = *current_launch;
  Ordering& ordering = thread.ordering;
  if (scope == Scope::device) {
    learn(ordering.known, std::exchange(ordering.observed, nothing_known));
  } else if (ordering.observed != ordering.sifted) {
    learn(ordering.known, launch.knowledge.stated_in(
                              thread.block->number, thread.block->started_at, ordering.observed,
                              std::exchange(ordering.sifted, ordering.observed), launch.clock));
  }
  if (has_heard_other_launches_) {
    learn(messages_.acquired_by_launch[launch.operation.first_block], ordering.known);
  }
}

bool ReleaseAcquire::announced_without_fence(const Block& reader, uintptr_t address) const {
  const auto found = unfenced_.find(address);
  return found != unfenced_.end() && reader.signals_read.contains(found->second);
}

bool Messages::announced(const Stamp& earlier, const Past& past) {
  return graph.covers_earlier_work(acquired_by_host, 0, earlier) ||
         std::ranges::any_of(acquired_by_launch, [&](const auto& launch) {
           return past.includes(launch.first) &&
                  graph.covers_earlier_work(launch.second, 0, earlier);
         });
}

void Messages::host_acquires(uintptr_t address) {
  const auto found = carried.find(address);
  if (found == carried.end()) return;
  acquired_by_host = graph.join(acquired_by_host, found->second.knowledge, clock);
}

Messages& messages() {
  static Messages& all = *new Messages;
  return all;
}

void fence(Order order, Scope scope) {
  if (running == nullptr) return;
  Thread& thread = *running;
  Ordering& ordering = thread.ordering;
  thread.log.forget_accesses();
  if (current_launch->settings.count && scope == Scope::device) {
    const Site site = thread.calls.user_site(address_of(__builtin_return_address(0)));
    thread.log.add(Event::rank_of(thread.calls.depth(), site, EventKind::fence), 0);
  }
  if (acquires(order)) current_launch->release_acquire.acquire(thread, scope);
  if (releases(order)) ordering.released = snapshot(thread, scope);
}

}  // namespace emu
