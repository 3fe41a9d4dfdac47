#include "emulator/report/report.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/text.hpp"

namespace emu {
namespace {

constexpr std::array shown_counts = {
    Count::load_sectors, Count::store_sectors, Count::bank_conflicts, Count::divergent_branches,
    Count::barriers,     Count::shuffles,      Count::atomics};

std::vector<std::string> cost_row(std::vector<std::string> row, const Counts& counts) {
  for (const Count count : shown_counts) row.push_back(std::to_string(counts[count]));
  return row;
}

// All launches of one kernel: a loop of a thousand launches should not print a thousand rows.
struct KernelCosts {
  uint64_t launches = 0;
  uint64_t threads = 0;
  uint64_t span = 0;
  Counts counts;
  double microseconds = 0;
  const LaunchReport* longest = nullptr;
  Estimate longest_estimate;
  std::map<std::pair<std::string, unsigned>, Counts> lines;
};

std::string describe_estimate(const Report& report) {
  double copying = 0;
  for (const TimedWork& work : report.timeline) {
    if (work.engine != Engine::kernels) copying += work.estimate_us;
  }
  return fmt::format(
      "estimate for the {}, not a measurement: {} in all{}\n", chosen_card().label(),
      describe_time(report.estimate_us()),
      copying == 0 ? ""
                   : fmt::format("; copies to and from the host take {}", describe_time(copying)));
}

}  // namespace

double Report::estimate_us() const {
  double end = 0;
  for (const TimedWork& work : timeline) end = std::max(end, work.start_us + work.estimate_us);
  return end;
}

std::string describe_time(double microseconds) {
  const auto [number, unit] = microseconds < 999.5     ? std::pair(microseconds, "us")
                              : microseconds < 999'500 ? std::pair(microseconds / 1e3, "ms")
                                                       : std::pair(microseconds / 1e6, "s");
  return fmt::format("{:.{}f} {}", number, number < 9.95 ? 1 : 0, unit);
}

std::string describe_bound(Bound bound, const Location& costliest_line) {
  const std::string file = std::filesystem::path(costliest_line.file).filename();
  return fmt::format(
      "is limited by {}{}.", meaning_of(bound),
      costliest_line.line == 0 ? "" : fmt::format("; {}:{} costs most", file, costliest_line.line));
}

bool Report::has_error() const { return std::ranges::any_of(findings, &Finding::is_error); }

Counts Report::total() const {
  Counts sum;
  for (const LaunchReport& launch : launches) sum += launch.counts;
  return sum;
}

std::string describe(const Location& location) {
  const std::string relative =
      std::filesystem::path(location.file).lexically_relative(std::filesystem::current_path());
  const bool below = !relative.empty() && !relative.starts_with("..");
  return fmt::format("{}:{}", below ? relative : location.file, location.line);
}

std::string describe(const Finding& finding) {
  std::string lines = finding.locations.empty() ? "" : describe(finding.locations.front()) + ": ";
  lines += fmt::format("{}: {}", finding.severity, finding.kind);
  if (!finding.subject.empty()) lines += " on " + finding.subject;
  for (const std::string& detail : finding.details) lines += "\n  " + detail;
  return fmt::format("{} See docs/faults.md#{}\n", lines, finding.kind);
}

std::string describe_costs(const Report& report) {
  std::vector<std::string> names;
  std::map<std::string, KernelCosts> kernels;
  for (const LaunchReport& launch : report.launches) {
    KernelCosts& kernel = kernels[launch.kernel];
    if (kernel.launches++ == 0) names.push_back(launch.kernel);
    kernel.threads += launch.threads;
    kernel.span += launch.span;
    kernel.counts += launch.counts;
    const Estimate time = estimate(launch.workload, chosen_card());
    kernel.microseconds += time.microseconds;
    if (time.microseconds >= kernel.longest_estimate.microseconds) {
      kernel.longest = &launch;
      kernel.longest_estimate = time;
    }
    for (const LineCounts& line : launch.lines) {
      kernel.lines[{line.location.file, line.location.line}] += line.counts;
    }
  }
  std::vector<std::vector<std::string>> rows = {
      {"", "", "", "", "load", "store", "bank", "divergent", "", "", "", "estimated"},
      {"kernel", "launches", "threads", "span", "sectors", "sectors", "conflicts", "branches",
       "barriers", "shuffles", "atomics", "time"}};
  std::string bounds;
  for (const std::string& name : names) {
    const KernelCosts& kernel = kernels[name];
    rows.push_back(cost_row({name, fmt::to_string(kernel.launches), fmt::to_string(kernel.threads),
                             fmt::to_string(kernel.span)},
                            kernel.counts));
    rows.back().push_back(describe_time(kernel.microseconds));
    const Bound bound = kernel.longest_estimate.limits.largest();
    bounds += fmt::format("  {} {}\n", name,
                          describe_bound(bound, kernel.longest->costliest_line(bound)));
    for (const auto& line : kernel.lines) {
      if (std::ranges::none_of(shown_counts, [&](Count count) { return line.second[count]; })) {
        continue;
      }
      const std::string file = std::filesystem::path(line.first.first).filename();
      rows.push_back(
          cost_row({fmt::format("  {}:{}", file, line.first.second), "", "", ""}, line.second));
    }
  }
  std::string table = names.empty() ? "" : sys::aligned_table(rows, 1);
  for (const Location& call : report.library_calls) {
    table += fmt::format("library call at {}: bounds checked, not counted\n", describe(call));
  }
  return names.empty() ? table : table + describe_estimate(report) + bounds;
}

}  // namespace emu
