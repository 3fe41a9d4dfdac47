#pragma once

#include "commands/grade/own_headers.hpp"

namespace course::grading {

// "FILE:LINE: word" for the first thing that no step needs, and that could serve to get round the
// checks or the sandbox; or "". It only draws a reader's eye: the defences do not depend on it.
std::string attempt_in(const Sources& sources);

}  // namespace course::grading
