// Runs the threads of one block, each on a stack of its own, warp by warp.
#pragma once

#include "emulator/runtime/thread.hpp"

namespace emu {

constexpr int steps_per_turn = 4096;  // basic blocks

// How many more basic blocks their hook may pass over. Only counting needs to see every one.
inline constinit thread_local int unhooked_steps = 0;

void start_block(Block& block, uint32_t number, uint3 position);

// From the host: runs the block until it has finished, or other blocks should get a turn.
void run_block(Block& block);

// From a thread: back to the host's loop over blocks. Returns when the block is run again.
void leave_block();

// The running thread waits, and this returns once its lane is ready and its turn has come.
void wait_until_ready(Thread& thread);

// The running thread could go on, but lets all others go first.
void yield(Thread& thread);

// The running thread has used up its turn.
void preempt(Thread& thread);

// The running thread has read an address again and found nothing new.
void stall(Thread& thread);

// Where the shuffled order may let another block get ahead.
void offer_overtaking();

// An atomic load and then an atomic store of the same word are no race, and yet another thread's
// update in between is lost. The shuffled order makes that happen.
void let_others_update_first(Thread& thread, uintptr_t address);

}  // namespace emu
