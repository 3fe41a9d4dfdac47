// What an instructor and the students get to read. All of it is made from grades.json.
#pragma once

#include <nlohmann/json.hpp>

#include "base/files.hpp"

namespace course::grading {

std::string grades_csv(const nlohmann::json& grades);
std::string class_page(const nlohmann::json& grades, const std::string& style);

// "Not checked: ...\n" for an element of "steps", or nothing if all was checked.
std::string unchecked_line(const nlohmann::json& result);

// Gradescope's results.json.
nlohmann::json gradescope_results(const nlohmann::json& student);

// It holds neither the seed nor anything about another student.
std::string feedback_page(const nlohmann::json& grades, const nlohmann::json& student,
                          const std::string& style);

}  // namespace course::grading
