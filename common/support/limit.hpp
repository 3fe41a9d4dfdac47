// No step teaches this: it is how a step tells the checks that it refuses an input.
#pragma once

#include <cstddef>

// Thrown by a step whose input is beyond the limit that the step states.
struct LimitExceeded {
  const char* what;  // such as "keys"
  size_t given;
  size_t limit;
};

inline void refuse_above(size_t limit, size_t given, const char* what) {
  if (given > limit) throw LimitExceeded{what, given, limit};
}
