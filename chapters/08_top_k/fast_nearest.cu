// The four nearest neighbours of each row.
// This version is right, but slow. Bring it under the budget in any way you like.
#include "exercises.hpp"
#include "support/grid.cuh"

using Key = unsigned long long;

constexpr unsigned block_size = 128;
constexpr Key farthest = ~Key{0};  // above every column's key

// The nearer column has the smaller key, and the lower half of a key is its column.
__device__ Key key_of(unsigned distance, unsigned column) { return Key{distance} << 32 | column; }

__global__ void find_nearest(const unsigned* distances, unsigned rows, unsigned columns,
                             unsigned* nearest) {
  const size_t row = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (row >= rows) return;

  Key least_allowed = 0;
  for (unsigned place = 0; place < neighbour_count; ++place) {
    Key winner = farthest;
    for (unsigned column = 0; column < columns; ++column) {
      const Key key = key_of(distances[row * columns + column], column);
      if (key >= least_allowed && key < winner) winner = key;
    }
    nearest[row * neighbour_count + place] = static_cast<unsigned>(winner);
    least_allowed = winner + 1;
  }
}

void nearest_four(const unsigned* distances, unsigned rows, unsigned columns, unsigned* nearest) {
  if (rows == 0) return;
  const size_t blocks = ceil_div(rows, block_size);
  find_nearest<<<blocks, block_size>>>(distances, rows, columns, nearest);
}
