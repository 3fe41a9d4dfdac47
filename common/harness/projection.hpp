// A step's time at a realistic size, from its workloads at sizes that the emulator can count.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "emulator/report/report.hpp"

namespace course {

// All launches of one kernel in a call, or all copies by one route.
struct WorkPart {
  std::string name;
  std::optional<emu::Route> route = {};
  double count = 0;
  double bytes = 0;
  emu::Workload workload = {};
  std::map<std::string, emu::Location> costliest_lines = {};  // by bound
};

struct CountedCall {
  size_t size = 0;
  std::vector<WorkPart> parts = {};
  bool overlaps = false;  // it uses several streams
};

CountedCall counted_call(size_t size, const emu::Report& report);

struct ProjectedTime {
  double microseconds = 0;
  emu::Bound bound = emu::Bound::launch;  // of the longest part
  emu::Location costliest_line = {};
};

struct Projection {
  std::string job;
  std::vector<CountedCall> calls = {};  // by size; one alone cannot be scaled
  // The last again, on two multiprocessors in place of one, if its grids may depend on the card.
  std::optional<CountedCall> on_two = {};

  bool scales() const { return calls.size() > 1; }
  ProjectedTime at(size_t size, const emu::Card& card) const;
};

// Empty where the step gives no right answer.
using CountCall = std::function<std::optional<CountedCall>(size_t size, unsigned multiprocessors)>;

// Tries growing sizes. Where a step takes none of them, it has only a call of `usual_size`.
std::optional<Projection> project(const std::string& job, size_t usual_size, bool may_grow,
                                  const CountCall& count);

// For each step's id, one for each of its jobs that has a budget case.
using Projections = std::map<std::string, std::vector<Projection>>;

std::string to_json_text(const Projections& projections);
Projections projections_from_json_text(const std::string& json);

}  // namespace course
