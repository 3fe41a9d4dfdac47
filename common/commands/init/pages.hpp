// The pages and figures of a learner's folder.
#pragma once

#include "commands/init/handout.hpp"

namespace course {

std::string front_page(const std::vector<const ChapterInfo*>& chapters, bool with_solutions);

// A step's last hint is nearly its answer. One that is the only hint stays.
std::string without_last_hints(std::string lesson);

// The text of `page`, with each link to a file that the handout lacks turned into plain words.
std::string without_dead_links(const sys::Path& page, const Handout& handout);

}  // namespace course
