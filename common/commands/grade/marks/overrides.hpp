// An instructor's own marks and comments.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace course::grading {

struct Override {
  std::string place;    // "FILE:LINE"
  std::string student;  // a name or an id
  std::string step;     // a step's id, "late" for the penalty, or empty for the total
  std::optional<double> score;
  std::string comment;
};

struct Overrides {
  std::string contents;  // of the file
  std::vector<Override> list;
};

Overrides read_overrides(const std::string& file);

}  // namespace course::grading
