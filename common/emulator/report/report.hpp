// What the emulator has to say about a run: its findings, and what each launch cost.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "emulator/estimate/model.hpp"

namespace emu {

struct Location {
  std::string file;
  unsigned line = 0;

  bool operator==(const Location&) const = default;
};

struct Finding {
  std::string kind;      // a heading of docs/faults.md
  std::string severity;  // "error" or "warning"
  std::string subject;   // such as "tile[64]"; empty if the finding is not about memory
  std::vector<std::string> details;
  std::vector<Location> locations;
  bool endless = false;  // a deadlock in which nobody waits: a loop that does not end

  bool is_error() const { return severity == "error"; }
};

enum class Count : uint8_t {
  load_requests,
  load_sectors,
  store_requests,
  store_sectors,
  shared_requests,
  bank_conflicts,
  divergent_branches,
  barriers,
  shuffles,
  atomics,
  global_atomics,
  overlapped_copies
};

inline constexpr std::array count_names = {
    "load_requests",   "load_sectors",   "store_requests",     "store_sectors",
    "shared_requests", "bank_conflicts", "divergent_branches", "barriers",
    "shuffles",        "atomics",        "global_atomics",     "overlapped_copies"};

struct Counts {
  std::array<uint64_t, count_names.size()> values{};

  uint64_t& operator[](Count count) { return values[static_cast<size_t>(count)]; }
  uint64_t operator[](Count count) const { return values[static_cast<size_t>(count)]; }
  Counts& operator+=(const Counts& other) {
    for (size_t index = 0; index < values.size(); ++index) values[index] += other.values[index];
    return *this;
  }
};

struct LineCounts {
  Location location;
  Counts counts;
};

struct LaunchReport {
  std::string kernel;
  Location location;
  uint64_t blocks = 0;
  uint64_t threads = 0;
  unsigned stream = 0;  // 0 is the default stream
  uint64_t span = 0;    // steps in the longest chain of dependent work; docs/emulator.md has more
  Counts counts;
  Counts busiest_block;           // for each count, the most that one block has
  std::vector<LineCounts> lines;  // costliest lines are found here
  Workload workload;
  std::array<Location, bound_names.size()> costliest_lines;  // for each thing that can limit it

  const Location& costliest_line(Bound bound) const {
    return costliest_lines[static_cast<size_t>(bound)];
  }
};

// Bytes that crossed between the host and the device, by a copy or by the host's own loads from
// managed or pinned memory.
struct TransferReport {
  Location location;
  uint64_t bytes = 0;
  bool to_host = false;
  bool overlaps = false;  // an asynchronous copy of pinned memory: the kind that can overlap
  unsigned stream = 0;
  double estimate_us = 0;  // of copies only
};

// The parts of a card that work at the same time.
enum class Engine : uint8_t { kernels, to_device, to_host };
inline constexpr std::array engine_names = {"kernels", "to_device", "to_host"};

// A launch or a copy, and when it would run on the chosen card.
struct TimedWork {
  std::string name = {};
  Engine engine = Engine::kernels;
  unsigned stream = 0;
  double start_us = 0;
  double estimate_us = 0;
  uint64_t bytes = 0;  // of a copy or a memset
  bool pinned = false;
};

struct Report {
  std::vector<Finding> findings;
  std::vector<LaunchReport> launches;
  std::vector<Location> library_calls;  // of Thrust, CUB and cuBLAS on the whole device
  std::vector<TransferReport> transfers;
  std::vector<TimedWork> timeline;
  std::string unsupported;  // the feature that ended the program, if one did
  uint64_t span = 0;        // through all launches, as far as streams, events and waits order them
  uint64_t bytes_overlapped = 0;  // of the copies to the device: see runtime/overlap.hpp

  bool has_error() const;
  Counts total() const;
  double estimate_us() const;  // from the start of the timeline to its end
};

// "file:line", with the file relative to the current directory if it lies below it.
std::string describe(const Location& location);

// A finding as a compiler would print it, and a table of launches and their costliest lines.
std::string describe(const Finding& finding);
std::string describe_costs(const Report& report);

// Such as "12.3 us" or "4.56 ms".
std::string describe_time(double microseconds);

// What limits a launch, and where: a sentence without its subject.
std::string describe_bound(Bound bound, const Location& costliest_line);

// The format of `exec --report`; docs/emulator.md lists the keys.
std::string to_json_text(const Report& report);
Report report_from_json_text(const std::string& text);

}  // namespace emu
