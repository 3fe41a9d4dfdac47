// Step 3: a tile of outputs in each thread's registers.
// Step 2 read shared memory twice for each multiply-add. Here a thread keeps 4 x 4 sums, so 8 reads
// feed 16 multiply-adds.
#include "matrix.cuh"
#include "steps.hpp"

constexpr unsigned side = 16;       // a block has 16 x 16 threads,
constexpr unsigned per_thread = 4;  // and a thread has 4 x 4 cells, which lie `side` apart
constexpr unsigned tile_size = side * per_thread;
constexpr unsigned slab_depth = side;

// Each thread loads four cells of A and four of B.
__device__ void load_slab(float (&slab_a)[tile_size][slab_depth],
                          float (&slab_b)[slab_depth][tile_size], Matrix<const float> a,
                          Matrix<const float> b, Corner corner, unsigned first_k) {
  // TODO
}

// Adds each product of a value from A with a value from B. The loops must be unrolled, since a
// register cannot be chosen by an index that is computed at run time.
__device__ void add_outer_product(float (&sums)[per_thread][per_thread],
                                  const float (&from_a)[per_thread],
                                  const float (&from_b)[per_thread]) {
  // TODO
}

__global__ void multiply_tiles(Matrix<const float> a, Matrix<const float> b, Matrix<float> c) {
  __shared__ float slab_a[tile_size][slab_depth];
  __shared__ float slab_b[slab_depth][tile_size];
  const Corner corner = corner_of_tile(c, tile_size, tile_size);
  float sums[per_thread][per_thread] = {};

  // TODO: for each k of each slab, read 4 + 4 values and add their outer product. Then store the
  // sums.
}

void product_register_tiles(const float* a, const float* b, float* c, unsigned rows, unsigned depth,
                            unsigned columns, Scratch) {
  const size_t tiles = tile_count(rows, columns, tile_size, tile_size);
  if (tiles == 0) return;
  multiply_tiles<<<tiles, dim3(side, side)>>>({a, rows, depth}, {b, depth, columns},
                                              {c, rows, columns});
}
