// What bench.cpp measures, for the executable as well as the benchmark. Every time is by the host's
// clock, since that is what a caller waits.
#pragma once

#include "harness/chapter/field.hpp"
#include "harness/random.hpp"
#include "race.hpp"

// What a careless timing gets wrong: start-up, the first call, and not waiting. Needs a GPU, and
// must come before the races, which would make the first call a later one.
TextTable measure_timing_traps(course::Field& field, course::Random& random);

// Without a GPU, the times of the entrants that need one are estimates.
std::vector<Race> measure_races(course::Field& field, course::Random& random);

inline const std::string timing_traps_title = "start-up and careless timing, in microseconds";
inline std::string title_of(const Race& race) { return race.job + ", in microseconds"; }
