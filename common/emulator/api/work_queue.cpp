#include "emulator/runtime/work_queue.hpp"

#include <algorithm>

#include "emulator/runtime/host.hpp"

namespace emu {

static bool is_in(const Operation& operation, const StreamClock& clock) {
  return clock[operation.stream] >= operation.position;
}

void WorkQueue::add(const Operation& operation, std::function<bool()> carry_on) {
  work_.push_back({&operation, std::move(carry_on)});
  advance();
}

bool WorkQueue::holds_any_of(const StreamClock& clock) const {
  return std::ranges::any_of(work_,
                             [&](const Work& work) { return is_in(*work.operation, clock); });
}

void WorkQueue::advance() {
  if (std::exchange(is_advancing_, true)) return;
  for (auto work = work_.begin(); work != work_.end();) {
    const bool waits = std::any_of(work_.begin(), work, [&](const Work& earlier) {
      return is_in(*earlier.operation, work->operation->clock);
    });
    work = !waits && work->carry_on() ? work_.erase(work) : std::next(work);
  }
  is_advancing_ = false;
}

void WorkQueue::finish(const StreamClock& clock) {
  while (holds_any_of(clock)) {
    advance();
    HostLock::let_others_run();
  }
}

WorkQueue& work_queue() {
  static WorkQueue& only = *new WorkQueue;
  return only;
}

}  // namespace emu
