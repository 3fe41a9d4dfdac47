// What a student is told, in plain text. The feedback page and Gradescope use the same words.
#pragma once

#include "commands/grade/marks/marks.hpp"

namespace course::grading {

// On a student's total or on one step: a penalty, the instructor's word, or a review to come.
std::vector<std::string> remarks_on(const nlohmann::json& marked);

// "Not checked: ...\n" for an element of "steps", or nothing if all was checked.
std::string unchecked_line(const nlohmann::json& result);

std::string group_title(const nlohmann::json& group);

// Empty if the step's own message says it already.
std::string own_message(const nlohmann::json& group, const nlohmann::json& result);

// It begins with a line that holds only the status.
std::string step_text(const nlohmann::json& result);

// A line for each file that was not graded.
std::string unplaced_text(const nlohmann::json& student);

std::string feedback_text(const nlohmann::json& grades, const nlohmann::json& student);

// In feedback.zip. A group in Moodle has a place for each member.
std::vector<std::string> feedback_places(const nlohmann::json& student, const Paperwork& papers);

}  // namespace course::grading
