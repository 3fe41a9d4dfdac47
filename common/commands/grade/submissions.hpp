// From what was handed in to one file for each student and step.
#pragma once

#include "commands/grade/own_headers.hpp"
#include "commands/grade/upload_names.hpp"

namespace course::grading {

struct Unplaced {
  std::string path;
  std::string reason;
  bool may_be_work = false;  // it could hold a step that seems to be missing
};

struct Student {
  std::string name;    // unique in the class
  std::string folder;  // the name made safe for a file, and unique too
  PlatformName origin = {};
  std::map<std::string, Upload> files = {};     // by the step's id
  std::map<std::string, Sources> sources = {};  // likewise: that file and what it includes
  // Likewise: the step's file or one of its headers, if that cannot be read.
  std::map<std::string, Unplaced> unreadable = {};
  // Likewise: another file that may be the one meant, where names do not settle it.
  std::map<std::string, std::string> rivals = {};
  std::vector<Unplaced> unplaced = {};  // many with the same reason are summed up in one
};

struct Submissions {
  std::vector<Student> students;
  std::vector<Unplaced> unplaced;  // what belongs to no student
};

// `steps` are those that are graded.
Submissions sort_class(const sys::Path& folder_or_zip, const Catalog& catalog,
                       const std::vector<ChosenStep>& steps);

enum class Zips : uint8_t { opened, ignored };

// For a folder that is known to be one student's.
Student sort_student(const sys::Path& folder, const Catalog& catalog,
                     const std::vector<ChosenStep>& steps, Zips zips = Zips::opened);

// The student's step files and headers, laid out like solutions/. Steps that came from different
// folders may have different headers of the same name. Such a step also gets a folder of its own.
Sources in_one_folder(const Student& student, const std::vector<ChosenStep>& steps);

}  // namespace course::grading
