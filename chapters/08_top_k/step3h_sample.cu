// Step 3h: a sample.
// About k / stretch of the k winners are in a sample that holds one value of each stretch. An entry
// somewhat further down the sample is almost surely no winner, so it is a safe guess of the cut.
#include <cmath>

#include "entry.cuh"
#include "parts.hpp"

// The array is divided into stretches of `stretch` values. Returns one entry of stretch `number`.
// Its place in the stretch varies, so that a pattern in the data cannot fool the whole sample.
__device__ Entry sampled_entry(const float* values, unsigned stretch, unsigned number) {
  // TODO: pick a place in the stretch that depends on its number.
  return no_entry;
}

// The sample holds one value in `stretch`. Returns a rank in it, from 1 for its largest entry,
// whose entry is very seldom one of the array's k largest.
unsigned safe_rank(unsigned k, unsigned stretch) {
  // TODO: add a margin to the number of winners that the sample is expected to hold.
  return 0;
}

// The rest is given. It tests your functions.

__global__ void fill_sample(const float* values, unsigned stretch, Entry* sample) {
  sample[threadIdx.x] = sampled_entry(values, stretch, threadIdx.x);
}

void draw_sample(const float* values, unsigned stretch, Entry* sample) {
  fill_sample<<<1, small_sample_size>>>(values, stretch, sample);
}

__global__ void report_rank(unsigned rank, unsigned* reported) { *reported = rank; }

void rank_for_guess(unsigned k, unsigned stretch, unsigned* rank) {
  report_rank<<<1, 1>>>(safe_rank(k, stretch), rank);
}
