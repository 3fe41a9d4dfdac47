#include "emulator/runtime/barriers_and_shuffles.hpp"

#include <emu/warp.h>

#include "base/text.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/observer.hpp"
#include "emulator/runtime/scheduler.hpp"

namespace emu {
namespace {

bool is_shuffle(WarpOperation operation) {
  return operation >= WarpOperation::shuffle_index && operation <= WarpOperation::shuffle_xor;
}

[[gnu::always_inline]] inline Thread& arrive(const void* return_address) {
  Thread& thread = device_thread();
  thread.site = thread.calls.user_site(address_of(return_address));
  thread.path = thread.calls.top().path;
  return thread;
}

// Threads that synchronise pool what they know, and what their fences have published.
void pool_ordering(std::span<Warp> warps, unsigned lanes, Knowledge fact) {
  Launch& launch = *current_launch;
  Ordering pooled{.known = fact};
  Ordering previous;
  const auto add = [&](Knowledge Ordering::* part, const Ordering& from) {
    if (from.*part == previous.*part) return;
    pooled.*part = launch.knowledge.join(pooled.*part, from.*part, launch.clock);
  };
  for (const Warp& warp : warps) {
    for (const unsigned lane : Lanes(lanes & warp.existing)) {
      const Ordering& own = warp.threads[lane].ordering;
      for (const auto part : {&Ordering::known, &Ordering::observed, &Ordering::released}) {
        add(part, own);
      }
      previous = own;
    }
  }
  for (Warp& warp : warps) {
    for (const unsigned lane : Lanes(lanes & warp.existing)) warp.threads[lane].ordering = pooled;
  }
}

void order_lanes(Warp& warp, unsigned lanes, unsigned mask) {
  Launch& launch = *current_launch;
  const Thread& first = warp.threads[std::countr_zero(lanes)];
  Block& block = *first.block;
  ++launch.clock;
  Knowledge fact = nothing_known;
  if ((warp.existing & ~mask) == 0) {
    warp.synced_at = launch.clock;
  } else {
    fact = launch.knowledge.state(
        {.block = block.number, .warp = first.index / lanes_per_warp, .lanes = mask}, nothing_known,
        launch.clock);
    block.has_knowledge = true;
  }
  if (block.has_knowledge) pool_ordering({&warp, 1}, mask, fact);
}

void warn_of_idle_source(const Thread& thread) {
  current_launch->unset.expect_poison();
  if (!current_launch->first_time_at(thread.site)) return;
  const char* reason = (thread.warp->existing >> thread.source_lane & 1) == 0 ? "does not exist"
                       : (thread.mask >> thread.source_lane & 1) == 0         ? "is not in the mask"
                                                                              : "has exited";
  run_log().add({"warp-mask",
                 Severity::warning,
                 "",
                 {fmt::format("{} shuffles from lane {}, which {}",
                              current_launch->describe(thread), thread.source_lane, reason),
                  "The value is undefined, and poison here: harmless only if it is never used."},
                 {thread.site}});
}

// Completes the operation that `waiting` is at, if all of its partners are there too.
void complete_if_all_there(Warp& warp, const Thread& waiting) {
  const unsigned lanes = waiting.mask & warp.alive;
  if ((lanes & ~warp.meeting) != 0) return;
  uint64_t longest = 0;
  for (const unsigned lane : Lanes(lanes)) {
    const Thread& other = warp.threads[lane];
    if (other.mask != waiting.mask || other.operation != waiting.operation) return;
    longest = std::max(longest, other.span);
  }
  if (waiting.operation == WarpOperation::sync) order_lanes(warp, lanes, waiting.mask);

  if (current_launch->is_watched && is_shuffle(waiting.operation))
    UnsetValues::shuffle(warp, lanes);

  for (const unsigned lane : Lanes(lanes)) {
    Thread& thread = warp.threads[lane];
    thread.partners = lanes;
    thread.span = longest + 1;
    if (is_shuffle(thread.operation)) {
      const bool present = (lanes >> thread.source_lane & 1) != 0;
      thread.received = present ? warp.offered[thread.source_lane] : poison_word;
      if (!present) warn_of_idle_source(thread);
    } else if (thread.operation != WarpOperation::sync) {
      thread.gathered = warp.offered;
    }
  }
  warp.meeting &= ~lanes;
  warp.ready |= lanes;
}

[[noreturn]] void report_own_lane_missing(const Thread& thread, unsigned mask) {
  abandon_launch(Failure::illegal_instruction,
                 {"warp-mask",
                  Severity::error,
                  "",
                  {fmt::format("{} is lane {}, which its mask 0x{:x} leaves out",
                               current_launch->describe(thread), thread.lane(), mask),
                   "A mask names every lane that makes the call, the caller included."},
                  {thread.site}});
}

[[noreturn]] void report_partial_warp(const Thread& thread) {
  abandon_launch(
      Failure::illegal_instruction,
      {"warp-mask",
       Severity::error,
       "",
       {fmt::format("{} uses the tensor cores here with only the lanes of 0x{:x}",
                    current_launch->describe(thread), thread.partners),
        "All 32 lanes must make the call. Test bounds for whole warps, not for threads."},
       {thread.site}});
}

// A vote or a __syncwarp among whichever lanes are there is harmless. A sum over them is not.
[[gnu::noinline]] void warn_of_guessed_mask(const Thread& thread, WarpOperation operation) {
  if (operation == WarpOperation::sync ||
      (operation >= WarpOperation::all && operation != WarpOperation::reduce) ||
      !current_launch->first_time_at(thread.guessed_at)) {
    return;
  }
  run_log().add({.kind = "warp-mask",
                 .severity = Severity::warning,
                 .subject = "",
                 .details = {fmt::format("{} gets the mask 0x{:x} from __activemask() here, and "
                                         "combines those lanes at {{see}}",
                                         current_launch->describe(thread), thread.guessed_mask),
                             "A GPU may run a branch's lanes in several groups. Take the mask from "
                             "__ballot_sync before the branch."},
                 .sites = {thread.guessed_at},
                 .see_also = thread.site});
}

void meet(Thread& thread, WarpOperation operation, unsigned mask, uint64_t value) {
  if ((mask & thread.lane_bit()) == 0) report_own_lane_missing(thread, mask);
  if (mask == thread.guessed_mask) warn_of_guessed_mask(thread, operation);
  if (current_launch->settings.count) {
    const auto kind = is_shuffle(operation) ? EventKind::shuffle : EventKind::other_warp_operation;
    thread.log.add(Event::rank_of(thread.calls.depth(), thread.site, kind),
                   static_cast<uint64_t>(operation));
    if (operation == WarpOperation::sync) thread.log.forget_accesses();
  }
  Warp& warp = *thread.warp;
  thread.operation = operation;
  thread.mask = mask;
  warp.offered[thread.lane()] = value;
  warp.meeting |= thread.lane_bit();
  complete_if_all_there(warp, thread);
  wait_until_ready(thread);
  if (observer != nullptr) observer->met(thread, value);
}

[[noreturn]] void report_divergence(const Thread& waiting, const Thread& other,
                                    const char* what_other_does, std::vector<Site> sites) {
  const Launch& launch = *current_launch;
  abandon_launch(Failure::illegal_instruction,
                 {"barrier-divergence",
                  Severity::error,
                  "",
                  {launch.describe(waiting) + " waits at this barrier",
                   launch.describe(other) + what_other_does,
                   "All threads of a block must reach the same barriers: move it out of the "
                   "condition or loop that only some of them enter."},
                  std::move(sites)});
}

}  // namespace

unsigned lane_index() { return device_thread().lane(); }

WarpValues warp_gather(WarpOperation operation, unsigned mask, uint64_t value) {
  Thread& thread = arrive(__builtin_return_address(0));
  meet(thread, operation, mask, value);
  if (operation == WarpOperation::matrix && thread.partners != ~0u) report_partial_warp(thread);
  return {thread.partners, thread.gathered.data()};
}

uint64_t warp_shuffle(WarpOperation operation, unsigned mask, uint64_t value, unsigned source) {
  Thread& thread = arrive(__builtin_return_address(0));
  thread.source_lane = source;
  meet(thread, operation, mask, value);
  return thread.received;
}

static unsigned converge(Thread& thread) {
  thread.warp->converging |= thread.lane_bit();
  wait_until_ready(thread);
  return thread.partners;
}

unsigned converged_lanes() { return converge(arrive(__builtin_return_address(0))); }

unsigned lanes_taken_for_granted() {
  Thread& thread = arrive(__builtin_return_address(0));
  const unsigned lanes = converge(thread);
  thread.guessed_mask = lanes != thread.warp->existing ? lanes : 0;
  thread.guessed_at = thread.site;
  return lanes;
}

void release_converged(Warp& warp) {
  // A lane whose turn merely ran out may still come. One that polls may be waiting for these.
  for (const unsigned lane : Lanes(warp.yielded)) {
    if (warp.threads[lane].polled_address == 0) return;
  }
  const auto rank = [&](unsigned lane) {
    const Thread& thread = warp.threads[lane];
    return std::pair(Event::rank_of(thread.calls.depth(), thread.site, {}), thread.path);
  };
  unsigned earliest = std::countr_zero(warp.converging);
  for (const unsigned lane : Lanes(warp.converging)) {
    if (rank(lane) < rank(earliest)) earliest = lane;
  }
  for (const unsigned lane : Lanes(warp.converging)) {
    if (rank(lane) == rank(earliest)) warp.ready |= 1u << lane;
  }
  for (const unsigned lane : Lanes(warp.ready)) warp.threads[lane].partners = warp.ready;
  warp.converging &= ~warp.ready;
}

[[gnu::always_inline]] inline static BarrierVotes wait_at_barrier(Thread& thread, bool vote) {
  Block& block = *thread.block;
  if (block.at_barrier++ == 0) block.first_at_barrier = &thread;
  const Thread& first = *block.first_at_barrier;
  if (first.site != thread.site || first.path != thread.path) {
    report_divergence(first, thread, " waits at another one, reached at {1}",
                      {first.site, thread.site});
  }
  block.votes += vote;
  block.longest_arrival = std::max(block.longest_arrival, thread.span);
  thread.returned_early = false;
  wait_until_ready(thread);
  thread.span = block.barrier_span;
  const BarrierVotes votes = block.last_votes;
  if (thread.index == 0) offer_overtaking();
  return votes;
}

BarrierVotes block_barrier(bool vote) {
  return wait_at_barrier(arrive(__builtin_return_address(0)), vote);
}

void release_barrier(Block& block) {
  Launch& launch = *current_launch;
  const Thread& first = *block.first_at_barrier;
  if (block.skipped_barriers != nullptr) {
    report_divergence(first, *block.skipped_barriers, " went past it to the end of the kernel",
                      {first.site});
  }
  if (launch.settings.count) {
    ++launch.counts[first.site][Count::barriers];
    launch.meter.barrier(block, first.site);
  }
  if (observer != nullptr) observer->barrier(block, first.site);
  block.barrier_time = ++launch.clock;
  block.barrier_span = block.longest_arrival + 1;
  if (block.has_knowledge) pool_ordering(block.warps, ~0u, nothing_known);

  block.last_votes = {std::exchange(block.at_barrier, 0), std::exchange(block.votes, 0)};
  for (Warp& warp : block.warps) warp.ready = warp.alive;
  block.current_warp = 0;
}

void leave_barriers_and_shuffles(Thread& thread) {
  Block& block = *thread.block;
  Warp& warp = *thread.warp;
  --block.alive;
  warp.alive &= ~thread.lane_bit();
  if (!thread.returned_early && block.skipped_barriers == nullptr) block.skipped_barriers = &thread;
  for (const unsigned lane : Lanes(warp.meeting)) {
    if ((warp.meeting >> lane & 1) != 0) complete_if_all_there(warp, warp.threads[lane]);
  }
}

}  // namespace emu

void emu_device::__syncthreads() {
  emu::wait_at_barrier(emu::arrive(__builtin_return_address(0)), false);
}
