// Small changes to the solutions, of the kinds that people get wrong.
#pragma once

#include "course/checker.hpp"
#include "support/course.hpp"

namespace course::test {

struct Mutant {
  ChosenStep chosen;
  std::string kind;  // such as "bound"
  std::string name;  // the kind and the changed line, which is how equivalent.json knows it
  std::string source;
};

// One for each place in `source` where a kind of change fits.
std::vector<Mutant> mutants_of(const ChosenStep& chosen, const std::string& source);

// Those of every solution.
std::vector<Mutant> all_mutants();

// Why the mutant is as right as the solution, or "" if equivalent.json does not list it.
std::string recorded_reason(const Mutant& mutant);
nlohmann::json recorded_reasons();

Verdict judge(const Mutant& mutant, const CheckSettings& settings);

}  // namespace course::test
