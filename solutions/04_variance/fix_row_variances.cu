// The variance of each row of a matrix, in one pass, with a warp for each row.
// Each lane summarises every 32nd value of the row, and shuffles then bring the summaries together.
#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned rows_per_block = block_size / warp_size;

struct Summary {
  double size;
  double centre;  // the mean
  double spread;  // the sum of the squared deviations from the centre
};

__device__ Summary summarise_lane(const double* row, size_t columns, unsigned lane) {
  if (lane >= columns) return {};  // this lane has no value, but must still take part in shuffles
  const double first = row[lane];
  double size = 0;
  double offsets = 0;
  double squared_offsets = 0;
  for (size_t column = lane; column < columns; column += warp_size) {
    const double offset = row[column] - first;
    size += 1;
    offsets += offset;
    squared_offsets += offset * offset;
  }
  // Measured from the row's first value, a centre keeps the digits that the gaps will need.
  const double centre = (first - row[0]) + offsets / size;
  return {size, centre, squared_offsets - offsets * offsets / size};
}

// Makes `own` the summary of both.
__device__ void absorb(Summary& own, Summary other) {
  if (other.size == 0) return;
  const double gap = other.centre - own.centre;
  const double weight = other.size / (own.size + other.size);
  own.centre += gap * weight;
  own.spread += other.spread + gap * gap * own.size * weight;
  own.size += other.size;  // last, because the line above needs the size before the merge
}

__device__ Summary from_lane_above(Summary own, unsigned distance) {
  return {__shfl_down_sync(all_lanes, own.size, distance),
          __shfl_down_sync(all_lanes, own.centre, distance),
          __shfl_down_sync(all_lanes, own.spread, distance)};
}

__global__ void variance_of_each_row(const double* matrix, size_t rows, size_t columns,
                                     double* variances) {
  const size_t row = size_t{blockIdx.x} * rows_per_block + threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (row >= rows) return;  // the whole warp leaves, so no shuffle misses a lane

  Summary own = summarise_lane(matrix + row * columns, columns, lane);
  for (unsigned distance = warp_size / 2; distance > 0; distance /= 2) {
    absorb(own, from_lane_above(own, distance));
  }
  if (lane == 0) variances[row] = own.spread / own.size;
}

void row_variances(const double* matrix, size_t rows, size_t columns, double* variances) {
  if (rows == 0) return;
  variance_of_each_row<<<ceil_div(rows, rows_per_block), block_size>>>(matrix, rows, columns,
                                                                       variances);
}
