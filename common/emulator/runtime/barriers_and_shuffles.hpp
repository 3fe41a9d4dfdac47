// The scheduler's side of barriers and warp operations; emu/primitives.h has the program's side.
#pragma once

#include "emulator/runtime/thread.hpp"

namespace emu {

// All live threads of the block have arrived.
void release_barrier(Block& block);

// No lane of the warp can run, so those at the earliest __activemask have all the company they
// will get.
void release_converged(Warp& warp);

// The thread has finished, and nobody waits for it any more.
void leave_barriers_and_shuffles(Thread& thread);

}  // namespace emu
