// The fast mode's version of all that the emulator's headers mark EMU_BY_MODE.
#include <emu/warp.h>

#include <mutex>
#include <utility>

#include "emulator/control.hpp"
#include "emulator/fast/core.hpp"
#include "emulator/fast/fast_launch.hpp"
#include "emulator/runtime/atomic_update.hpp"
#include "emulator/runtime/memory.hpp"

namespace emu {
namespace {

using fast::core, fast::running;

[[gnu::always_inline]] inline fast::Thread& meet(unsigned mask, uint64_t value) {
  fast::Thread& thread = *running;
  thread.mask = mask;
  thread.warp->offered[thread.lane] = value;
  thread.warp->meeting |= 1U << thread.lane;
  core->wait(thread);
  return thread;
}

struct Exchanged {
  uint64_t old;
  bool changed;
};

template <typename Word>
Exchanged exchange(const volatile void* address, AtomicRequest request, Word operand,
                   Word expected) {
  const std::atomic_ref word(*static_cast<Word*>(const_cast<void*>(address)));
  for (Word old = word.load();;) {
    const auto fresh = static_cast<Word>(
        updated(request, old, operand, expected,
                running != nullptr && in_arena(reinterpret_cast<uintptr_t>(address))));
    if (fresh == old || word.compare_exchange_weak(old, fresh)) return {old, fresh != old};
  }
}

}  // namespace

bool enter_kernel(const char* /*name*/, unsigned most_threads, unsigned /*least_blocks*/,
                  unsigned /*most_blocks_in_cluster*/) {
  return running != nullptr || !tell_launch_bound(most_threads);
}

unsigned lane_index() { return running->lane; }

WarpValues warp_gather(WarpOperation /*operation*/, unsigned mask, uint64_t value) {
  const fast::Thread& thread = meet(mask, value);
  return {thread.mask, thread.warp->gathered.data()};
}

uint64_t warp_shuffle(WarpOperation /*operation*/, unsigned mask, uint64_t value, unsigned source) {
  const fast::Thread& thread = meet(mask, value);
  return (thread.mask >> source & 1) != 0 ? thread.warp->gathered[source] : poison_word;
}

unsigned converged_lanes() {
  fast::Thread& thread = *running;
  thread.place = __builtin_return_address(0);
  thread.warp->converging |= 1U << thread.lane;
  core->wait(thread);
  return thread.mask;
}

BarrierVotes block_barrier(bool vote) {
  fast::Block& block = *core->block;
  ++block.votes.arrived;
  block.votes.in_favour += vote;
  core->wait(*running);
  return block.last_votes;
}

bool is_cooperative_launch() { return core->grid.configuration.cooperative; }
const uint64_t* grid_arrivals() { return &core->grid.arrivals; }

void fence(Order /*order*/, Scope /*scope*/) {
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

uint64_t atomic(const volatile void* address, AtomicRequest request, uint64_t operand,
                uint64_t expected) {
  const auto [old, changed] =
      request.size == 1   ? exchange<uint8_t>(address, request, operand, expected)
      : request.size == 2 ? exchange<uint16_t>(address, request, operand, expected)
      : request.size == 4 ? exchange<uint32_t>(address, request, operand, expected)
                          : exchange<uint64_t>(address, request, operand, expected);
  // A thread that finds nothing to change again and again may be waiting for another.
  constexpr unsigned polls_per_turn = 8;
  if (running != nullptr && !changed && ++running->fruitless_atomics % polls_per_turn == 0) pause();
  return old;
}

void require_alignment(const void* address, size_t alignment) {
  if (reinterpret_cast<uintptr_t>(address) % alignment != 0) trap();
}

unsigned shared_variable_number(const void* pointer) {
  const auto variables = core->shared_variables();
  const auto found = std::ranges::find_if(variables, [&](std::span<char> variable) {
    return reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(variable.data()) <=
           variable.size();
  });
  return found == variables.end() ? 0 : found - variables.begin() + 1;
}

uintptr_t shared_variable_start(unsigned number) {
  const auto variables = core->shared_variables();
  return number - 1 < variables.size() ? reinterpret_cast<uintptr_t>(variables[number - 1].data())
                                       : 0;
}

BlockScratch& block_scratch() {
  std::unique_ptr<BlockScratch>& scratch = core->block->scratch;
  if (scratch == nullptr) scratch = std::make_unique<BlockScratch>();
  return *scratch;
}

// Copies are made at once, so there is nothing to wait for.
void copy_async(void* to, const void* from, size_t bytes, size_t source_bytes) {
  std::memmove(to, from, source_bytes);
  std::memset(static_cast<char*>(to) + source_bytes, 0, bytes - source_bytes);
}
void commit_copies() {}
void await_copies(unsigned /*pending_groups*/) {}
void bind_copies(const void* /*barrier*/) {}
void land_copies(const void* /*barrier*/) {}

unsigned dynamic_shared_size() { return core->grid.configuration.shared_bytes; }

void exit_thread() { core->exit(*running); }

void pause() { core->yield(*running); }

uint64_t ticks() {
  static std::atomic<uint64_t> calls = 0;
  return calls += 1000;
}

void trap() { core->fail(); }

bool runs_device_code() { return running != nullptr; }

void* place_variable(Space space, const char* name, const VariableType& type,
                     const volatile void* initial) {
  if (space == Space::shared) return core->place_shared(type.size);
  static std::mutex
      one_at_a_time;  // a kernel's static variables are placed by whichever core is first
  const std::scoped_lock lock(one_at_a_time);
  return place_device_variable(space, name, type, initial);
}

// A loop on a volatile word calls nothing else, so such a program calls this in every basic block.
extern "C" void __emu_fast_step() {
  if (--fast::steps_left < 0 && running != nullptr) pause();
}

}  // namespace emu

void emu_device::__syncthreads() {
  ++emu::fast::core->block->votes.arrived;
  emu::fast::core->wait(*emu::fast::running);
}
