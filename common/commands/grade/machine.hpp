// How many files this machine can judge at once.
#pragma once

#include <cstdint>

#include "base/files.hpp"

namespace course::grading {

// What is free, within the limits of the control groups that a container or a cluster has set.
// /proc and /sys are looked for in `root`.
uint64_t available_memory_mib(const sys::Path& root = "/");

// One for each core, as far as all of them could use `limit_mib` at the same time. At least one.
size_t jobs_that_fit(size_t cores, uint64_t available_mib, uint64_t limit_mib);

// Those that this process may run on.
size_t usable_cores();

}  // namespace course::grading
