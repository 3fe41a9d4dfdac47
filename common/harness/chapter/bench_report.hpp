// What a chapter's benchmark measured, and how that is printed.
#pragma once

#include <deque>
#include <optional>

#include "harness/chapter/sweep.hpp"

namespace course {

// Everybody's time on one problem.
struct Comparison {
  std::string job;
  std::string label;
  size_t size = 0;
  size_t least_bytes = 0;
  std::vector<Attempt> attempts;
  double flops = 0;  // 0 unless arithmetic limits the speed

  // By a step's id or a peer's file name. Empty unless it ran and was right.
  std::optional<double> microseconds(const std::string& id) const;
};

struct SpeedTarget {
  std::string name;
  double measured;
  double wanted;

  bool is_met() const { return measured >= wanted; }
};

struct BenchReport {
  std::string device;
  std::string toolkit;
  uint64_t seed = 0;
  double copy_bandwidth = 0;  // GB/s, counting what is read and what is written
  std::deque<Comparison> comparisons = {};
  std::vector<Sweep> sweeps = {};
  std::vector<SpeedTarget> targets = {};
  std::vector<std::pair<std::string, std::vector<std::vector<std::string>>>> tables = {};

  bool has_failure() const;

  std::string heading_text() const;
  std::string text_of(const Comparison& comparison) const;
  static std::string text_of(const Sweep& sweep);
  std::string targets_text() const;
  std::string json_text() const;
};

inline double gigabytes_per_second(size_t bytes, double microseconds) {
  return static_cast<double>(bytes) / microseconds / 1000;
}

}  // namespace course
