#pragma once

#include "harness/problem.hpp"
#include "harness/projection.hpp"
#include "race.hpp"

// What the host would wait for the job on the chosen card, by the solution or else the library.
Microseconds estimated_time(const course::Projections& recorded, const std::string& job,
                            const course::Problem& problem, course::Timing timing);
