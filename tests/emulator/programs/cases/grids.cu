// Blocks that wait for each other in a cooperative launch.
#include <cooperative_groups.h>

#include "case.cuh"

namespace cg = cooperative_groups;

namespace grid_barrier_in_a_loop {
// Each round passes every value one block on.
__global__ void kernel(int* ring) {
  const cg::grid_group grid = cg::this_grid();
  ring[grid.thread_rank()] = grid.is_valid() ? blockIdx.x : -1;
  for (int round = 0; round < 3; ++round) {
    grid.sync();
    const int passed = ring[(grid.thread_rank() + blockDim.x) % grid.size()];
    cg::sync(grid);
    ring[grid.thread_rank()] = passed;
  }
}
void run() {
  int* ring = device_array(5 * 40);
  void* arguments[] = {&ring};
  for (const unsigned blocks : {5, 4}) {
    cudaLaunchCooperativeKernel(kernel, blocks, 40, arguments);
    expect(fetch(ring + 39), 3);
    expect(fetch(ring + 40), 4 % blocks);
  }
}
const Case added("grid_barrier_in_a_loop", run);
}  // namespace grid_barrier_in_a_loop

namespace race_after_a_grid_barrier {
__global__ void kernel(int* total) {
  cg::this_grid().sync();
  if (threadIdx.x == 0) *total += 1;  // fault: global-race
}
void run() {
  int* total = device_array(1);
  void* arguments[] = {&total};
  cudaLaunchCooperativeKernel(kernel, 2, 32, arguments);
}
const Case added("race_after_a_grid_barrier", run);
}  // namespace race_after_a_grid_barrier

namespace block_leaves_before_the_grid_barrier {
__global__ void kernel() {
  if (blockIdx.x == 1) return;
  cg::this_grid().sync();  // fault: deadlock
}
void run() { cudaLaunchCooperativeKernel(kernel, 2, 32, nullptr); }
const Case added("block_leaves_before_the_grid_barrier", run);
}  // namespace block_leaves_before_the_grid_barrier

namespace grid_barrier_in_a_plain_launch {
__global__ void kernel() {
  cg::this_grid().sync();  // fault: invalid-launch
}
void run() { kernel<<<2, 32>>>(); }
const Case added("grid_barrier_in_a_plain_launch", run);
}  // namespace grid_barrier_in_a_plain_launch

namespace cooperative_grid_too_large {
__global__ void kernel() {}
void run() {
  cudaLaunchCooperativeKernel(kernel, 5, 1024, nullptr);  // fault: invalid-launch
  expect(cudaGetLastError(), cudaErrorCooperativeLaunchTooLarge);
}
const Case added("cooperative_grid_too_large", run);
}  // namespace cooperative_grid_too_large
