// From the scores of the steps to the marks that count.
#pragma once

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "commands/grade/marks/gradebook.hpp"
#include "commands/grade/marks/overrides.hpp"

namespace course::grading {

struct Paperwork {
  std::optional<Gradebook> gradebook;
  std::optional<Overrides> overrides;
};

// Completes grades.json with the overrides, the penalties, each student's total, entries in the
// gradebook and whether the mark is "held", and the "review". What an earlier call added is
// replaced. Throws if the papers do not fit the class.
nlohmann::json settle_marks(const nlohmann::json& judged, const Paperwork& papers);

// Of an element of "students".
PlatformName origin_of(const nlohmann::json& student);

}  // namespace course::grading
