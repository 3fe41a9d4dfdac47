// Explains why a launch cannot finish, and ends it.
#pragma once

#include "emulator/runtime/thread.hpp"

namespace emu {

// No thread of the block can run, because some wait at a warp operation for lanes that never come.
[[noreturn]] void report_stuck_warp(const Block& block);

// The launch has run for long without getting anywhere.
[[noreturn]] void report_endless(const Thread& thread);

}  // namespace emu
