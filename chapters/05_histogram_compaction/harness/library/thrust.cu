#include <thrust/execution_policy.h>
#include <thrust/scatter.h>

#include "steps.hpp"

void scatter_thrust(const unsigned* kept_bins, const unsigned* kept_counts, size_t kept,
                    size_t bins, unsigned* counts, Scratch) {
  cudaMemsetAsync(counts, 0, bins * sizeof(unsigned));
  thrust::scatter(thrust::device, kept_counts, kept_counts + kept, kept_bins, counts);
}
