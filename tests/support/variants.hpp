// tests/CHAPTER/variants.json holds other versions of each step, as edits of the solution.
#pragma once

#include "support/course.hpp"

namespace course::test {

nlohmann::json variants_of(const ChosenStep& chosen);

// The solution, the skeleton, another step's solution or a file of its own, with the variant's
// edits.
std::string source_of(const ChosenStep& chosen, const nlohmann::json& variant);

}  // namespace course::test
