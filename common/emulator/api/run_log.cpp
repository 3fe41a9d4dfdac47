#include "emulator/runtime/run_log.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "emulator/api/source_lines.hpp"
#include "emulator/control.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/host_memory.hpp"
#include "emulator/runtime/timeline.hpp"
#include "emulator/runtime/unset_values.hpp"

namespace emu {
namespace {

void fill_in(std::vector<std::string>& details, const std::string& mark, const Location& place,
             const Location& here) {
  const std::string words =
      place.file == here.file ? fmt::format("line {}", place.line) : describe(place);
  for (std::string& detail : details) {
    if (const size_t at = detail.find(mark); at != std::string::npos) {
      detail.replace(at, mark.size(), words);
    }
  }
}

// One missing barrier makes a race in both directions, which is still one bug.
bool same_bug(const Finding& left, const Finding& right) {
  return left.kind == right.kind && std::ranges::is_permutation(left.locations, right.locations);
}

std::vector<LineCounts> by_line(const SiteCounts& sites) {
  std::map<std::pair<std::string, unsigned>, Counts> lines;
  for (const auto& [site, counts] : sites) {
    const Location location = source_line(site);
    lines[{location.file, location.line}] += counts;
  }
  std::vector<LineCounts> sorted;
  sorted.reserve(lines.size());
  for (const auto& [line, counts] : lines) sorted.push_back({{line.first, line.second}, counts});
  return sorted;
}

}  // namespace

void RunLog::add(const Observation& observation) {
  std::vector<Site> sites = observation.sites;
  sites.push_back(observation.see_also);
  look_up_source_lines(sites);

  const char* severity = observation.severity == Severity::error ? "error" : "warning";
  Finding finding{observation.kind,    severity, observation.subject,
                  observation.details, {},       observation.endless};
  for (size_t index = 0; index < observation.sites.size(); ++index) {
    const Location place = source_line(sites[index]);
    fill_in(finding.details, fmt::format("{{{}}}", index), place, source_line(sites[0]));
    if (place.line != 0) finding.locations.push_back(place);
  }
  fill_in(finding.details, "{see}", source_line(observation.see_also), source_line(sites[0]));

  const auto earlier =
      std::ranges::find_if(findings_, [&](const Finding& each) { return same_bug(each, finding); });
  if (earlier == findings_.end()) {
    findings_.push_back(finding);
  } else if (finding.is_error() && !earlier->is_error()) {
    *earlier = finding;
  } else {
    return;
  }
  if (listener().on_finding != nullptr) listener().on_finding(finding);
}

void RunLog::add_launch(LaunchReport launch, Site site, SiteCounts counts,
                        const CostliestSites& costliest, const StreamClock& clock) {
  kernels_.push_back({launch.stream, clock, sector_bytes * launch.counts[Count::load_sectors]});
  first_span_ = std::min(first_span_, clock.span - launch.span);
  last_span_ = std::max(last_span_, clock.span);
  launches_.push_back({std::move(launch), site, std::move(counts), costliest});
}

void RunLog::add_transfer(const TransferReport& transfer, Site site) {
  // A host loop over managed memory is one transfer, not one per element.
  for (auto& [earlier, earlier_site] : transfers_) {
    if (earlier_site == site && earlier.stream == transfer.stream &&
        earlier.to_host == transfer.to_host && earlier.overlaps == transfer.overlaps) {
      earlier.bytes += transfer.bytes;
      earlier.estimate_us += transfer.estimate_us;
      return;
    }
  }
  transfers_.emplace_back(transfer, site);
}

Report RunLog::take(bool locate_costs) {
  if (locate_costs) {
    std::vector<Site> sites(library_calls_.begin(), library_calls_.end());
    for (const auto& transfer : transfers_) sites.push_back(transfer.second);
    for (const RecordedLaunch& launch : launches_) {
      sites.push_back(launch.site);
      for (const auto& entry : launch.counts) sites.push_back(entry.first);
      sites.insert(sites.end(), launch.costliest.begin(), launch.costliest.end());
    }
    look_up_source_lines(sites);
  }

  Report report;
  report.findings = std::move(findings_);
  report.unsupported = unsupported_;
  report.timeline = timeline().take();
  if (!launches_.empty()) report.span = last_span_ - first_span_;
  report.bytes_overlapped = overlapped_bytes(copies_, std::move(kernels_));
  for (RecordedLaunch& launch : launches_) {
    launch.report.location = source_line(launch.site);
    if (locate_costs) launch.report.lines = by_line(launch.counts);
    std::ranges::transform(launch.costliest, launch.report.costliest_lines.begin(), source_line);
    report.launches.push_back(std::move(launch.report));
  }
  for (auto& [transfer, site] : transfers_) {
    transfer.location = source_line(site);
    report.transfers.push_back(transfer);
  }
  for (const Site site : library_calls_) {
    const Location call = source_line(site);
    if (report.library_calls.empty() || report.library_calls.back() != call) {
      report.library_calls.push_back(call);
    }
  }
  *this = RunLog{};
  return report;
}

RunLog& run_log() {
  static RunLog& only = *new RunLog;  // never destroyed: it is read when the program exits
  return only;
}

Report take_report(bool locate_costs) {
  const HostLock lock;
  report_doubts(false);
  forget_downloads();
  return run_log().take(locate_costs);
}

Options& options() {
  static Options current;
  return current;
}

Listener& listener() {
  static Listener current;
  return current;
}

}  // namespace emu
