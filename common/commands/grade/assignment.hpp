// Which steps are graded, and what each is worth.
#pragma once

#include "course/context.hpp"
#include "harness/verdict.hpp"

namespace course::grading {

struct Assignment {
  std::vector<ChosenStep> steps;
  std::map<std::string, double> points;  // by the step's id
  double over_budget_share = 0.5;

  double score(const Step& step, Status status) const;
};

// --steps, --points, --extra, --seed, --timeout and --no-nvcc, after `more`.
std::vector<sys::Option> with_assignment_options(std::vector<sys::Option> more);

Assignment read_assignment(const Catalog& catalog, const sys::Options& given);

// Too large to guess, and small enough for any reader of JSON.
uint64_t secret_seed();

// Sums of tenths print as people would write them.
double to_hundredths(double score);

}  // namespace course::grading
