// Child processes, with time limits and bounded output. A child never outlives its parent.
#pragma once

#include <chrono>
#include <cstddef>
#include <stop_token>
#include <string>
#include <vector>

#include "base/core_waits.hpp"

namespace sys {

using Command = std::vector<std::string>;
using Deadline = std::chrono::steady_clock::time_point;

// The words of all parts, one after another.
Command join(std::initializer_list<Command> parts);

constexpr Deadline no_deadline = Deadline::max();
Deadline seconds_from_now(double seconds);

struct Outcome {
  int exit_code = 0;  // 127 if the program could not be started
  int signal = 0;
  bool timed_out = false;
  std::string output;  // standard output and error together, if they were captured

  bool succeeded() const { return exit_code == 0 && signal == 0 && !timed_out; }
  std::string describe() const;  // such as "was ended by a signal (Segmentation fault)"
};

// The descriptor on which a child finds its end of the channel.
constexpr int channel_descriptor = 3;

struct ProcessOptions {
  bool capture = true;                        // otherwise the child shares our standard streams
  bool capture_errors = true;                 // along with the output
  bool channel = false;                       // a two-way connection, for send and receive
  size_t output_limit = size_t{16} << 20;     // the rest is dropped
  std::vector<std::string> environment = {};  // further NAME=VALUE entries
  std::stop_token stop = {};  // a request to stop counts as the deadline of `finish`
};

class Process {
 public:
  Process(const Command& command, const ProcessOptions& options);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // A deadline moves back by the time that the child has waited for a free core since the deadline
  // was first used, so that a busy machine does not make it late.
  bool is_late(Deadline deadline);

  // All of the bytes, or false once the child has hung up or the deadline has passed.
  bool send(const void* bytes, size_t size, Deadline deadline);
  bool receive(void* bytes, size_t size, Deadline deadline);

  std::string take_output();

  // Waits for the end, and kills the child at the deadline.
  Outcome finish(Deadline deadline);

 private:
  bool poll_once(short events, int milliseconds);
  bool wait_for_channel(short events, Deadline deadline);
  void read_output();

  int id_ = -1;
  int output_pipe_ = -1;
  int channel_ = -1;
  size_t output_limit_;
  std::stop_token stop_;
  std::string output_;
  Deadline deadline_ = no_deadline;  // the one that `waits_` is for
  CoreWaits waits_;
};

// Replaces this process.
[[noreturn]] void become(const Command& command);

Outcome run(const Command& command, Deadline deadline = no_deadline,
            const ProcessOptions& options = {});

}  // namespace sys
