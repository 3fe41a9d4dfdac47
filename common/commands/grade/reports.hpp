// What an instructor and the students get to read. All of it is made from grades.json.
#pragma once

#include <nlohmann/json.hpp>

#include "commands/grade/marks/marks.hpp"

namespace course::grading {

// marks/tables.cpp
std::string grades_csv(const nlohmann::json& grades);
std::string review_csv(const nlohmann::json& grades);
std::string upload_csv(const nlohmann::json& grades, const Gradebook& gradebook);

// marks/summary.cpp: what `grade` prints at its end.
std::string summary(const nlohmann::json& grades, const Paperwork& papers, const sys::Path& folder);

// pages.cpp. Feedback holds neither the seed nor anything about another student.
std::string escaped_html(const std::string& words);
std::string class_page(const nlohmann::json& grades, const std::string& style);
std::string feedback_page(const nlohmann::json& grades, const nlohmann::json& student,
                          const std::string& style);

}  // namespace course::grading
