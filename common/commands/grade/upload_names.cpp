#include "commands/grade/upload_names.hpp"

#include <regex>
#include <set>

#include "base/text.hpp"

namespace course::grading {

std::optional<PlatformName> platform_name(const std::string& name) {
  static const std::regex moodle(R"((.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*))");
  static const std::regex canvas(R"((.+?)(_LATE|_late)?_(\d+)_(\d{1,18})_(.+\..+))");
  std::smatch parts;
  if (std::regex_match(name, parts, moodle)) {
    return PlatformName{.student = parts[1], .id = parts[2], .file = parts[3]};
  }
  if (std::regex_match(name, parts, canvas)) {
    return PlatformName{parts[1], parts[3], parts[2].matched, std::stoull(parts[4]), parts[5]};
  }
  return std::nullopt;
}

SourceName source_name(const std::string& name) {
  static const std::regex numbered(R"((.+?)(?:-(\d{1,9})| ?\((\d{1,9})\))+\.cu)");
  const std::optional<PlatformName> platform = platform_name(name);
  const std::string file = sys::lower_case(platform ? platform->file : name);
  std::smatch parts;
  if (!std::regex_match(file, parts, numbered)) return {file};
  return {parts.str(1) + ".cu", std::stoull(parts[parts[2].matched ? 2 : 3])};
}

bool is_course_folder(const std::string& name) {
  static const std::set<std::string> names = {".git", "chapters", "solutions", "workspace"};
  return names.contains(name);
}

}  // namespace course::grading
