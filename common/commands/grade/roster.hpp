// Whose files are whose.
#pragma once

#include "commands/grade/archive.hpp"

namespace course::grading {

struct Owner {
  std::string name;
  std::string id = {};  // Canvas's or Moodle's
  bool late = false;
  sys::Path place = {};  // tells apart two who have the same name
  std::vector<const Upload*> uploads = {};
};

struct Roster {
  std::vector<Owner> owners;
  std::vector<const Upload*> strays;
};

struct CourseNames {
  std::vector<std::string> chapters;
  std::vector<std::string> step_files;

  bool is_step_file(const std::string& name) const;
};

Roster find_owners(const std::vector<Upload>& uploads, const CourseNames& course);

}  // namespace course::grading
