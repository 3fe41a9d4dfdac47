// The folder that --out names.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "commands/grade/marks/marks.hpp"
#include "course/installation.hpp"

namespace course::grading {

inline sys::Path kept_overrides(const sys::Path& results) { return results / "overrides.csv"; }

class ResultsFolder {
 public:
  // Parts of it get replaced, so it must be new, empty or an earlier run's, and apart from
  // `inputs`.
  ResultsFolder(const sys::Path& folder, const std::vector<std::string>& inputs);

  // Records `given`. Without one, it is the seed of the earlier run, or else a new one.
  uint64_t settle_seed(std::optional<uint64_t> given) const;

  sys::Path verdicts() const { return folder_ / "verdicts"; }
  sys::Path submissions() const { return folder_ / "submissions"; }
  sys::Path skeletons() const { return folder_ / "skeletons"; }

  // Writes the tables and pages, and prints a summary.
  void publish(const Installation& installation, const nlohmann::json& grades,
               const Paperwork& papers) const;

 private:
  void keep_overrides(const std::string& contents) const;

  sys::Path folder_;
};

}  // namespace course::grading
