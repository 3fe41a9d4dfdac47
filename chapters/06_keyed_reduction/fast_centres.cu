// The centre of each cluster of points.
// Each cluster gets a block, which looks through the points for those that belong to it.
#include "exercises.hpp"
#include "support/block_reduce.cuh"

constexpr unsigned block_size = 256;

struct Totals {
  double x;
  double y;
  unsigned points;
};

struct AddTotals {
  __device__ Totals operator()(Totals left, Totals right) const {
    return {left.x + right.x, left.y + right.y, left.points + right.points};
  }
};

__global__ void find_centre(const int* labels, const double* xs, const double* ys, size_t count,
                            double* centre_xs, double* centre_ys) {
  const int cluster = blockIdx.x;
  Totals own{};
  for (size_t point = threadIdx.x; point < count; point += block_size) {
    if (labels[point] == cluster) own = AddTotals{}(own, {xs[point], ys[point], 1});
  }
  const Totals all = block_reduce(own, AddTotals{}, Totals{});
  if (threadIdx.x == 0) {
    centre_xs[cluster] = all.points == 0 ? 0 : all.x / all.points;
    centre_ys[cluster] = all.points == 0 ? 0 : all.y / all.points;
  }
}

void cluster_centres(const int* labels, const double* xs, const double* ys, size_t count,
                     size_t cluster_count, double* centre_xs, double* centre_ys, Scratch scratch) {
  find_centre<<<cluster_count, block_size>>>(labels, xs, ys, count, centre_xs, centre_ys);
}
