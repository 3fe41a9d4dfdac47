// The CPU's and the GPU's times for one job at growing sizes, and what follows from them.
#pragma once

#include <optional>
#include <string>
#include <vector>

using Microseconds = std::optional<double>;  // empty if it could not be measured
using TextTable = std::vector<std::vector<std::string>>;

// One way to do the job.
struct Entrant {
  std::string name;
  std::optional<size_t> rival = {};  // for a way that uses the GPU, the entrant that it has to beat
  std::vector<Microseconds> times = {};
};

struct Race {
  std::string job;
  std::vector<size_t> sizes;
  std::vector<Entrant> entrants;
  bool is_estimated = false;  // the times of the entrants that use the GPU are

  // Adds a size, with a time for each entrant.
  void record(size_t size, const std::vector<Microseconds>& times);

  // The least size from which `entrant` beats its rival at every size measured.
  std::optional<size_t> break_even(const Entrant& entrant) const;

  // Both leave out entrants that have no times.
  TextTable table() const;
  std::string json() const;
};

std::string microseconds_text(Microseconds time);
