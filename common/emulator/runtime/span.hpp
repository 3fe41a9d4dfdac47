// The span of a launch: the number of steps in its longest chain of dependent work. Each thread
// carries the length of the longest chain that ends in it, and takes over a longer one from the
// threads that it waits for, at a barrier, at a warp operation or through memory.
#pragma once

#include "emulator/runtime/thread.hpp"

namespace emu {

// Chains are measured from the start of the program, so that what an earlier launch has left in
// memory is never longer than the chains of this one.
inline constinit uint64_t longest_span = 0;

// A thread's access, in `steps` instructions, to a word that carries the chain `carried`. The
// launch began at `first_span`.
inline void extend_span(Thread& thread, const Access& access, unsigned steps, uint64_t& carried,
                        uint64_t first_span) {
  if (!writes(access.kind)) thread.span = std::max(thread.span, carried);
  thread.span += steps;
  if (access.kind == AccessKind::write) {
    carried = thread.span;
  } else if (access.overwrites || access.kind == AccessKind::volatile_write) {
    // A flag may be set several times. On a GPU a reader can go on after the first, although here
    // it often finds the last.
    if (carried <= first_span) carried = thread.span;
  } else if (access.accumulates) {
    carried = std::max(carried, thread.span);
  }
}

}  // namespace emu
