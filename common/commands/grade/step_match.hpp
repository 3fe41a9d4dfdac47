// Which steps a file was handed in for.
#pragma once

#include <set>

#include "commands/grade/archive.hpp"
#include "course/catalog.hpp"

namespace course::grading {

// From the weakest claim to the strongest.
enum class Claim : uint8_t {
  name_only,  // it has the step's name, but defines another step's function in place of this one's
  function_in_header,
  function,
  name
};

struct Match {
  ChosenStep chosen;
  Claim claim;
};

class StepMatcher {
 public:
  StepMatcher(const Catalog& catalog, std::vector<ChosenStep> graded);

  // Graded or not. Several if two chapters have a step of this name, and nothing tells which.
  std::vector<ChosenStep> by_name(const Upload& upload) const;

  // The graded steps among those, and those whose host function the file defines.
  std::vector<Match> matches(const Upload& upload) const;

  const std::vector<ChosenStep>& graded() const { return graded_; }
  bool is_chapter(const std::string& name) const { return chapters_.contains(name); }

 private:
  std::vector<ChosenStep> graded_;
  std::multimap<std::string, ChosenStep> by_file_;  // in lower case
  std::set<std::string> chapters_;
};

bool lies_in(const Upload& upload, const std::string& folder);

}  // namespace course::grading
