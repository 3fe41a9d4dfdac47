#include "commands/grade/upload_names.hpp"

#include <cmath>
#include <regex>

#include "base/files.hpp"
#include "base/text.hpp"

namespace course::grading {
namespace {

using Readings = std::vector<PlatformName>;

// Canvas takes each "_NUMBER_" out of a student's or a group's name, so the id is the first number
// after an underscore, unless the name ends in that number.
Readings readings_of(const std::string& name) {
  static const std::regex from_moodle(R"((.+?)(?:_(\d+))?_assignsubmission_[a-z0-9]+_?(.*))");
  static const std::string rest = R"(_(?:([1-9]\d{0,17})_(.+)|((?:text|link)\.html)))";
  static const std::regex anonymous("()(LATE_)?anon_([A-Za-z0-9]{5})" + rest);
  static const std::string id = R"((_LATE|_late)?_([1-9]\d*))";
  static const std::regex plain("(.*?)" + id + rest);
  static const std::regex numbered(R"((.*?_\d+))" + id + rest);
  if (std::ranges::count(name, '_') < 2) return {};
  std::smatch parts;
  if (std::regex_match(name, parts, from_moodle)) {
    return {{.platform = moodle, .student = parts[1], .id = parts[2], .file = parts[3]}};
  }
  const auto from_canvas = [&](const std::string& student) {
    const bool is_upload = parts[4].matched;
    return PlatformName{
        canvas,           student.empty() ? parts.str(3) : student, parts[3],
        parts[2].matched, is_upload ? std::stoull(parts[4]) : 0,    parts[is_upload ? 5 : 6]};
  };
  if (std::regex_match(name, parts, anonymous)) return {from_canvas("anon_" + parts.str(3))};
  if (!std::regex_match(name, parts, plain)) return {};
  Readings readings = {from_canvas(parts[1])};
  const std::string longer = readings[0].student + '_' + readings[0].id;
  if (!readings[0].late && std::regex_match(name, parts, numbered) && parts[1] == longer) {
    readings.push_back(from_canvas(longer));
  }
  return readings;
}

// What the rest of a download says about one reading of a name.
class Evidence {
 public:
  explicit Evidence(const std::map<std::string, Readings>& names) {
    for (const auto& [name, readings] : names) {
      for (const PlatformName& reading : readings) {
        if (has_extension(reading)) files_of(reading)[reading.attachment].insert(reading.file);
      }
      if (readings.size() == 1 && readings[0].attachment != 0) sure_ = readings[0].attachment;
    }
  }

  // An attachment is one file. Without an extension, it may be a folder of anyone's making, such as
  // CS_101_2025_class, so the student must be known from another file.
  bool allows(const PlatformName& reading) {
    if (reading.platform == moodle) return true;
    if (!has_extension(reading)) return !files_of(reading).empty();
    return reading.attachment == 0 || files_of(reading)[reading.attachment].size() == 1;
  }

  // The attachments of one assignment have numbers close to each other.
  bool prefers_longer_name(const PlatformName& shorter, const PlatformName& longer) {
    const size_t for_shorter = files_of(shorter).size();
    const size_t for_longer = files_of(longer).size();
    if (for_shorter != for_longer) return for_longer > for_shorter;
    if (longer.attachment == 0) return true;  // a text entry, unless the file is named text.html
    if (sure_ == 0) return shorter.id.size() <= 2 && longer.attachment > shorter.attachment;
    return distance(longer.attachment) < distance(shorter.attachment);
  }

 private:
  using Files = std::map<uint64_t, std::set<std::string>>;  // by attachment

  static bool has_extension(const PlatformName& reading) {
    return reading.file.find('.') != std::string::npos;
  }
  Files& files_of(const PlatformName& reading) { return files_[{reading.student, reading.id}]; }
  double distance(uint64_t attachment) const {
    return std::abs(std::log(static_cast<double>(attachment) / static_cast<double>(sure_)));
  }

  std::map<std::pair<std::string, std::string>, Files> files_;
  uint64_t sure_ = 0;  // the attachment of a name that has only one reading
};

}  // namespace

std::map<std::string, PlatformName> platform_names(const std::set<std::string>& names) {
  std::map<std::string, Readings> possible;
  for (const std::string& name : names) {
    if (Readings readings = readings_of(name); !readings.empty()) possible[name] = readings;
  }
  Evidence evidence(possible);
  std::map<std::string, PlatformName> chosen;
  for (auto& [name, readings] : possible) {
    std::erase_if(readings, [&](const PlatformName& each) { return !evidence.allows(each); });
    if (readings.empty()) continue;
    const bool longer =
        readings.size() == 2 && evidence.prefers_longer_name(readings[0], readings[1]);
    chosen[name] = readings[longer ? 1 : 0];
  }
  return chosen;
}

// Both platforms split the name at its underscores, and look for the id by its position. Canvas
// takes the first number, so the 3 of lab_3 must not stand alone.
std::string feedback_place(const PlatformName& owner) {
  static const std::regex lone_number(R"((^|_)(\d+)(?=_|$))");
  std::string student = owner.student;
  std::ranges::replace(student, '/', ' ');
  if (owner.platform == moodle) {
    std::ranges::replace(student, '_', ' ');
    return fmt::format("{}_{}_assignsubmission_file_/feedback.html", student, owner.id);
  }
  const std::string late = owner.late ? "LATE_" : "";
  const std::string prefix =
      student == "anon_" + owner.id
          ? late + student
          : fmt::format("{}_{}{}", std::regex_replace(student, lone_number, "$1no$2"), late,
                        owner.id);
  // Canvas shows the file under the attachment's name, such as step2_tree.cu, so it is plain text.
  return owner.attachment == 0 ? prefix + "_feedback.txt"
                               : fmt::format("{}_{}_feedback.txt", prefix, owner.attachment);
}

SourceName source_name(const std::string& name) {
  static const std::regex numbered(R"((.+?)(?:-(\d{1,9})| ?\((\d{1,9})\))+\.cu)");
  const std::string file = sys::lower_case(name);
  std::smatch parts;
  if (!std::regex_match(file, parts, numbered)) return {file};
  return {parts.str(1) + ".cu", std::stoull(parts[parts[2].matched ? 2 : 3])};
}

std::optional<uint64_t> copy_number(const std::string& name, const std::string& original) {
  static const std::regex numbers(R"((?:-(\d{1,9})| ?\((\d{1,9})\))*)");
  const sys::Path wanted = sys::lower_case(original);
  const std::string stem = wanted.stem();
  if (!sys::lower_case(name).starts_with(stem)) return std::nullopt;
  const sys::Path file = sys::lower_case(name);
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
