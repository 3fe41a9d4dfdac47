#include "commands/grade/upload_names.hpp"

#include <regex>
#include <set>

#include "base/files.hpp"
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

std::optional<uint64_t> copy_number(const std::string& name, const std::string& original) {
  static const std::regex numbers(R"((?:-(\d{1,9})| ?\((\d{1,9})\))*)");
  const sys::Path wanted = sys::lower_case(original);
  const std::string stem = wanted.stem();
  if (sys::lower_case(name).find(stem) == std::string::npos) return std::nullopt;
  const std::optional<PlatformName> platform = platform_name(name);
  const sys::Path file = sys::lower_case(platform ? platform->file : name);
  if (file.extension() != wanted.extension() || !file.stem().string().starts_with(stem)) {
    return std::nullopt;
  }
  const std::string rest = file.stem().string().substr(stem.size());
  std::smatch parts;
  if (!std::regex_match(rest, parts, numbers)) return std::nullopt;
  return rest.empty() ? 0 : std::stoull(parts[parts[1].matched ? 1 : 2]);
}

bool is_course_folder(const std::string& name) {
  static const std::set<std::string> names = {".git", "chapters", "solutions", "workspace"};
  return names.contains(name);
}

}  // namespace course::grading
