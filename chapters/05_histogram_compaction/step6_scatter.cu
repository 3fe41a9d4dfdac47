// Step 6: back from sparse to dense.
// Compaction had to work out where each element goes. Here every element carries its address, and
// no two share one, so there is no scan and no atomic.
#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;

__global__ void scatter_counts(const unsigned* kept_bins, const unsigned* kept_counts, size_t kept,
                               unsigned* counts) {
  // TODO: write this thread's count to its bin.
}

void scatter_to_dense(const unsigned* kept_bins, const unsigned* kept_counts, size_t kept,
                      size_t bins, unsigned* counts, Scratch) {
  // TODO: make all `bins` counts right, those of the empty bins too.
}
