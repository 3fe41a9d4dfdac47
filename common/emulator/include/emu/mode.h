// A program is compiled either with hooks, or with EMU_FAST for the fast mode. Each mode has its
// own version of what is marked EMU_BY_MODE, so one executable can hold kernels of both.
#pragma once

#ifdef EMU_FAST
#define EMU_BY_MODE __attribute__((abi_tag("fast")))
#define EMU_PER_CORE __thread
#else
#define EMU_BY_MODE
#define EMU_PER_CORE
#endif
