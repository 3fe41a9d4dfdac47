// No step teaches this: only the calls of CUB in the benchmarks use it.
#pragma once

#include "support/scratch.hpp"

// A CUB algorithm is called twice: first to ask how much temporary storage it needs, then to run.
template <typename Algorithm>
void with_storage(Scratch scratch, Algorithm algorithm) {
  size_t bytes = 0;
  algorithm(nullptr, bytes);
  algorithm(scratch.take<char>(bytes), bytes);
}
