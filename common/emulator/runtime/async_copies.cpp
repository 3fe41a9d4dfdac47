// An asynchronous copy is made at once, but its target stays marked as being written until a wait
// ends it. Any access in between is therefore a race, even by the thread that started the copy.
#include <emu/address_spaces.h>

#include <cstring>

#include "emulator/runtime/block_pool.hpp"
#include "emulator/runtime/device_access.hpp"
#include "emulator/runtime/hooks.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {
namespace {

template <typename Visit>
void for_each_cell_of(Block& block, const CopyInFlight& copy, Visit visit) {
  Allocation& variable = *allocation_at(copy.address);
  Shadow& shadow = shared_copy(block, variable).shadow;
  shadow.for_each_cell(variable.shadow_offset(copy.address), copy.size,
                       [&](Stamp& cell, size_t, size_t) {
                         visit(cell.holds_history ? shadow.history(cell).write : cell);
                       });
}

// The copy counts as a store that the waiting thread has just made.
void land(Thread& waiting, const CopyInFlight& copy) {
  Site site = 0;
  for_each_cell_of(*waiting.block, copy, [&](Stamp& write) {
    site = write.site;
    if (write.is_in_flight()) write = current_launch->stamp(waiting, AccessKind::write, site);
  });
  if (current_launch->settings.count && waiting.span > copy.started_at) {
    ++current_launch->counts[site][Count::overlapped_copies];
  }
}

}  // namespace

void copy_async(void* to, const void* from, size_t bytes, size_t source_bytes) {
  Thread& thread = device_thread();
  const void* caller = __builtin_return_address(0);
  if (source_bytes != 0) check_alignment(from, bytes, caller);
  check_alignment(to, bytes, caller);
  check_range(from, source_bytes, AccessKind::read, caller);
  check_range(to, bytes, AccessKind::write, caller);
  std::memmove(to, from, source_bytes);
  std::memset(static_cast<char*>(to) + source_bytes, 0, bytes - source_bytes);
  if (!is_shared(to)) return;  // a GPU makes an ordinary copy then

  thread.copies.push_back({address_of(to), bytes, thread.committed_groups, nullptr, thread.span});
  for_each_cell_of(*thread.block, thread.copies.back(),
                   [](Stamp& write) { write.put_in_flight(); });
}

void commit_copies() { ++device_thread().committed_groups; }

void await_copies(unsigned pending_groups) {
  Thread& thread = device_thread();
  thread.log.forget_accesses();
  std::erase_if(thread.copies, [&](const CopyInFlight& copy) {
    const bool is_done = thread.committed_groups - copy.group > pending_groups;
    if (is_done) land(thread, copy);
    return is_done;
  });
}

void bind_copies(const void* barrier) {
  Thread& thread = device_thread();
  for (const CopyInFlight& copy : thread.copies) {
    thread.block->bound_copies.emplace_back(copy).barrier = barrier;
  }
  thread.copies.clear();
}

void land_copies(const void* barrier) {
  if (running == nullptr) return;
  std::erase_if(running->block->bound_copies, [&](const CopyInFlight& copy) {
    if (copy.barrier == barrier) land(*running, copy);
    return copy.barrier == barrier;
  });
}

}  // namespace emu
