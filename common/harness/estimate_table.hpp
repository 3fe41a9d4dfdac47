// Steps' estimated times, beside the solutions' and the library's.
#pragma once

#include "harness/projection.hpp"
#include "harness/step.hpp"

namespace course {

// Large enough for the cost of a launch not to hide the kernel.
constexpr size_t realistic_size = size_t{1} << 24;

struct EstimateRow {
  std::string name;
  size_t size = 0;
  std::optional<ProjectedTime> yours = {};
  std::optional<ProjectedTime> solution = {};
  std::optional<ProjectedTime> library = {};  // the fastest peer that does the job
  std::string library_name = {};

  const std::optional<ProjectedTime>& shown() const { return yours ? yours : solution; }
};

// `known` has the solutions and the peers. Empty if neither it nor `yours` has the step's job.
std::optional<EstimateRow> estimate_row(const Step& step, const std::string& job,
                                        const std::vector<Projection>& yours,
                                        const Projections& known);

std::string estimate_table(const std::vector<EstimateRow>& rows, const std::string& indent);

}  // namespace course
