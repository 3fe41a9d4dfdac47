// A step's file with nothing in it but the signatures of its host functions.
#pragma once

#include "course/catalog.hpp"

namespace course {

// Empty if the step's header does not spell out their declarations.
std::string blank_of(const ChosenStep& chosen);

// Of the step's host functions, without their semicolons. Empty if the header lacks one.
std::vector<std::string> declarations_of(const ChosenStep& chosen);

}  // namespace course
