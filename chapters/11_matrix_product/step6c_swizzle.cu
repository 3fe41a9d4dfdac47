// Step 6c: a swizzled tile.
// ldmatrix reads 16 bytes from each of 8 rows, and in a plain tile they all lie in the same banks.
// Here each row keeps its chunks of 16 bytes in another order, so no padding is needed.
#include "matrix.cuh"
#include "parts.hpp"
#include "support/async_copy.cuh"
#include "support/tensor_core.cuh"

constexpr unsigned chunk = 8;  // halves in 16 bytes

// `columns` is a multiple of 64, so that each row begins in bank 0.
template <unsigned rows, unsigned columns>
struct alignas(128) SwizzledTile {
  half cells[rows][columns];
};

// Where a row keeps the chunk that begins at `column`. The order repeats every 8 rows.
__device__ unsigned swizzled(unsigned row, unsigned column) {
  // TODO
  return column;
}

// The block's `threads` threads start to copy the cells from `first` on, with zeros for those
// outside. The matrix has aligned rows. Neighbouring threads take neighbouring chunks.
template <unsigned threads, unsigned rows, unsigned columns>
__device__ void start_tile(SwizzledTile<rows, columns>& tile, Matrix<const half> matrix,
                           Corner first) {
  // TODO
}

// The address that this lane passes to load_squares, for the 16 x 16 cells from `row` and `column`
// on, which are multiples of 16. The squares come in the order of load_a and load_b.
template <unsigned rows, unsigned columns>
__device__ const half* row_for_lane(const SwizzledTile<rows, columns>& tile, unsigned row,
                                    unsigned column) {
  // TODO
  return tile.cells[0];
}

// The rest is given. It copies one tile, and writes out what ldmatrix finds there.

constexpr unsigned warps = 4;

template <unsigned width>
__global__ void copy_and_show(Matrix<const half> matrix, Corner first, unsigned* pairs) {
  __shared__ SwizzledTile<warps * 16, width> tile;
  start_tile<warps * warp_size>(tile, matrix, first);
  commit_copies();
  wait_for_copies<0>();
  __syncthreads();  // all of the tile has arrived
  const unsigned row = threadIdx.x / warp_size * 16;
  for (unsigned column = 0; column < width; column += 16) {
    const uint4 found = load_squares(row_for_lane(tile, row, column));
    unsigned* own = pairs + ((row + sum_row(0)) * width + column + sum_column(0)) / 2;
    own[0] = found.x;
    own[8 * width / 2] = found.y;
    own[8 / 2] = found.z;
    own[(8 * width + 8) / 2] = found.w;
  }
}

template <unsigned width>
void show_tile(const half* matrix, unsigned rows, unsigned columns, unsigned first_row,
               unsigned first_column, half* piece) {
  copy_and_show<width><<<1, warps * warp_size>>>({matrix, rows, columns}, {first_row, first_column},
                                                 reinterpret_cast<unsigned*>(piece));
}

template void show_tile<64>(const half*, unsigned, unsigned, unsigned, unsigned, half*);
template void show_tile<128>(const half*, unsigned, unsigned, unsigned, unsigned, half*);
