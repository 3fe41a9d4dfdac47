#include "emulator/runtime/deadlock.hpp"

#include "base/text.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {
namespace {

// Of the threads that are still polling, the one whose block started the wait.
const Thread* first_poller(const Launch& launch) {
  const uint64_t recently = launch.steps - launch.settings.max_idle_steps / 2;
  const Thread* first = nullptr;
  for (const std::unique_ptr<Block>& block : launch.resident) {
    for (const Warp& warp : block->warps) {
      for (const unsigned lane : Lanes(warp.alive)) {
        const Thread& thread = warp.threads[lane];
        if (thread.last_stall > recently &&
            (first == nullptr || block->number < first->block->number)) {
          first = &thread;
        }
      }
    }
  }
  return first;
}

}  // namespace

void report_stuck_warp(const Block& block) {
  const Warp& warp = *std::ranges::find_if(block.warps, &Warp::meeting);
  const Thread& waiting = warp.threads[std::countr_zero(warp.meeting)];
  const Thread* absent = &waiting;
  for (const unsigned lane : Lanes(waiting.mask & warp.alive)) {
    const Thread& other = warp.threads[lane];
    const bool present = (warp.meeting >> lane & 1) != 0 && other.mask == waiting.mask &&
                         other.operation == waiting.operation;
    if (!present && absent == &waiting) absent = &other;
  }
  const std::string where = (warp.meeting & absent->lane_bit()) == 0 ? "at the barrier at {see}"
                            : absent->mask == waiting.mask
                                ? "at another kind of warp operation at {see}"
                                : fmt::format("at {{see}} with mask 0x{:x}", absent->mask);
  abandon_launch(
      Failure::illegal_instruction,
      {.kind = "warp-mask",
       .severity = Severity::error,
       .subject = "",
       .details = {fmt::format("{} waits here for the lanes of mask 0x{:x}",
                               current_launch->describe(waiting), waiting.mask),
                   fmt::format("lane {} never comes: it waits {}", absent->lane(), where),
                   "Every lane in a mask must make the same call with the same mask."},
       .sites = {waiting.site},
       .see_also = absent->site});
}

void report_endless(const Thread& thread) {
  const Launch& launch = *current_launch;
  if (const Thread* poller = first_poller(launch)) {
    abandon_launch(
        Failure::timeout,
        {"deadlock",
         Severity::error,
         describe_element(*allocation_at(poller->polled_address), poller->polled_address, 4),
         {launch.describe(*poller) + " waits here for the value to change",
          fmt::format("no thread of the {} resident block(s) ever changes it",
                      launch.resident.size()),
          "Wait only for a block that has already started, and check who sets the flag."},
         {poller->polled_at}});
  }
  abandon_launch(
      Failure::timeout,
      {.kind = "deadlock",
       .severity = Severity::error,
       .subject = "",
       .details = {launch.describe(thread) + " is in an endless loop here",
                   fmt::format("in {} steps no thread has finished or touched new memory",
                               launch.settings.max_idle_steps),
                   "Check that the loop's variable moves towards its end."},
       .sites = {thread.site},
       .endless = true});
}

}  // namespace emu
