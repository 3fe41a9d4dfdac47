// Step 4a: wide loads and stores, in a matrix of any shape and at any address.
// An input is read many times, so it pays to copy it once into rows that are aligned. An output is
// written once, so each store can look at its own address.
#include <cstdint>

#include "matrix.cuh"
#include "parts.hpp"
#include "support/alignment.cuh"

constexpr unsigned padding_block_size = 256;

// The cells that one instruction can move.
template <typename T>
struct alignas(vector_bytes) VectorOf {
  static constexpr unsigned length = vector_bytes / sizeof(T);
  T cells[length];
};

// A thread for each vector of `padded`, which has the same rows as `matrix`, but longer ones.
template <typename T>
__global__ void pad_rows(Matrix<const T> matrix, Matrix<T> padded) {
  const size_t first =
      (size_t{blockIdx.x} * padding_block_size + threadIdx.x) * VectorOf<T>::length;
  const unsigned row = first / padded.columns;
  const unsigned column = first % padded.columns;
  if (row >= padded.rows) return;
  VectorOf<T> vector;
#pragma unroll
  for (unsigned cell = 0; cell < vector.length; ++cell) {
    vector.cells[cell] = cell_or_zero(matrix, row, column + cell);
  }
  *reinterpret_cast<VectorOf<T>*>(padded.cells + first) = vector;
}

// The matrix itself, if each of its rows begins at a multiple of 16 bytes. Otherwise a copy in
// scratch memory, whose rows are filled up with zeros to a multiple of `RowBytes`.
template <typename T, unsigned RowBytes = vector_bytes>
Matrix<const T> with_aligned_rows(Matrix<const T> matrix, Scratch& scratch) {
  constexpr unsigned per_vector = VectorOf<T>::length;
  constexpr unsigned multiple = RowBytes / sizeof(T);
  const unsigned columns = ceil_div(matrix.columns, multiple) * multiple;
  const size_t cells = size_t{matrix.rows} * columns;
  const bool begins_aligned = reinterpret_cast<uintptr_t>(matrix.cells) % vector_bytes == 0;
  if (cells == 0) return {matrix.cells, matrix.rows, columns};
  if (begins_aligned && matrix.columns % per_vector == 0) return matrix;

  const Matrix<T> padded = {scratch.take<T>(cells), matrix.rows, columns};
  pad_rows<<<ceil_div(cells / per_vector, padding_block_size), padding_block_size>>>(matrix,
                                                                                     padded);
  return {padded.cells, padded.rows, padded.columns};
}

// Loads 16 bytes, as a Quad or a uint4, or gives zeros if they lie outside. The matrix has aligned
// rows, and the column is at a multiple of 16 bytes.
template <typename Vector, typename T>
__device__ Vector load_wide(Matrix<const T> matrix, unsigned row, unsigned column) {
  if (!contains(matrix, row, column)) return {};
  return *reinterpret_cast<const Vector*>(address_of(matrix, row, column));
}

// Stores those of the floats that lie inside the matrix, in one instruction where that is possible.
template <unsigned count>
__device__ void store_wide(Matrix<float> matrix, unsigned row, unsigned column,
                           Floats<count> floats) {
  float* first = address_of(matrix, row, column);
  const bool is_aligned = reinterpret_cast<uintptr_t>(first) % sizeof(floats) == 0;
  if (is_aligned && contains(matrix, row, column + count - 1)) {
    *reinterpret_cast<Floats<count>*>(first) = floats;
    return;
  }
#pragma unroll
  for (unsigned index = 0; index < count; ++index) {
    if (contains(matrix, row, column + index)) first[index] = floats.values[index];
  }
}

// The rest is given. It tests the pieces above, with a block for each row.

template <typename T>
__global__ void read_row(Matrix<const T> aligned, Matrix<T> padded) {
  constexpr unsigned per_vector = VectorOf<T>::length;
  for (unsigned column = threadIdx.x * per_vector; column < padded.columns;
       column += blockDim.x * per_vector) {
    *reinterpret_cast<uint4*>(address_of(padded, blockIdx.x, column)) =
        load_wide<uint4>(aligned, blockIdx.x, column);
  }
}

template <typename T>
void read_wide(const T* matrix, unsigned rows, unsigned columns, T* padded, Scratch scratch) {
  constexpr unsigned per_vector = VectorOf<T>::length;
  const unsigned padded_columns = ceil_div(columns, per_vector) * per_vector;
  const Matrix<const T> aligned = with_aligned_rows<T>({matrix, rows, columns}, scratch);
  read_row<T><<<rows + 1, warp_size>>>(aligned, {padded, rows + 1, padded_columns});
}

template void read_wide(const float*, unsigned, unsigned, float*, Scratch);
template void read_wide(const half*, unsigned, unsigned, half*, Scratch);

__global__ void write_row(Matrix<const float> padded, Matrix<float> matrix) {
  for (unsigned column = threadIdx.x * 4; column < padded.columns; column += blockDim.x * 4) {
    store_wide(matrix, blockIdx.x, column, load_wide<Quad>(padded, blockIdx.x, column));
  }
}

void write_wide(const float* padded, unsigned rows, unsigned columns, float* matrix) {
  const unsigned padded_columns = ceil_div(columns, 4) * 4;
  write_row<<<rows + 1, warp_size>>>({padded, rows, padded_columns}, {matrix, rows, columns});
}
