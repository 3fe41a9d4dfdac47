// The centre of each cluster of points.
// With a block for each cluster, every block read all the labels. Here the blocks share out the
// points. Each gathers totals for all the clusters in shared memory, and passes them on once.
#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr size_t least_points_per_block =
    4096;  // with fewer, passing totals on is most of the work

struct Totals {
  double x;
  double y;
  unsigned points;
};

__device__ void add_atomically(Totals& totals, Totals more) {
  atomicAdd(&totals.x, more.x);
  atomicAdd(&totals.y, more.y);
  atomicAdd(&totals.points, more.points);
}

// `totals` must start at zero.
__global__ void gather_totals(const int* labels, const double* xs, const double* ys, size_t count,
                              unsigned cluster_count, Totals* totals) {
  __shared__ Totals of_block[max_cluster_count];
  for (unsigned cluster = threadIdx.x; cluster < cluster_count; cluster += block_size) {
    of_block[cluster] = {};
  }
  __syncthreads();  // the totals are zero before anyone adds to them

  const size_t stride = size_t{gridDim.x} * block_size;
  for (size_t point = blockIdx.x * block_size + threadIdx.x; point < count; point += stride) {
    add_atomically(of_block[labels[point]], {xs[point], ys[point], 1});
  }
  __syncthreads();  // every point is in before the totals are passed on

  for (unsigned cluster = threadIdx.x; cluster < cluster_count; cluster += block_size) {
    add_atomically(totals[cluster], of_block[cluster]);
  }
}

// One thread for each cluster.
__global__ void divide_totals(const Totals* totals, double* centre_xs, double* centre_ys) {
  const Totals own = totals[threadIdx.x];
  centre_xs[threadIdx.x] = own.points == 0 ? 0 : own.x / own.points;
  centre_ys[threadIdx.x] = own.points == 0 ? 0 : own.y / own.points;
}

void cluster_centres(const int* labels, const double* xs, const double* ys, size_t count,
                     size_t cluster_count, double* centre_xs, double* centre_ys, Scratch scratch) {
  Totals* totals = scratch.take<Totals>(cluster_count);
  cudaMemsetAsync(totals, 0, cluster_count * sizeof(Totals));
  const unsigned blocks =
      grid_size(count, least_points_per_block, resident_blocks(gather_totals, block_size));
  gather_totals<<<blocks, block_size>>>(labels, xs, ys, count, cluster_count, totals);
  divide_totals<<<1, cluster_count>>>(totals, centre_xs, centre_ys);
}
