// A release needs its acquire, in a scope that holds both threads.
#include <cuda/atomic>

#include "case.cuh"

using DeviceFlag = cuda::atomic_ref<int, cuda::thread_scope_device>;
using SystemFlag = cuda::atomic_ref<int, cuda::thread_scope_system>;

namespace acquire_fence_of_a_block {
__global__ void kernel(int* data, int* flag, int* out) {
  if (blockIdx.x == 0) {
    *data = 7;  // fault: global-race
    __threadfence();
    atomicExch(flag, 1);
  } else {
    while (atomicAdd(flag, 0) == 0) continue;
    __threadfence_block();
    *out = *data;  // fault: global-race
  }
}
void run() { kernel<<<2, 1>>>(device_array(1), device_array(1), device_array(1)); }
const Case added("acquire_fence_of_a_block", run);
}  // namespace acquire_fence_of_a_block

namespace release_with_a_relaxed_load {
__global__ void kernel(int* data, int* flag, int* out) {
  if (blockIdx.x == 0) {
    *data = 7;  // fault: global-race
    DeviceFlag(*flag).store(1, cuda::memory_order_release);
  } else {
    while (DeviceFlag(*flag).load(cuda::memory_order_relaxed) == 0) continue;
    *out = *data;  // fault: global-race
  }
}
void run() { kernel<<<2, 1>>>(device_array(1), device_array(1), device_array(1)); }
const Case added("release_with_a_relaxed_load", run);
}  // namespace release_with_a_relaxed_load

namespace volatile_flag_and_plain_data {
__global__ void kernel(int* data, volatile int* flag, int* out) {
  if (blockIdx.x == 0) {
    *data = 7;  // fault: global-race
    __threadfence();
    *flag = 1;
  } else {
    while (*flag == 0) continue;
    *out = *data;  // fault: global-race
  }
}
void run() { kernel<<<2, 1>>>(device_array(1), device_array(1), device_array(1)); }
const Case added("volatile_flag_and_plain_data", run);
}  // namespace volatile_flag_and_plain_data

namespace acquire_before_the_poll {
__global__ void kernel(int* data, int* flag, int* out) {
  if (blockIdx.x == 0) {
    *data = 7;  // fault: global-race
    __threadfence();
    atomicExch(flag, 1);
  } else {
    __threadfence();
    while (atomicAdd(flag, 0) == 0) continue;
    *out = *data;  // fault: global-race
  }
}
void run() { kernel<<<2, 1>>>(device_array(1), device_array(1), device_array(1)); }
const Case added("acquire_before_the_poll", run);
}  // namespace acquire_before_the_poll

namespace lock_without_an_acquire {
__global__ void kernel(int* lock, int* total) {
  while (atomicCAS(lock, 0, 1) != 0) continue;
  *total += 1;  // fault: global-race
  __threadfence();
  atomicExch(lock, 0);
}
void run() { kernel<<<4, 1>>>(device_array(1), device_array(1)); }
const Case added("lock_without_an_acquire", run);
}  // namespace lock_without_an_acquire

namespace fences_of_a_block_within_it {
__global__ void kernel(int* data, int* flag, int* out) {
  if (threadIdx.x == 32) {
    *data = 7;
    __threadfence_block();
    atomicExch(flag, 1);
  } else if (threadIdx.x == 0) {
    while (atomicAdd(flag, 0) == 0) continue;
    __threadfence_block();
    *out = *data;
  }
}
void run() {
  int* out = device_array(1);
  kernel<<<1, 64>>>(device_array(1), device_array(1), out);
  expect(fetch(out), 7);
}
const Case added("fences_of_a_block_within_it", run);
}  // namespace fences_of_a_block_within_it

namespace last_block_reads_through_volatile {
__global__ void kernel(volatile int* partial, unsigned* ticket, int* out) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = blockIdx.x;
    __threadfence();
    is_last = atomicInc(ticket, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last && threadIdx.x < gridDim.x) atomicAdd(out, partial[threadIdx.x]);
}
void run() {
  int* out = device_array(1);
  kernel<<<5, 64>>>(device_array(5), device_array<unsigned>(1), out);
  expect(fetch(out), 10);
}
const Case added("last_block_reads_through_volatile", run);
}  // namespace last_block_reads_through_volatile

namespace read_only_load_after_a_barrier {
__global__ void kernel(int* data, int* out) {
  data[threadIdx.x] = threadIdx.x;  // fault: global-race
  __syncthreads();
  out[threadIdx.x] = __ldg(&data[63 - threadIdx.x]);  // fault: global-race
}
void run() { kernel<<<1, 64>>>(device_array(64), device_array(64)); }
const Case added("read_only_load_after_a_barrier", run);
}  // namespace read_only_load_after_a_barrier

namespace read_only_load_of_the_other_half {
__global__ void kernel(int* data) { data[64 + threadIdx.x] = __ldg(&data[63 - threadIdx.x]) + 1; }
__global__ void next(int* data) { data[threadIdx.x] = __ldg(&data[64 + threadIdx.x]) + 1; }
void run() {
  int* data = device_array(128);
  kernel<<<1, 64>>>(data);
  next<<<1, 64>>>(data);
  expect(fetch(data), 2);
}
const Case added("read_only_load_of_the_other_half", run);
}  // namespace read_only_load_of_the_other_half

namespace flag_between_streams {
__global__ void produce(int* data, int* flag) {
  *data = 7;
  DeviceFlag(*flag).store(1, cuda::memory_order_release);
}
__global__ void consume(const int* data, int* flag, int* out) {
  *out = DeviceFlag(*flag).load(cuda::memory_order_acquire) == 1 ? *data : 7;
}
void run() {
  int *data = device_array(1), *flag = device_array(1), *out = device_array(1);
  cudaStream_t first = new_stream(), second = new_stream();
  produce<<<1, 1, 0, first>>>(data, flag);
  consume<<<1, 1, 0, second>>>(data, flag, out);
  expect(fetch(out), 7);
}
const Case added("flag_between_streams", run);
}  // namespace flag_between_streams

namespace relaxed_flag_between_streams {
__global__ void produce(int* data, int* flag) {
  *data = 7;  // fault: global-race
  DeviceFlag(*flag).store(1, cuda::memory_order_release);
}
__global__ void consume(const int* data, int* flag, int* out) {
  while (DeviceFlag(*flag).load(cuda::memory_order_relaxed) == 0) continue;
  *out = *data;  // fault: global-race
}
void run() {
  int *data = device_array(1), *flag = device_array(1), *out = device_array(1);
  cudaStream_t first = new_stream(), second = new_stream();
  consume<<<1, 1, 0, second>>>(data, flag, out);  // it has to wait for work that is queued later
  produce<<<1, 1, 0, first>>>(data, flag);
}
const Case added("relaxed_flag_between_streams", run);
}  // namespace relaxed_flag_between_streams

namespace host_polls_a_flag {
__global__ void kernel(int* data, int* flag) {
  *data = 7;
  SystemFlag(*flag).store(1, cuda::memory_order_release);
}
void run() {
  int* both = pinned_array(2);
  kernel<<<1, 1>>>(both, both + 1);
  cudaStreamQuery(nullptr);  // some drivers hold a launch back until they are asked
  while (SystemFlag(both[1]).load(cuda::memory_order_acquire) == 0) continue;
  expect(both[0], 7);
}
const Case added("host_polls_a_flag", run);
}  // namespace host_polls_a_flag
