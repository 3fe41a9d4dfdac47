// From what was handed in to one file for each student and step.
#pragma once

#include "commands/grade/own_headers.hpp"

namespace course::grading {

struct Unplaced {
  std::string path;
  std::string reason;
};

struct Student {
  std::string name;    // unique in the class
  std::string folder;  // the name made safe for a file, and unique too
  std::string id = {};
  bool late = false;
  std::map<std::string, Upload> files = {};     // by the step's id
  std::map<std::string, Sources> sources = {};  // likewise: that file and what it includes
  std::vector<Unplaced> unplaced = {};
};

struct Submissions {
  std::vector<Student> students;
  std::vector<Unplaced> unplaced;  // what belongs to no student
};

// `steps` are those that are graded.
Submissions sort_class(const sys::Path& folder_or_zip, const Catalog& catalog,
                       const std::vector<ChosenStep>& steps);

// For a folder that is known to be one student's.
Student sort_student(const sys::Path& folder, const Catalog& catalog,
                     const std::vector<ChosenStep>& steps);

}  // namespace course::grading
