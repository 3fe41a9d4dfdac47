#include "emulator/runtime/scheduler.hpp"

#include "emulator/runtime/barriers_and_shuffles.hpp"
#include "emulator/runtime/block_pool.hpp"
#include "emulator/runtime/deadlock.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/warp_costs.hpp"

namespace emu {

namespace {

constexpr int steps_per_stall = 64;  // a fruitless poll takes about as long as this many
constexpr size_t longest_kept_log = size_t{1} << 17;

// The progress of the launch when the running block last went round its yielded threads.
uint64_t progress_at_last_round = 0;

[[gnu::always_inline]] inline void resume(Thread& next, Context& suspended) {
  running = &next;
  thread_index = next.position;
  if (std::exchange(next.started, true)) return switch_to(next.context, suspended);
  fibers::jump_fcontext(next.context, &suspended);
}

void count_costs(Warp& warp) {
  if (!current_launch->settings.count) return;
  // A lane that spins would hold up the replay, and grow its log, for ever.
  bool too_long = false;
  for (const unsigned lane : Lanes(warp.yielded != 0 ? warp.existing : 0)) {
    too_long = too_long || warp.threads[lane].log.size() > longest_kept_log;
  }
  count_warp(warp, too_long ? 0 : warp.yielded, current_launch->counts);
}

[[gnu::always_inline]] inline Thread* take_ready_lane(Warp& warp) {
  if (warp.ready == 0 && warp.converging != 0) release_converged(warp);
  if (warp.ready == 0) return nullptr;
  Thread& thread = warp.threads[std::countr_zero(warp.ready)];
  warp.ready &= warp.ready - 1;
  // A block's stacks do not fit into the first-level cache, and the order of lanes is known.
  if (warp.ready != 0) {
    const Thread& after = warp.threads[std::countr_zero(warp.ready)];
    for (int line = 0; line < 3; ++line)
      __builtin_prefetch(static_cast<char*>(after.context) + 64 * line);
    __builtin_prefetch(&after + 1);
  }
  return &thread;
}

Thread* take_ready_thread(Block& block) {
  for (size_t tried = 0; tried < block.warps.size(); ++tried) {
    if (Thread* thread = take_ready_lane(block.warps[block.current_warp])) return thread;
    if (++block.current_warp == block.warps.size()) block.current_warp = 0;
  }
  return nullptr;
}

// Null when the block is done, or should make way for another.
[[gnu::noinline]] Thread* choose_next(Block& block) {
  Warp& current = block.warps[block.current_warp];
  if (Thread* lane = take_ready_lane(current)) return lane;
  count_costs(current);
  if (block.alive == 0) return nullptr;
  if (block.at_barrier == block.alive) release_barrier(block);
  if (Thread* thread = take_ready_thread(block)) return thread;

  unsigned yielded = 0;
  for (Warp& warp : block.warps) yielded |= warp.ready = std::exchange(warp.yielded, 0);
  if (yielded == 0) report_stuck_warp(block);
  block.current_warp = 0;
  // A block that listens to memory and gets nowhere may be waiting for another.
  Launch& launch = *current_launch;
  const bool listened = std::exchange(launch.listened, false);
  const uint64_t before = std::exchange(progress_at_last_round, launch.last_progress);
  return listened && before == launch.last_progress ? nullptr : take_ready_thread(block);
}

[[gnu::always_inline]] inline void finish(Thread& thread) {
  if (thread.read_unset_local_at != 0) suspect_local(thread.read_unset_local_at);

  ++current_launch->steps;
  longest_span = std::max(longest_span, thread.span);
  current_launch->made_progress();
  leave_barriers_and_shuffles(thread);
  wait_until_ready(thread);  // which it never will be
}

[[gnu::noinline]] void report_plain_function() {
  abandon_launch(Failure::illegal_instruction,
                 {"invalid-launch",
                  Severity::error,
                  "",
                  {"the function that is launched here is not a kernel",
                   "nvcc rejects this. Mark the function __global__."},
                  {current_launch->site}});
}

void thread_main(fibers::transfer_t from) {
  store_suspended(from);
  Thread& thread = *running;
  const BoundKernel& kernel = current_launch->kernel;
  kernel.run(kernel.closure);
  if (!current_launch->has_entered_kernel) report_plain_function();
  finish(thread);
}

void spend_steps(Thread& thread, int steps) {
  Launch& launch = *current_launch;
  launch.steps += steps;
  if (launch.steps - launch.last_progress > launch.settings.max_idle_steps) report_endless(thread);
}

}  // namespace

void start_block(Block& block, uint32_t number, uint3 position) {
  claim_stacks(block);
  block.number = number;
  block.position = position;
  block.current_warp = block.at_barrier = block.votes = block.barrier_time = 0;
  block.started_at = current_launch->clock;
  block.longest_arrival = 0;
  block.counts = {};
  if (current_launch->settings.count) Meter::start(block);
  block.skipped_barriers = nullptr;
  block.has_knowledge = false;
  block.signals_read.clear();
  block.bound_copies.clear();
  for (Warp& warp : block.warps) {
    warp.alive = warp.ready = warp.existing;
    warp.yielded = warp.meeting = warp.converging = warp.synced_at = 0;
  }
  for (Thread& thread : std::span(block.threads).first(block.alive)) {
    thread.context = stacks().fresh_context(thread.index, thread_main);
    thread.span = current_launch->first_span;
    thread.started = thread.returned_early = false;
    thread.steps_left = steps_per_turn;
    thread.ordering = {};
    thread.polled_address = thread.last_plain_read = thread.unfenced_store = thread.last_stall = 0;
    thread.guessed_mask = thread.read_unset_local_at = 0;
    thread.loads_read_only = thread.computes_on_garbage = false;
    thread.log.drop_until(thread.log.end());
    thread.copies.clear();
    thread.calls.start(current_launch->site);
  }
}

void run_block(Block& block) {
  claim_stacks(block);
  progress_at_last_round = current_launch->last_progress;
  unhooked_steps = current_launch->settings.count ? 0 : steps_per_turn;
  resume(*take_ready_thread(block), current_launch->host_context);
}

void leave_block() {
  Thread& thread = *std::exchange(running, nullptr);
  unhooked_steps = 0;
  switch_to(current_launch->host_context, thread.context);
}

void wait_until_ready(Thread& thread) {
  Warp& warp = *thread.warp;
  Thread* next = warp.ready != 0 ? take_ready_lane(warp) : choose_next(*thread.block);
  if (next == nullptr) {
    leave_block();
  } else if (next != &thread) {
    resume(*next, thread.context);
  }
}

void exit_thread() {
  device_thread().returned_early = true;
  finish(*running);
  __builtin_unreachable();
}

void yield(Thread& thread) {
  thread.warp->yielded |= thread.lane_bit();
  wait_until_ready(thread);
}

void preempt(Thread& thread) {
  thread.steps_left = steps_per_turn;
  spend_steps(thread, steps_per_turn);
  yield(thread);
}

void stall(Thread& thread) {
  thread.last_stall = current_launch->steps + 1;
  spend_steps(thread, steps_per_stall);
  yield(thread);
}

void offer_overtaking() {
  Launch& launch = *current_launch;
  if (launch.settings.order != BlockOrder::shuffled || launch.random() % 16 != 0) return;
  running->warp->ready |= running->lane_bit();
  leave_block();
}

void let_others_update_first(Thread& thread, uintptr_t address) {
  if (current_launch->settings.order != BlockOrder::shuffled || thread.polled_address != address)
    return;
  yield(thread);
  thread.warp->ready |= thread.lane_bit();
  leave_block();
}

}  // namespace emu
