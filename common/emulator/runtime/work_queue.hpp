// Work runs as soon as it is queued, if it can. A kernel that polls a flag, or a host function that
// blocks, stays here while the host goes on, and so does all that waits for it.
#pragma once

#include <functional>
#include <list>

#include "emulator/runtime/streams.hpp"

namespace emu {

class WorkQueue {
 public:
  // `carry_on` is called again and again, until it returns true for "done".
  void add(const Operation& operation, std::function<bool()> carry_on);

  // Whether an operation that was just started would have to wait.
  bool holds_up(const Operation& operation) const { return holds_any_of(operation.clock); }
  bool holds_any_of(const StreamClock& clock) const;
  bool is_empty() const { return work_.empty(); }
  bool starts_with_kernel() const {
    return !is_advancing_ && !is_empty() && work_.front().operation->is_kernel;
  }

  // Gives a turn to all work that waits for no other.
  void advance();
  void finish(const StreamClock& clock);

 private:
  struct Work {
    const Operation* operation;
    std::function<bool()> carry_on;
  };

  std::list<Work> work_;
  bool is_advancing_ = false;
};

WorkQueue& work_queue();

}  // namespace emu
