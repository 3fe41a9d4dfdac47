// The lessons' fragments of kernels and launches.
#include <cuda/atomic>

#include "support/grid.cuh"

__global__ void kernel(int) {}

void launch(unsigned blocks, unsigned threads_per_block, int arguments) {
  kernel<<<blocks, threads_per_block>>>(arguments);
}

__device__ float shuffled(float value, unsigned distance) {
  float other = __shfl_down_sync(all_lanes, value, distance);
  return other;
}

__device__ unsigned draw_ticket(unsigned& tickets_drawn) {
  cuda::atomic_ref<unsigned, cuda::thread_scope_device> tickets(tickets_drawn);
  const unsigned ticket = tickets.fetch_add(1, cuda::memory_order_acq_rel);
  return ticket;
}

__device__ void volatile_tail(float* warp_results, unsigned lane, float combine(float, float)) {
  volatile float* slots = warp_results;
  if (lane < 8) slots[lane] = combine(slots[lane], slots[lane + 8]);
  if (lane < 4) slots[lane] = combine(slots[lane], slots[lane + 4]);
}
