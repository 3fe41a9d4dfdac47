// Finds a step's answer in other text.
#pragma once

#include <set>
#include <sstream>

#include "support/course.hpp"

namespace course::test {

// The lines of a solution that its skeleton lacks, but for short ones that any program might have.
inline std::set<std::string> answer_lines(const ChosenStep& chosen) {
  const std::string skeleton = sys::read_file(chosen.chapter->skeleton(*chosen.step));
  std::istringstream solution(sys::read_file(context().solutions() / chosen.step->file));
  std::set<std::string> lines;
  for (std::string line; std::getline(solution >> std::ws, line);) {
    line = line.substr(0, line.find("//"));
    line.erase(line.find_last_not_of(' ') + 1);
    if (line.size() > 20 && !line.starts_with('#') && !contains(skeleton, line)) lines.insert(line);
  }
  return lines;
}

inline size_t lines_shown(const std::set<std::string>& answer, const std::string& text) {
  return std::ranges::count_if(answer, [&](auto& line) { return contains(text, line); });
}

inline bool gives_away(const std::set<std::string>& answer, const std::string& text) {
  const size_t shown = lines_shown(answer, text);
  return shown >= 2 && 2 * shown >= answer.size();
}

}  // namespace course::test
