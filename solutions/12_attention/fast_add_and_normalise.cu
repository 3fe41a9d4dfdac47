// Adds an update to a matrix, and divides each row of the sum by its root mean square.
// The sums stay in registers, so both matrices are read once and nothing else is stored.
#include "exercises.hpp"
#include "slice.cuh"
#include "support/operators.cuh"

constexpr float epsilon = 1e-6f;

using Team = TeamOf<256, 16>;  // it holds the longest row

__global__ void __launch_bounds__(Team::block_size)
    update_row(const float* matrix, const float* update, unsigned columns, float* normalised) {
  const size_t first = size_t{blockIdx.x} * columns;
  Slice<Team> sums;
  Slice<Team> changes;
  sums.load(matrix + first, columns, 0, 0);
  changes.load(update + first, columns, 0, 0);

  float squares = 0;
#pragma unroll
  for (unsigned item = 0; item < Team::items; ++item) {
    sums.items[item] += changes.items[item];
    squares += sums.items[item] * sums.items[item];
  }
  const float factor = rsqrtf(team_reduce<Team::threads>(squares, Sum{}) / columns + epsilon);
  sums.store(normalised + first, columns, [&](float sum, size_t) { return sum * factor; });
}

void add_and_normalise(const float* matrix, const float* update, size_t rows, size_t columns,
                       float* normalised, Scratch) {
  if (rows * columns == 0) return;
  update_row<<<rows, Team::block_size>>>(matrix, update, columns, normalised);
}
