// Step fast: the largest jump between two neighbouring samples.
// The answers are right. Bring the counts under the budget, in any way you like.
#include <cmath>

#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned piece_size = 512;

__global__ void jump_per_piece(const float* samples, size_t count, float* piece_jumps) {
  const size_t piece = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t first = piece * piece_size;
  if (first >= count) return;

  float largest = 0;  // no jump is negative
  for (size_t index = first; index < first + piece_size && index + 1 < count; ++index) {
    largest = fmaxf(largest, fabsf(samples[index + 1] - samples[index]));
  }
  piece_jumps[piece] = largest;
}

__global__ void jump_of_all(const float* piece_jumps, size_t pieces, float* jump) {
  float largest = 0;
  for (size_t piece = 0; piece < pieces; ++piece) largest = fmaxf(largest, piece_jumps[piece]);
  *jump = largest;
}

void largest_jump(const float* samples, size_t count, float* jump, Scratch scratch) {
  const size_t pieces = ceil_div(count, piece_size);
  float* piece_jumps = scratch.take<float>(pieces);
  if (pieces > 0) {
    jump_per_piece<<<ceil_div(pieces, block_size), block_size>>>(samples, count, piece_jumps);
  }
  jump_of_all<<<1, 1>>>(piece_jumps, pieces, jump);
}
