// The centres of clusters without atomics. A block copies a tile of points to shared memory, and
// each cluster's thread picks its own points out of it. A second kernel adds up the blocks'
// results.
#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned tile_size = max_cluster_count;

struct Partial {
  double x;
  double y;
  double size;
};

__global__ void pick_points(const int* labels, const double* xs, const double* ys, size_t count,
                            unsigned clusters, Partial* partials) {
  __shared__ unsigned tile_labels[tile_size];
  __shared__ double tile_xs[tile_size];
  __shared__ double tile_ys[tile_size];
  Partial mine{};
  for (size_t first = blockIdx.x * tile_size; first < count; first += gridDim.x * tile_size) {
    const size_t filled = min(count - first, size_t{tile_size});
    if (threadIdx.x < filled) {
      tile_labels[threadIdx.x] = labels[first + threadIdx.x];
      tile_xs[threadIdx.x] = xs[first + threadIdx.x];
      tile_ys[threadIdx.x] = ys[first + threadIdx.x];
    }
    __syncthreads();  // the tile is full before it is searched
    for (size_t at = 0; threadIdx.x < clusters && at < filled; ++at) {
      if (tile_labels[at] != threadIdx.x) continue;
      mine = {mine.x + tile_xs[at], mine.y + tile_ys[at], mine.size + 1};
    }
    __syncthreads();  // the tile is searched before the next one replaces it
  }
  if (threadIdx.x < clusters) partials[blockIdx.x * clusters + threadIdx.x] = mine;
}

__global__ void finish(const Partial* partials, unsigned blocks, double* centre_xs,
                       double* centre_ys) {
  Partial all{};
  for (unsigned block = 0; block < blocks; ++block) {
    const Partial next = partials[block * blockDim.x + threadIdx.x];
    all = {all.x + next.x, all.y + next.y, all.size + next.size};
  }
  centre_xs[threadIdx.x] = all.x / fmax(all.size, 1.0);
  centre_ys[threadIdx.x] = all.y / fmax(all.size, 1.0);
}

void cluster_centres(const int* labels, const double* xs, const double* ys, size_t count,
                     size_t cluster_count, double* centre_xs, double* centre_ys, Scratch scratch) {
  const unsigned blocks = grid_size(count, tile_size, 512);
  Partial* partials = scratch.take<Partial>(blocks * cluster_count);
  pick_points<<<blocks, tile_size>>>(labels, xs, ys, count, cluster_count, partials);
  finish<<<1, cluster_count>>>(partials, blocks, centre_xs, centre_ys);
}
