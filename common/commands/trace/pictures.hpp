// The pictures of a trace. Data flow from left to right: cells read, lanes, cells written.
#pragma once

#include "commands/trace/svg.hpp"
#include "commands/trace/timeline.hpp"

namespace course {

// Without its indentation. Empty if the file or the line is not there.
std::string source_text(const emu::Location& place);

// What `count` threads from `first` on do in a moment, under its source line or a description.
Drawing draw_moment(const recording::Launch& launch, const Moment& moment, unsigned first,
                    unsigned count, const std::string& description = "");

Drawing draw_barrier(int height);

// A strip with a mark for each thread of the block that works.
Drawing draw_activity(const std::vector<bool>& working);

// Two threads, their source lines, and the cell that they meet at.
Drawing draw_race(const recording::Launch& launch, const recording::Race& race);

}  // namespace course
