// Threads that do not meet where they should, and launches that cannot start or end.
#include "case.cuh"

namespace barrier_in_the_guard {
__global__ void kernel(int* out, unsigned count) {
  if (threadIdx.x < count) {
    out[threadIdx.x] = 1;
    __syncthreads();  // fault: barrier-divergence
  }
}
void run() { kernel<<<1, 64>>>(device_array(64), 40); }
const Case added("barrier_in_the_guard", run);
}  // namespace barrier_in_the_guard

namespace barrier_in_each_branch {
__global__ void kernel(int* out) {
  if (threadIdx.x < 32) {
    out[threadIdx.x] = 1;
    __syncthreads();  // fault: barrier-divergence
  } else {
    __syncthreads();  // fault: barrier-divergence
  }
}
void run() { kernel<<<1, 64>>>(device_array(64)); }
const Case added("barrier_in_each_branch", run);
}  // namespace barrier_in_each_branch

namespace return_from_a_helper {
__device__ void smooth(int* out) {
  if (threadIdx.x == 0) return;
  __syncthreads();  // fault: barrier-divergence
  out[threadIdx.x] = 1;
}
__global__ void kernel(int* out) {
  smooth(out);
  out[threadIdx.x] += 1;
}
void run() { kernel<<<1, 64>>>(device_array(64)); }
const Case added("return_from_a_helper", run);
}  // namespace return_from_a_helper

namespace full_mask_in_a_branch {
__global__ void kernel(int* out) {
  int value = 1;
  if (threadIdx.x < 20) value += __shfl_down_sync(all_lanes, value, 1);  // fault: warp-mask
  __syncthreads();
  out[threadIdx.x] = value;
}
void run() { kernel<<<1, 32>>>(device_array(32)); }
const Case added("full_mask_in_a_branch", run);
}  // namespace full_mask_in_a_branch

namespace mask_without_the_caller {
__global__ void kernel(int* out) {
  out[threadIdx.x] = __ballot_sync(0xffff, 1);  // fault: warp-mask
}
void run() { kernel<<<1, 32>>>(device_array(32)); }
const Case added("mask_without_the_caller", run);
}  // namespace mask_without_the_caller

namespace shuffle_from_an_idle_lane {
__global__ void kernel(int* out) {
  const int next = __shfl_down_sync(all_lanes, 1, 1);  // warning: warp-mask
  if (threadIdx.x == 0) *out = next;
}
void run() { kernel<<<1, 20>>>(device_array(1)); }
const Case added("shuffle_from_an_idle_lane", run);
}  // namespace shuffle_from_an_idle_lane

namespace empty_grid {
__global__ void kernel() {}
void run() {
  kernel<<<100 / 256, 256>>>();  // fault: invalid-launch
}
const Case added("empty_grid", run);
}  // namespace empty_grid

namespace too_much_shared_memory {
__global__ void kernel() {}
void run() {
  kernel<<<1, 32, 64 * 1024>>>();  // fault: invalid-launch
}
const Case added("too_much_shared_memory", run);
}  // namespace too_much_shared_memory

namespace lock_never_released {
__global__ void kernel(int* lock) {
  while (atomicCAS(lock, 0, 1) != 0) continue;  // fault: deadlock
}
void run() { kernel<<<2, 32>>>(device_array(1)); }
const Case added("lock_never_released", run);
}  // namespace lock_never_released

namespace setter_behind_the_barrier {
__global__ void kernel(volatile int* flag) {
  while (threadIdx.x == 0 && *flag == 0) continue;  // fault: deadlock
  __syncthreads();
  if (threadIdx.x == 1) *flag = 1;
}
void run() { kernel<<<1, 64>>>(device_array(1)); }
const Case added("setter_behind_the_barrier", run);
}  // namespace setter_behind_the_barrier

namespace endless_loop {
__global__ void kernel(int* out) {
  for (unsigned left = 5; left != 0; left %= 2) out[threadIdx.x] += 1;  // fault: deadlock
}
void run() { kernel<<<1, 32>>>(device_array(32)); }
const Case added("endless_loop", run);
}  // namespace endless_loop

namespace endless_loop_with_barrier {
__global__ void kernel() {
  for (unsigned gap = 0; gap < blockDim.x; gap *= 2) __syncthreads();  // fault: deadlock
}
void run() { kernel<<<1, 64>>>(); }
const Case added("endless_loop_with_barrier", run);
}  // namespace endless_loop_with_barrier
