// A warp for each row. All lanes hold the same list, and few keys are small enough to enter it.
#include "exercises.hpp"
#include "support/grid.cuh"

using Key = unsigned long long;

__global__ void search_row(const unsigned* table, unsigned width, unsigned* answers) {
  const size_t row = blockIdx.x;
  Key list[neighbour_count] = {~0ULL, ~0ULL, ~0ULL, ~0ULL};
  for (unsigned first = 0; first < width; first += warp_size) {
    const unsigned at = first + threadIdx.x;
    const Key own = at < width ? Key{table[row * width + at]} << 32 | at : ~0ULL;
    unsigned entering = __ballot_sync(all_lanes, own < list[neighbour_count - 1]);
    for (; entering != 0; entering &= entering - 1) {
      Key carried = __shfl_sync(all_lanes, own, __ffs(entering) - 1);
      for (Key& listed : list) {
        const Key smaller = min(listed, carried);
        carried = max(listed, carried);
        listed = smaller;
      }
    }
  }
  if (threadIdx.x >= neighbour_count) return;
  answers[row * neighbour_count + threadIdx.x] = static_cast<unsigned>(list[threadIdx.x]);
}

void nearest_four(const unsigned* distances, unsigned rows, unsigned columns, unsigned* nearest) {
  if (rows > 0) search_row<<<rows, warp_size>>>(distances, columns, nearest);
}
