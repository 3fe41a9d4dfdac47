// The files of a learner's folder: a copy of the course, cut down to what one class needs.
#pragma once

#include <map>

#include "course/context.hpp"

namespace course {

// Contents by path, relative to the folder.
using Handout = std::map<sys::Path, std::string>;

Handout make_handout(const Context& context, const std::vector<const ChapterInfo*>& chapters,
                     bool with_solutions);

}  // namespace course
