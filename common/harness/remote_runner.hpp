#pragma once

#include <optional>

#include "base/process.hpp"
#include "harness/call.hpp"

namespace course {

// A step in a process of its own, which is started when needed and replaced after any trouble.
class RemoteRunner : public Runner {
 public:
  // A call may take `seconds`, and longer in proportion if its arrays are large.
  RemoteRunner(sys::Command command, double seconds)
      : command_(std::move(command)), seconds_(seconds) {}

  Reply call(const Call& call) override;
  void rest() override { stop(); }

  bool has_history() const { return process_.has_value(); }

  // Lets the process end in its own way, and says how it did.
  sys::Outcome stop();

 private:
  sys::Command command_;
  double seconds_;
  std::optional<sys::Process> process_;
};

}  // namespace course
