#include "harness/judge/budget.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "base/text.hpp"

namespace course {
namespace {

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

uint64_t amount_of(const std::string& count, const emu::LaunchReport& launch) {
  if (count == "launches") return 1;
  if (count == "blocks") return launch.blocks;
  if (count == "threads") return launch.threads;
  if (count == "warps") return launch.blocks * ((launch.threads / launch.blocks + 31) / 32);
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

double divisor(const std::string& per, const emu::Report& report, size_t elements) {
  if (per == "call") return 1;
  const uint64_t units = per == "element" ? elements : tally(per + 's', report).total();
  return static_cast<double>(std::max<uint64_t>(units, 1));
}

}  // namespace

std::string check_rule(const BudgetRule& rule, const emu::Report& report, size_t elements) {
  const Tally found = tally(rule.count, report);
  const double units = divisor(rule.per, report, elements);
  const double measured = static_cast<double>(found.total()) / units;
  if (measured >= rule.at_least && measured <= rule.at_most) return "";

  const bool too_many = measured > rule.at_most;
  const auto [line, line_amount] = found.costliest();
  std::string words = rule.count;
  std::ranges::replace(words, '_', ' ');
  std::string complaint =
      fmt::format("{}over budget: this step {}\n  {}: {}", line.empty() ? "" : line + ": ",
                  rule.says, words, found.total());
  if (rule.per != "call") complaint += fmt::format(", which is {:g} per {}", measured, rule.per);
  complaint += fmt::format("; the budget is {}{:g}\n", too_many ? "at most " : "at least ",
                           too_many ? rule.at_most : rule.at_least);
  if (too_many && !line.empty())
    complaint += fmt::format("  this line costs most: {}\n", line_amount);
  return complaint;
}

std::string check_own_work(const Step& step, const emu::Report& report) {
  constexpr double a_few_values = 1024;  // bytes: a count or a table of pointers, but not the data
  const BudgetRule no_library{
      "is written by hand, without Thrust", "library_calls", "call", "", 0, 0};
  const BudgetRule on_device{
      "computes on the device, not on the host", "bytes_to_host", "call", "", 0, a_few_values};
  return (step.library ? "" : check_rule(no_library, report, 0)) +
         (step.may_copy_to_host ? "" : check_rule(on_device, report, 0));
}

}  // namespace course
