// The fast mode runs optimised kernels on all cores. It has no hooks, so it checks and counts
// nothing.
#pragma once

#include <emu/launch.h>

namespace emu {

// From a kernel that the host has called. True if that was only to learn the bound.
bool tell_launch_bound(unsigned most_threads);

// Runs a launch on a device that holds `resident_blocks` of its blocks at once, on up to `cores`
// cores (0: all). False if a thread trapped or wrote past a shared variable, or if the threads of a
// block wait for each other.
bool run_fast(const Configuration& configuration, const BoundKernel& kernel, size_t resident_blocks,
              unsigned cores);

// The hooked mode's place_variable, by a name that the fast mode can call too.
void* place_device_variable(Space space, const char* name, const VariableType& type,
                            const volatile void* initial);

}  // namespace emu
