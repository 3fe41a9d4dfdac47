// The takings of each shop.
// Receipts of one shop usually come one after another. So a warp adds up each run among its 32
// receipts, and only the last lane of a run goes to global memory.
#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr int no_shop = -1;  // for the threads past the last receipt

__global__ void add_receipts(const int* shops, const double* amounts, size_t count,
                             double* takings) {
  const unsigned lane = threadIdx.x % warp_size;
  const size_t receipt = size_t{blockIdx.x} * block_size + threadIdx.x;
  const int shop = receipt < count ? shops[receipt] : no_shop;
  double subtotal = receipt < count ? amounts[receipt] : 0;

  const int next_shop = __shfl_down_sync(all_lanes, shop, 1);
  const bool closes_run = lane == warp_size - 1 || next_shop != shop;

  // A shop may come back, so an equal shop in a lower lane need not be in this lane's run.
  const unsigned closed_below = __ballot_sync(all_lanes, closes_run) & ((1U << lane) - 1);
  const unsigned opening_lane = warp_size - __clz(closed_below);
  for (unsigned gap = 1; gap < warp_size; gap *= 2) {
    const double lower_subtotal = __shfl_up_sync(all_lanes, subtotal, gap);  // in every lane
    if (lane >= opening_lane + gap) subtotal += lower_subtotal;
  }

  // Other runs of this shop, in this warp or in another, add to the same element.
  if (closes_run && shop != no_shop) atomicAdd(&takings[shop], subtotal);
}

void takings_by_shop(const int* shops, const double* amounts, size_t count, size_t shop_count,
                     double* takings) {
  cudaMemsetAsync(takings, 0, shop_count * sizeof(*takings));
  if (count == 0) return;
  add_receipts<<<ceil_div(count, block_size), block_size>>>(shops, amounts, count, takings);
}
