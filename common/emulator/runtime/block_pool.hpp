// Blocks are reused: their threads and their shadows are costly to set up.
#pragma once

#include <memory>

#include "emulator/runtime/thread.hpp"

namespace emu {

std::unique_ptr<Block> take_block(dim3 shape);
void return_block(std::unique_ptr<Block> block);

const Stacks& stacks();

// Puts what the block's threads have on their stacks in place.
void claim_stacks(Block& block);

// For a launch that begins, or goes on after another has had a turn.
void resize_dynamic_shared_memory(size_t bytes);

// Puts the block's own bytes of a shared variable in place, poisoned on first use.
SharedCopy& claim_shared(Block& block, Allocation& variable);

inline SharedCopy& shared_copy(Block& block, Allocation& variable) {
  return variable.holder == &block ? *block.shared[variable.shared_index]
                                   : claim_shared(block, variable);
}

// The dynamic shared memory, and the variables that the block has used so far.
size_t shared_bytes_of(const Block& block);

}  // namespace emu
