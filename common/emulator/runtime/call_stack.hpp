#pragma once

#include <algorithm>
#include <array>

#include "emulator/runtime/library_sites.hpp"

namespace emu {

// The instrumented functions that a thread is in.
class CallStack {
 public:
  struct Frame {
    Site user_caller = 0;      // the nearest call in code that the user wrote
    uint32_t path = 0;         // a hash of all the calls that led here
    uint16_t vector_size = 0;  // see uses_vectors
    bool by_library = false;   // it was called from CUB or Thrust, directly or through helpers
  };

  void enter(uintptr_t caller) {
    const Site user_caller = user_site(caller);
    const uint32_t path = top().path * 31 + site_at(caller);
    const bool by_library = is_in_library(caller);
    ++depth_;
    // Member by member. g++ builds a whole Frame on the stack and reads it back in wider pieces,
    // which stalls the processor on every call of a function.
    Frame& frame = top();
    frame.user_caller = user_caller;
    frame.path = path;
    frame.vector_size = 0;
    frame.by_library = by_library;
  }
  void leave() { --depth_; }

  // For a new thread. A library's kernel has no nearer line of the user's than its launch.
  void start(Site launch) {
    depth_ = 0;
    on_device_ = true;
    top().user_caller = launch;
  }

  unsigned depth() const { return depth_; }
  Frame& top() { return frames_[std::min<size_t>(depth_, frames_.size() - 1)]; }

  const Frame& caller() const { return frames_[std::clamp<size_t>(depth_, 1, frames_.size()) - 1]; }

  // Whether the function that was entered at `depth` by `path` has called the current one.
  bool is_below(unsigned depth, uint32_t path) const {
    return depth < depth_ && depth < frames_.size() && frames_[depth].path == path;
  }

  bool is_in_library(uintptr_t code) {
    return is_library_code(code) || (is_helper_code(code) && top().by_library);
  }

  // Where to report something that the current function does at `code`.
  Site user_site(uintptr_t code) {
    if (is_library_code(code))
      return on_device_ ? library_site(top().user_caller, code) : top().user_caller;
    return is_helper_code(code) ? top().user_caller : site_at(code);
  }

 private:
  unsigned depth_ = 0;
  bool on_device_ = false;
  std::array<Frame, 48> frames_{};  // deeper calls share the last one
};

}  // namespace emu
