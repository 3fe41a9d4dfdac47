// Step own: the dot product and the cosine.
// The answer needs three sums. They travel through the layers as one struct, so each vector is read
// once, and the thread that gets the totals works out the cosine.
#include <cmath>

#include "exercises.hpp"
#include "support/last_block.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned pairs_per_thread = 8;  // at least, so that a block is worth its ticket

__device__ unsigned tickets_drawn = 0;

struct Sums {
  float products;
  float left_squares;
  float right_squares;
};

struct AddSums {
  __device__ Sums operator()(Sums one, Sums other) const {
    return {one.products + other.products, one.left_squares + other.left_squares,
            one.right_squares + other.right_squares};
  }
};

// The two vectors may have different heads, so this loop loads single floats.
__device__ Sums sums_of_share(const float* left, const float* right, size_t count) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * block_size;
  Sums sums = {0, 0, 0};
  for (size_t index = thread; index < count; index += threads) {
    const float x = left[index];
    const float y = right[index];
    sums = AddSums{}(sums, {x * y, x * x, y * y});
  }
  return sums;
}

// The roots come first, because the product of the two sums may overflow, or round to 0.
__device__ float cosine_of(Sums sums) {
  const float lengths = sqrtf(sums.left_squares) * sqrtf(sums.right_squares);
  return lengths == 0 ? 0 : sums.products / lengths;
}

__global__ void compare_vectors(const float* left, const float* right, size_t count,
                                Sums* block_sums, float* dot, float* cosine) {
  const Sums own = sums_of_share(left, right, count);
  grid_reduce(own, AddSums{}, Sums{0, 0, 0}, block_sums, &tickets_drawn, [&](Sums total) {
    *dot = total.products;
    *cosine = cosine_of(total);
  });
}

void dot_and_cosine(const float* left, const float* right, size_t count, float* dot, float* cosine,
                    Scratch scratch) {
  const unsigned most_blocks = resident_blocks(compare_vectors, block_size);
  const unsigned blocks = grid_size(count, block_size * pairs_per_thread, most_blocks);
  Sums* block_sums = scratch.take<Sums>(blocks);
  compare_vectors<<<blocks, block_size>>>(left, right, count, block_sums, dot, cosine);
}
