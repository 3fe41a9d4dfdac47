#pragma once

#include <map>

#include "course/context.hpp"

namespace course {

// The SVG files that a chapter's figures.json asks for, by name. Each of its entries has:
//   name, caption
//   step, size, seed, case, block   what to run, as for `course trace`
//   launch, first_thread, threads   whose doings to draw; launches count from 1
//   lines   for a piece of each source line to draw, the words to show in its place
//   skip, most   how many of the resulting pictures to leave out, and then to keep
std::map<std::string, std::string> algorithm_figures(const Context& context,
                                                     const ChapterInfo& chapter);

// Such as "01_speed.svg".
std::string figure_name(const std::string& chapter_name, const std::string& name);

}  // namespace course
