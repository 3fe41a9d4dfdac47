// The time that a child process loses because other programs hold the cores.
#pragma once

#include <chrono>
#include <map>
#include <string>

namespace sys {

class CoreWaits {
 public:
  // Since this object was made, for `process`, its descendants and the calling thread. Call it
  // often: what a process loses between the last call and its end is not seen.
  std::chrono::nanoseconds so_far(int process);

 private:
  struct Usage {
    std::chrono::nanoseconds running{};
    std::chrono::nanoseconds waiting{};
  };

  void add_process(int process);
  void add_thread(const std::string& folder);

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point last_look_ = start_;
  std::map<std::string, Usage> threads_;  // as last seen, by their folders in /proc
  Usage total_;
};

}  // namespace sys
