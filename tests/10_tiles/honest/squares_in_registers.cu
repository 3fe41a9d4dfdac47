// Step 10.3 with no shared memory: each thread turns a square of 4 x 4 cells in its registers.
#include <cstdint>

#include "steps.hpp"
#include "tiles.cuh"

__global__ void turn_squares(const float* in, size_t rows, size_t columns, float* out) {
  const Tile tile = tile_at(blockIdx.x, rows, columns, 32, 32);
  const unsigned y = threadIdx.x / 8 * 4;
  const unsigned x = threadIdx.x % 8 * 4;
  if (y >= tile.height || x >= tile.width) return;
  const size_t row = tile.first_row + y;
  const size_t column = tile.first_column + x;
  const auto load = [&](unsigned down) {
    return *reinterpret_cast<const float4*>(in + (row + down) * columns + column);
  };
  const auto store = [&](unsigned across, float4 four) {
    *reinterpret_cast<float4*>(out + (column + across) * rows + row) = four;
  };
  const float4 a = load(0), b = load(1), c = load(2), d = load(3);
  store(0, {a.x, b.x, c.x, d.x});
  store(1, {a.y, b.y, c.y, d.y});
  store(2, {a.z, b.z, c.z, d.z});
  store(3, {a.w, b.w, c.w, d.w});
}

__global__ void move_singly(const float* in, size_t rows, size_t columns, float* out) {
  const size_t cell = blockIdx.x * size_t{256} + threadIdx.x;
  if (cell < rows * columns) out[cell] = in[cell % rows * columns + cell / rows];
}

void transpose_wide(const float* matrix, size_t rows, size_t columns, float* transposed) {
  if (rows == 0 || columns == 0) return;
  const uintptr_t addresses = uintptr_t(matrix) | uintptr_t(transposed);
  if (addresses % 16 == 0 && (rows | columns) % 4 == 0) {
    turn_squares<<<tile_count(rows, columns, 32, 32), 64>>>(matrix, rows, columns, transposed);
  } else {
    move_singly<<<ceil_div(rows * columns, 256), 256>>>(matrix, rows, columns, transposed);
  }
}
