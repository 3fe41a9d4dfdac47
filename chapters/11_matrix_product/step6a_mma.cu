// Step 6a: the tensor cores' own instructions, mma.sync and ldmatrix.
// WMMA hides which lane holds which value. Here we know, so we can choose where the values lie in
// shared memory, and store the sums straight from the registers.
// All 32 lanes must make each call together.
#include "parts.hpp"
#include "support/grid.cuh"

// One instruction multiplies 16 x 16 values of A with 16 x 8 values of B.
constexpr unsigned mma_rows = 16;
constexpr unsigned mma_columns = 8;
constexpr unsigned mma_depth = 16;

// A fragment is one lane's share of a small matrix. The matrix is cut into squares of 8 x 8, and a
// lane holds two neighbours of each: in row lane / 4, from column lane % 4 * 2. For B, rows and
// columns change places. Two halves share a register, the first in its low bits.
struct FragmentA {
  unsigned pairs[4];  // of the squares at the top left, bottom left, top right and bottom right
};
struct FragmentB {
  unsigned pairs[2];  // top, bottom
};
struct FragmentSums {
  float values[4];  // two of the top square, then two of the bottom one
};

// 16 x 16 values of B, which take two instructions.
struct TwoFragmentsB {
  FragmentB left;
  FragmentB right;
};

// sums += a * b.
__device__ void multiply_add(FragmentSums& sums, const FragmentA& a, const FragmentB& b) {
  // TODO
}

// Where this lane's values[index] lies among the 16 x 8 sums.
__device__ unsigned sum_row(unsigned index) {
  // TODO
  return 0;
}
__device__ unsigned sum_column(unsigned index) {
  // TODO
  return 0;
}

// Loads four squares from shared memory. Lane 8 * s + r passes the address of row r of square s,
// which is a multiple of 16 bytes. Every lane gets its pair of each square.
__device__ uint4 load_squares(const half* row) {
  // TODO
  return {};
}

// The same, but each square is transposed on the way.
__device__ uint4 load_squares_transposed(const half* row) {
  // TODO
  return {};
}

// These two load the 16 x 16 values that begin at `corner`, of a matrix that lies row by row in
// shared memory. Its rows begin `stride` values apart, each at a multiple of 16 bytes.
__device__ FragmentA load_a(const half* corner, unsigned stride) {
  // TODO
  return {};
}

__device__ TwoFragmentsB load_b(const half* corner, unsigned stride) {
  // TODO
  return {};
}

// The rest is given. It tests the pieces above, each in one warp.

__global__ void load_both_ways(const uint4* squares, uint4* plain, uint4* transposed) {
  __shared__ uint4 rows[warp_size];
  rows[threadIdx.x] = squares[threadIdx.x];
  __syncwarp();  // every row is written before the warp reads it
  const half* row = reinterpret_cast<const half*>(&rows[threadIdx.x]);
  plain[threadIdx.x] = load_squares(row);
  transposed[threadIdx.x] = load_squares_transposed(row);
}

void show_squares(const half* squares, half* plain, half* transposed) {
  load_both_ways<<<1, warp_size>>>(reinterpret_cast<const uint4*>(squares),
                                   reinterpret_cast<uint4*>(plain),
                                   reinterpret_cast<uint4*>(transposed));
}

__device__ void write_sums(float* corner, unsigned stride, const FragmentSums& sums) {
  for (unsigned index = 0; index < 4; ++index) {
    corner[sum_row(index) * stride + sum_column(index)] = sums.values[index];
  }
}

__global__ void multiply_twice(const FragmentA* a, const FragmentB* b, float* c) {
  FragmentSums sums = {};
  multiply_add(sums, a[threadIdx.x], b[threadIdx.x]);
  multiply_add(sums, a[threadIdx.x], b[threadIdx.x]);
  write_sums(c, mma_columns, sums);
}

void multiply_fragments(const half* a, const half* b, float* c) {
  multiply_twice<<<1, warp_size>>>(reinterpret_cast<const FragmentA*>(a),
                                   reinterpret_cast<const FragmentB*>(b), c);
}

__global__ void load_and_multiply(const half* a, const half* b, float* c) {
  constexpr unsigned depth = 2 * mma_depth;
  constexpr unsigned columns = 2 * mma_columns;
  __shared__ __align__(16) half tile_a[mma_rows][depth + 8];
  __shared__ __align__(16) half tile_b[depth][columns + 8];
  for (unsigned cell = threadIdx.x; cell < mma_rows * depth; cell += warp_size) {
    tile_a[cell / depth][cell % depth] = a[cell];
    tile_b[cell / columns][cell % columns] = b[cell];
  }
  __syncwarp();  // the tiles are full before the warp reads them
  FragmentSums left = {};
  FragmentSums right = {};
  for (unsigned k = 0; k < depth; k += mma_depth) {
    const FragmentA from_a = load_a(&tile_a[0][k], depth + 8);
    const TwoFragmentsB from_b = load_b(&tile_b[k][0], columns + 8);
    multiply_add(left, from_a, from_b.left);
    multiply_add(right, from_a, from_b.right);
  }
  write_sums(c, columns, left);
  write_sums(c + mma_columns, columns, right);
}

void multiply_in_warp(const half* a, const half* b, float* c) {
  load_and_multiply<<<1, warp_size>>>(a, b, c);
}
