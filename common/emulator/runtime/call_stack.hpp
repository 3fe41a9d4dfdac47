#pragma once

#include <algorithm>
#include <array>

#include "emulator/runtime/executable.hpp"

namespace emu {

// The instrumented functions that a thread is in.
class CallStack {
 public:
  struct Frame {
    Site user_caller = 0;      // the nearest call in code that the user wrote
    uint32_t path = 0;         // a hash of all the calls that led here
    unsigned vector_size = 0;  // see uses_vectors
  };

  void enter(uintptr_t caller) {
    const Frame frame{user_site(caller), top().path * 31 + site_at(caller)};
    ++depth_;
    top() = frame;
  }
  void leave() { --depth_; }

  unsigned depth() const { return depth_; }
  Frame& top() { return frames_[std::min<size_t>(depth_, frames_.size() - 1)]; }

  uint32_t caller_path() const {
    return frames_[std::clamp<size_t>(depth_, 1, frames_.size()) - 1].path;
  }

  // Whether the function that was entered at `depth` by `path` has called the current one.
  bool is_below(unsigned depth, uint32_t path) const {
    return depth < depth_ && depth < frames_.size() && frames_[depth].path == path;
  }

  // Where to report something that the current function does at `code`.
  Site user_site(uintptr_t code) {
    return is_support_code(code) ? top().user_caller : site_at(code);
  }

 private:
  unsigned depth_ = 0;
  std::array<Frame, 48> frames_{};  // deeper calls share the last one
};

}  // namespace emu
