// Collects findings and costs by site, and turns them into a report by source line.
#pragma once

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "emulator/report/report.hpp"
#include "emulator/runtime/access.hpp"
#include "emulator/runtime/overlap.hpp"

namespace emu {

enum class Severity : uint8_t { warning, error };

// In `details`, "{1}" stands for the place of sites[1]: "line 19", or "other.cu:19".
struct Observation {
  const char* kind;
  Severity severity;
  std::string subject;
  std::vector<std::string> details;
  std::vector<Site> sites;
  bool endless = false;
  Site see_also = 0;  // "{see}" in the details; not a place of the bug itself
};

using SiteCounts = std::unordered_map<Site, Counts>;

using CostliestSites = std::array<Site, bound_names.size()>;

class RunLog {
 public:
  // The same kind at the same lines is reported once.
  void add(const Observation& observation);
  void add_launch(LaunchReport launch, Site site, SiteCounts counts,
                  const CostliestSites& costliest, const StreamClock& clock);
  void add_transfer(const TransferReport& transfer, Site site);
  void add_overlappable_copy(Traffic copy) { copies_.push_back(std::move(copy)); }
  void add_library_call(Site site) { library_calls_.insert(site); }
  void set_unsupported(const std::string& feature) { unsupported_ = feature; }

  bool has_error() const { return std::ranges::any_of(findings_, &Finding::is_error); }

  Report take(bool locate_costs);

 private:
  struct RecordedLaunch {
    LaunchReport report;
    Site site;
    SiteCounts counts;
    CostliestSites costliest;
  };

  std::vector<Finding> findings_;
  std::vector<RecordedLaunch> launches_;
  std::vector<std::pair<TransferReport, Site>> transfers_;
  std::set<Site> library_calls_;
  std::string unsupported_;
  std::vector<Traffic> copies_;
  std::vector<Traffic> kernels_;
  uint64_t first_span_ = UINT64_MAX;
  uint64_t last_span_ = 0;
};

RunLog& run_log();

}  // namespace emu
