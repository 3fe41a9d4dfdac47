// A warp multiplies small matrices of halves on a tensor core. Needs compute capability 8.0.
// All 32 lanes must make each call together.
//
// Taught in step 11.6a: multiply_add, sum_row, sum_column, load_squares, load_squares_transposed,
// load_a, load_b.
#pragma once

#include <cuda_fp16.h>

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
__device__ inline void multiply_add(FragmentSums& sums, const FragmentA& a, const FragmentB& b) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums.values[0]), "+f"(sums.values[1]), "+f"(sums.values[2]), "+f"(sums.values[3])
      : "r"(a.pairs[0]), "r"(a.pairs[1]), "r"(a.pairs[2]), "r"(a.pairs[3]), "r"(b.pairs[0]),
        "r"(b.pairs[1]));
}

// Where this lane's values[index] lies among the 16 x 8 sums.
__device__ inline unsigned sum_row(unsigned index) {
  return threadIdx.x % warp_size / 4 + index / 2 * 8;
}
__device__ inline unsigned sum_column(unsigned index) { return threadIdx.x % 4 * 2 + index % 2; }

// Loads four squares from shared memory. Lane 8 * s + r passes the address of row r of square s,
// which is a multiple of 16 bytes. Every lane gets its pair of each square.
__device__ inline uint4 load_squares(const half* row) {
  const unsigned address = __cvta_generic_to_shared(row);
  uint4 pairs;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(pairs.x), "=r"(pairs.y), "=r"(pairs.z), "=r"(pairs.w)
               : "r"(address)
               : "memory");
  return pairs;
}

// The same, but each square is transposed on the way.
__device__ inline uint4 load_squares_transposed(const half* row) {
  const unsigned address = __cvta_generic_to_shared(row);
  uint4 pairs;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(pairs.x), "=r"(pairs.y), "=r"(pairs.z), "=r"(pairs.w)
               : "r"(address)
               : "memory");
  return pairs;
}

// These two load the 16 x 16 values that begin at `corner`, of a matrix that lies row by row in
// shared memory. Its rows begin `stride` values apart, each at a multiple of 16 bytes.
__device__ inline FragmentA load_a(const half* corner, unsigned stride) {
  const unsigned lane = threadIdx.x % warp_size;
  const uint4 pairs = load_squares(corner + lane % 16 * stride + lane / 16 * 8);
  return {{pairs.x, pairs.y, pairs.z, pairs.w}};
}

__device__ inline TwoFragmentsB load_b(const half* corner, unsigned stride) {
  const unsigned lane = threadIdx.x % warp_size;
  const uint4 pairs = load_squares_transposed(corner + lane % 16 * stride + lane / 16 * 8);
  return {{{pairs.x, pairs.y}}, {{pairs.z, pairs.w}}};
}
