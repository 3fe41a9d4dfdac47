// Which steps are graded, and what each is worth.
#pragma once

#include <nlohmann/json.hpp>

#include "course/context.hpp"
#include "harness/verdict.hpp"

namespace course::grading {

struct Assignment {
  std::vector<ChosenStep> steps;
  std::map<std::string, double> points;  // by the step's id
  double over_budget_share = 0.5;
  double late_penalty = 0;  // the share of a late student's score that is taken off
  std::map<std::string, double> groups =
      {};  // the weight of each group of cases, if they are weighed

  // Adds "score" and "max_score" to what run_job gave, and to each of its groups.
  void add_scores(const Step& step, nlohmann::json& result) const;

  // What a points file must say to give the same scores.
  nlohmann::json as_points_file() const;
};

// --steps, --points, --extra, --seed, --timeout and --no-nvcc, after `more`.
std::vector<sys::Option> with_assignment_options(std::vector<sys::Option> more);

std::vector<ChosenStep> steps_listed(const Catalog& catalog, std::string list);

Assignment read_assignment(const Catalog& catalog, const sys::Options& given);

// Too large to guess, and small enough for any reader of JSON.
uint64_t secret_seed();

// Sums of tenths print as people would write them.
double to_hundredths(double score);

}  // namespace course::grading
