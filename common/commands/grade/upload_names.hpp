// What the name of a file or folder says, in the ways that Canvas, Moodle and browsers write them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace course::grading {

inline const std::string canvas = "Canvas";
inline const std::string moodle = "Moodle";

// Canvas: [name_][LATE_]id_attachment_file, where the id is a number or anon_XXXXX, and a text
// entry or a link has text.html or link.html after the id.
// Moodle: Full Name_id_assignsubmission_plugin[_file].
struct PlatformName {
  std::string platform;
  std::string student;
  std::string id;
  bool late = false;
  uint64_t attachment = 0;  // grows with each upload; 0 in Moodle, and for a text entry
  std::string file = {};    // as the student named it; empty for Moodle's folders
};

// Those of `names` that a platform wrote. They are read together, since one alone can be ambiguous:
// lab_3_203_9205_a.cu is a.cu of the group lab_3, or 9205_a.cu of the student lab.
std::map<std::string, PlatformName> platform_names(const std::set<std::string>& names);

// The place in a zip from which the platform's bulk upload gives a file to this student.
std::string feedback_place(const PlatformName& owner);

struct SourceName {
  std::string file;   // in lower case
  uint64_t copy = 0;  // the 2 of "step1_sort-2.cu" or "step1_sort (2).cu"
};

// Without the number of a resubmission.
SourceName source_name(const std::string& name);

// 0 if `name` is `original`, apart from its case, and the number of the copy if it is a
// resubmission of it.
std::optional<uint64_t> copy_number(const std::string& name, const std::string& original);

// Whether the course has folders of this name, so that it cannot be a student's.
bool is_course_folder(const std::string& name);

}  // namespace course::grading
