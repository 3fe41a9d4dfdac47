// The cheapest route with one stop.
// It is a matrix product with min in place of +, and + in place of *. So step 3 carries over, but
// what lies outside a matrix must be INFINITY, which never wins a min.
#include <cmath>

#include "exercises.hpp"
#include "matrix.cuh"

constexpr unsigned side = 16;  // a block has 16 x 16 threads, and takes 16 hubs at a time
constexpr unsigned per_thread = 4;
constexpr unsigned airports = side * per_thread;  // a block's origins, and its destinations

__device__ float price(Matrix<const float> leg, unsigned from, unsigned to) {
  return contains(leg, from, to) ? *address_of(leg, from, to) : INFINITY;
}

__global__ void find_routes(Matrix<const float> first_leg, Matrix<const float> second_leg,
                            Matrix<float> cheapest) {
  __shared__ float to_hub[airports][side];
  __shared__ float from_hub[side][airports];
  const Corner first = corner_of_tile(cheapest, airports, airports);
  // A thread's routes are numbered row by row.
  const auto origin_of = [](unsigned route) { return threadIdx.y + route / per_thread * side; };
  const auto destination_of = [](unsigned route) {
    return threadIdx.x + route % per_thread * side;
  };
  float best[per_thread * per_thread];
  for (float& each : best) each = INFINITY;

  for (unsigned first_hub = 0; first_hub < first_leg.columns; first_hub += side) {
    for (unsigned airport = 0; airport < airports; airport += side) {
      to_hub[airport + threadIdx.y][threadIdx.x] =
          price(first_leg, first.row + airport + threadIdx.y, first_hub + threadIdx.x);
      from_hub[threadIdx.y][airport + threadIdx.x] =
          price(second_leg, first_hub + threadIdx.y, first.column + airport + threadIdx.x);
    }
    __syncthreads();  // all prices are there before anyone reads them
    for (unsigned hub = 0; hub < side; ++hub) {
#pragma unroll  // the compiler then reads each of the eight prices once
      for (unsigned route = 0; route < per_thread * per_thread; ++route) {
        const float total = to_hub[origin_of(route)][hub] + from_hub[hub][destination_of(route)];
        best[route] = fminf(best[route], total);
      }
    }
    __syncthreads();  // everyone has read them before they are replaced
  }

#pragma unroll
  for (unsigned route = 0; route < per_thread * per_thread; ++route) {
    const unsigned from = first.row + origin_of(route);
    const unsigned to = first.column + destination_of(route);
    if (contains(cheapest, from, to)) *address_of(cheapest, from, to) = best[route];
  }
}

void cheapest_routes(const float* first_leg, const float* second_leg, float* cheapest,
                     unsigned origins, unsigned hubs, unsigned destinations) {
  const size_t blocks = tile_count(origins, destinations, airports, airports);
  if (blocks == 0) return;
  find_routes<<<blocks, dim3(side, side)>>>({first_leg, origins, hubs},
                                            {second_leg, hubs, destinations},
                                            {cheapest, origins, destinations});
}
