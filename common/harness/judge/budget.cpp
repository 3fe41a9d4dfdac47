#include "harness/judge/budget.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "base/text.hpp"

namespace course {
namespace {

constexpr size_t a_few_values = 1024;  // bytes: a count or a table of pointers, but not the data

// A count, and the lines that it comes from.
class Tally {
 public:
  void add(const emu::Location& location, uint64_t amount) {
    total_ += amount;
    if (location.line != 0) by_line_[emu::describe(location)] += amount;
  }

  uint64_t total() const { return total_; }

  std::pair<std::string, uint64_t> costliest() const {
    const auto most =
        std::ranges::max_element(by_line_, {}, [](auto& line) { return line.second; });
    if (most == by_line_.end()) return {};
    return *most;
  }

 private:
  uint64_t total_ = 0;
  std::map<std::string, uint64_t> by_line_;
};

uint64_t warps_per_block(const emu::LaunchReport& launch) {
  return (launch.threads / launch.blocks + 31) / 32;
}

uint64_t amount_of(const std::string& count, const emu::LaunchReport& launch) {
  if (count == "launches") return 1;
  if (count == "default_stream_launches") return launch.stream == 0 ? 1 : 0;
  if (count == "blocks") return launch.blocks;
  if (count == "threads") return launch.threads;
  if (count == "warps") return launch.blocks * warps_per_block(launch);
  if (count == "span") return launch.span;
  throw std::logic_error("a budget names the unknown count " + count);
}

Tally tally(const std::string& count, const emu::Report& report) {
  Tally found;
  if (const auto name = std::ranges::find(emu::count_names, count);
      name != emu::count_names.end()) {
    for (const emu::LaunchReport& launch : report.launches) {
      for (const emu::LineCounts& line : launch.lines) {
        found.add(line.location, line.counts.values[name - emu::count_names.begin()]);
      }
    }
  } else if (count == "library_calls") {
    for (const emu::Location& call : report.library_calls) found.add(call, 1);
  } else if (count == "bytes_to_host" || count == "bytes_without_overlap") {
    for (const emu::TransferReport& copy : report.transfers) {
      const bool counts =
          count == "bytes_to_host" ? copy.to_host : !copy.overlaps || copy.stream == 0;
      if (counts) found.add(copy.location, copy.bytes);
    }
  } else if (count == "bytes_overlapped") {
    found.add({}, report.bytes_overlapped);
  } else if (count == "copy_streams") {
    std::set<unsigned> streams = {0};
    for (const emu::TransferReport& copy : report.transfers) {
      found.add(copy.location,
                !copy.to_host && copy.overlaps && streams.insert(copy.stream).second);
    }
  } else {
    for (const emu::LaunchReport& launch : report.launches) {
      found.add(launch.location, amount_of(count, launch));
    }
  }
  return found;
}

struct Measurement {
  uint64_t total;
  double units;  // that the total is divided by

  double value() const { return static_cast<double>(total) / std::max(units, 1.0); }
};

// Idle blocks lower an average, but leave the busiest block as it is.
Measurement of_busiest_block(const BudgetRule& rule, const emu::Report& report) {
  const auto name = std::ranges::find(emu::count_names, rule.count);
  if (name == emu::count_names.end()) throw std::logic_error("no block has its own " + rule.count);
  Measurement most = {0, 1};
  for (const emu::LaunchReport& launch : report.launches) {
    const uint64_t units = rule.per == "busiest block" ? 1 : warps_per_block(launch);
    const Measurement own = {launch.busiest_block.values[name - emu::count_names.begin()],
                             static_cast<double>(units)};
    if (own.value() > most.value()) most = own;
  }
  return most;
}

Measurement measure(const BudgetRule& rule, const emu::Report& report, size_t elements) {
  if (rule.per.ends_with("busiest block")) return of_busiest_block(rule, report);
  const uint64_t units = rule.per == "call"      ? 1
                         : rule.per == "element" ? elements
                                                 : tally(rule.per + 's', report).total();
  // Launches that may run at the same time do not add their spans.
  return {rule.count == "span" ? report.span : tally(rule.count, report).total(),
          static_cast<double>(units)};
}

}  // namespace

std::string check_rule(const BudgetRule& rule, const emu::Report& report, size_t elements) {
  const Measurement measured = measure(rule, report, elements);
  if (measured.value() >= rule.at_least && measured.value() <= rule.at_most) return "";

  const bool too_many = measured.value() > rule.at_most;
  const auto [line, line_amount] = tally(rule.count, report).costliest();
  std::string words = rule.count;
  std::ranges::replace(words, '_', ' ');
  std::string complaint =
      fmt::format("{}over budget: this step passes only if it {}\n  {}: {}",
                  line.empty() ? "" : line + ": ", rule.says, words, measured.total);
  if (rule.per == "busiest block") {
    complaint += " in the busiest block";
  } else if (rule.per != "call") {
    complaint += fmt::format(", which is {:g} per {}", measured.value(), rule.per);
  }
  complaint += fmt::format("; the budget is at {} {:g}\n", too_many ? "most" : "least",
                           too_many ? rule.at_most : rule.at_least);
  // A span's line is only its launch.
  if (too_many && !line.empty() && !rule.per.ends_with("busiest block") && rule.count != "span") {
    complaint += fmt::format("  this line costs most: {}\n", line_amount);
  }
  if (rule.count == "span") {
    complaint +=
        "  The span is the longest chain of steps that wait for each other. See "
        "docs/emulator.md#span\n";
  }
  return complaint;
}

std::string check_own_work(const Step& step, const emu::Report& report) {
  const BudgetRule no_library{"is written by hand, without Thrust or other ready-made kernels",
                              "library_calls",
                              "call",
                              "",
                              0,
                              0};
  const BudgetRule on_device{
      "computes on the device, not on the host", "bytes_to_host", "call", "", 0, a_few_values};
  return (step.library ? "" : check_rule(no_library, report, 0)) +
         (step.may_copy_to_host ? "" : check_rule(on_device, report, 0));
}

bool fetches_input(const Step& step, const Call& call, const emu::Report& report) {
  size_t largest_input = 0;
  for (const Argument& argument : call.arguments) {
    if (argument.role == Argument::Role::input)
      largest_input = std::max(largest_input, argument.bytes);
  }
  // For a small input, a fixed number of partial results would look like all of it.
  return !step.may_copy_to_host && largest_input >= 64 * a_few_values &&
         2 * tally("bytes_to_host", report).total() > largest_input;
}

}  // namespace course
