// What the name of a file or folder says, in the ways that Canvas, Moodle and browsers write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace course::grading {

struct PlatformName {
  std::string student;
  std::string id;
  bool late = false;
  uint64_t attachment = 0;  // grows with each upload
  std::string file = {};    // as the student named it; empty for a folder
};

// Canvas: name[_LATE]_userid_attachmentid_file. Moodle: Full Name_id_assignsubmission_file[_file].
std::optional<PlatformName> platform_name(const std::string& name);

struct SourceName {
  std::string file;   // in lower case
  uint64_t copy = 0;  // the 2 of "step1_sort-2.cu" or "step1_sort (2).cu"
};

// Without the platform's prefix and the number of a resubmission.
SourceName source_name(const std::string& name);

// 0 if `name` is `original`, apart from its case and the platform's prefix, and the number of the
// copy if it is a resubmission of it.
std::optional<uint64_t> copy_number(const std::string& name, const std::string& original);

// Whether the course has folders of this name, so that it cannot be a student's.
bool is_course_folder(const std::string& name);

}  // namespace course::grading
