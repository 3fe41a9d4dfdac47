#pragma once

#include "commands/trace/capture.hpp"

namespace course {

// One HTML file that needs no other, and has no script. `warp` draws only that one of each block.
std::string trace_page(const Capture& capture, std::optional<uint64_t> warp);

}  // namespace course
