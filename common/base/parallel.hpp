#pragma once

#include <cstddef>
#include <functional>

namespace sys {

// Calls work(index) for each index below `count`, on up to `jobs` threads (0: one per core), and
// done(index) in order of index as soon as it can. The first exception is thrown again here.
void in_parallel(size_t count, size_t jobs, const std::function<void(size_t)>& work,
                 const std::function<void(size_t)>& done = {});

}  // namespace sys
