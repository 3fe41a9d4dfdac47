// Downloads for the tests, and marks for them without any compiling.
#pragma once

#include "commands/grade/marks/marks.hpp"
#include "commands/grade/student_report.hpp"
#include "support/course.hpp"

namespace course::test {

using Files = std::map<sys::Path, std::string>;

std::string zipped(const Files& files);

// A file that defines the host function of step 1.2, and whose tokens differ with `word`.
std::string tree_file(const std::string& word = "passed");

// For steps 1.1 and 1.2.
grading::Submissions sorted_class(const Files& files);

// What grades.json holds after judging step 1.2, which is worth 10 points and takes 20% for late
// work. A file's verdict is the status that it names as its `word`.
nlohmann::json judged_class(const Files& files);

// The contents of the files, where they are not empty.
grading::Paperwork papers_of(const std::string& roster, const std::string& overrides = "",
                             const std::string& assignment = "");

}  // namespace course::test
