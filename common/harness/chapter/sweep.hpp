// A tuned step against its peer, at every size and on every distribution.
#pragma once

#include "harness/chapter/field.hpp"
#include "harness/data.hpp"

namespace course {

// One of the two in a sweep: who it is, and what it is given.
struct Side {
  std::string id;
  std::string job = {};  // a peer without a job of its own gets the step's job and problem
  std::function<Problem(Data)> problem = {};
};

struct SweepPoint {
  size_t size;
  Distribution distribution;
  Attempt step;
  Attempt peer;

  bool is_timed() const { return step.verdict.passed() && peer.verdict.passed(); }
  double ratio() const { return peer.times.median / step.times.median; }
};

struct Sweep {
  std::string label;
  std::vector<SweepPoint> points;  // by size, then by distribution; none if a side is absent
  std::string headline = {};       // the job that it counts for in the README's table
};

constexpr size_t smallest_sweep_size = size_t{1} << 10;
constexpr size_t largest_sweep_size = size_t{1} << 28;

// Each size is four times the one before.
std::vector<SweepPoint> measure_sweep(Field& field, const Side& step, const Side& peer,
                                      size_t largest_size, const Random& random);

}  // namespace course
