// Step fast: the maximum of each row.
// A row is too short to be worth a block. Here a team of eight lanes takes it: they read 32
// neighbouring bytes at a time, and need three shuffles and no barrier.
#include <cmath>

#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned team_size = 8;  // the fewest lanes whose floats fill a sector
constexpr unsigned teams_per_block = block_size / team_size;

// All 32 lanes must call it. The first lane of each team gets the team's result, which depends on
// no lane more than seven further on.
__device__ float max_of_team(float best) {
  for (unsigned reach = team_size / 2; reach > 0; reach /= 2) {
    best = fmaxf(best, __shfl_down_sync(all_lanes, best, reach));
  }
  return best;
}

__global__ void max_per_row(const float* matrix, size_t rows, unsigned columns, float* maxima) {
  const size_t row = size_t{blockIdx.x} * teams_per_block + threadIdx.x / team_size;
  const unsigned member = threadIdx.x % team_size;

  // A team without a row stays, since the shuffles need every lane.
  float best = -INFINITY;
  if (row < rows) {
    for (unsigned column = member; column < columns; column += team_size) {
      best = fmaxf(best, matrix[row * columns + column]);
    }
  }
  best = max_of_team(best);
  if (row < rows && member == 0) maxima[row] = best;
}

void row_maxima(const float* matrix, size_t rows, unsigned columns, float* maxima) {
  if (rows == 0) return;  // a launch of no blocks is an error
  max_per_row<<<ceil_div(rows, teams_per_block), block_size>>>(matrix, rows, columns, maxima);
}
