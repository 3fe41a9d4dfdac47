#pragma once

#include "emulator/runtime/run_log.hpp"
#include "emulator/runtime/thread.hpp"

namespace emu {

// Replays the lanes' logs in step, as a warp executes them, and adds up what that costs.
// Lanes of `unfinished` will log more before they next meet the others, so the replay stops where
// one of their logs ends, and keeps the rest.
void count_warp(Warp& warp, unsigned unfinished, SiteCounts& counts);

}  // namespace emu
