#pragma once

#include <optional>

#include "harness/device/buffer.hpp"

namespace course {

// Every host function that is linked into this executable.
const std::vector<Entry>& entries();

// Calls a step that is linked into this executable.
class LocalRunner : public Runner {
 public:
  LocalRunner(Device& device, std::vector<Entry> functions)
      : device_(device), functions_(std::move(functions)) {}

  Reply call(const Call& call) override;
  void rest() override { scratch_.reset(); }

 private:
  struct Arguments;
  Arguments place(const Call& call);
  void run(const Call& call, const Entry& entry, Arguments& arguments, Reply& reply);

  Device& device_;
  std::vector<Entry> functions_;
  std::optional<Buffer> scratch_;
};

// The median and quartiles of `once()`, which returns microseconds, after a call to warm up.
Times repeat_timing(const std::function<double()>& once);

// Microseconds by the host's clock.
double host_time(const std::function<void()>& work);

}  // namespace course
