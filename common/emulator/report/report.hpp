// What the emulator has to say about a run: its findings, and what each launch cost.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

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
  global_atomics
};

inline constexpr std::array count_names = {
    "load_requests",   "load_sectors",   "store_requests",     "store_sectors",
    "shared_requests", "bank_conflicts", "divergent_branches", "barriers",
    "shuffles",        "atomics",        "global_atomics"};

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
};

// Bytes that crossed between the host and the device, by a copy or by the host's own loads from
// managed or pinned memory.
struct TransferReport {
  Location location;
  uint64_t bytes = 0;
  bool to_host = false;
  bool overlaps = false;  // an asynchronous copy of pinned memory: the kind that can overlap
  unsigned stream = 0;
};

struct Report {
  std::vector<Finding> findings;
  std::vector<LaunchReport> launches;
  std::vector<Location> library_calls;  // of Thrust, CUB and cuBLAS on the whole device
  std::vector<TransferReport> transfers;
  std::string unsupported;  // the feature that ended the program, if one did
  uint64_t span = 0;        // through all launches, as far as streams, events and waits order them
  uint64_t bytes_overlapped = 0;  // of the copies to the device: see runtime/overlap.hpp

  bool has_error() const;
  Counts total() const;
};

// "file:line", with the file relative to the current directory if it lies below it.
std::string describe(const Location& location);

// A finding as a compiler would print it, and a table of launches and their costliest lines.
std::string describe(const Finding& finding);
std::string describe_costs(const Report& report);

// The format of `exec --report`; docs/emulator.md lists the keys.
std::string to_json_text(const Report& report);
Report report_from_json_text(const std::string& text);

}  // namespace emu
