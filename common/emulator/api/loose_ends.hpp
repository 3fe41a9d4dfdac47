// Suspicions that only the rest of the program can clear. end_of_program reports those that are
// left.
#pragma once

#include "emulator/runtime/memory.hpp"

namespace emu {

// The host has allocated an array, and stored its address at `holder`. `path` is CallStack's.
void note_allocation(const Allocation& array, uintptr_t holder, uint32_t path);

// How the program wrote the size of a copy or a memset, and what its compiler knew of the ends.
struct CopySize {
  SizeSpelling spelling = SizeSpelling::with_sizeof;
  size_t to_extent = SIZE_MAX;
  size_t from_extent = SIZE_MAX;
};

// One end of a copy or a memset covers these bytes of an array.
void note_copied(const Allocation& array, const Access& access, const char* name,
                 SizeSpelling spelling);

// cudaEventElapsedTime had no time to give for this event. With site 0, it has now given one.
void note_missing_time(const void* event, Site site);
void give_up_on_time(const void* event);

}  // namespace emu
