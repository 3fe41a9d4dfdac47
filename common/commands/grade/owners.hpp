// Whose files are whose.
#pragma once

#include "commands/grade/download.hpp"
#include "commands/grade/step_match.hpp"

namespace course::grading {

struct Owner {
  PlatformName name;     // for a plain folder or zip, only the student
  sys::Path place = {};  // tells apart two who have the same name
  std::vector<const Upload*> uploads = {};
};

struct Ownership {
  std::vector<Owner> owners;
  std::vector<const Upload*> strays;
};

Ownership find_owners(const Download& download, const StepMatcher& matcher);

}  // namespace course::grading
