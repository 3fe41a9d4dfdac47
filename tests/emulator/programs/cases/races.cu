// Races between threads, blocks, streams and the host.
#include "case.cuh"

namespace scan_in_place {
__global__ void kernel(int* out) {
  __shared__ int tile[64];
  const int me = threadIdx.x;
  tile[me] = 1;
  for (int gap = 1; gap < 64; gap *= 2) {
    __syncthreads();
    if (me >= gap) tile[me] += tile[me - gap];  // fault: shared-race
  }
  out[me] = tile[me];
}
void run() { kernel<<<1, 64>>>(device_array(64)); }
const Case added("scan_in_place", run);
}  // namespace scan_in_place

namespace tile_refilled_early {
__global__ void kernel(float* out) {
  __shared__ float tile[16][16];
  float sum = 0;
  for (int phase = 0; phase < 2; ++phase) {
    tile[threadIdx.y][threadIdx.x] = phase;  // fault: shared-race
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += tile[k][threadIdx.x];  // fault: shared-race
  }
  out[threadIdx.y * 16 + threadIdx.x] = sum;
}
void run() { kernel<<<1, dim3(16, 16)>>>(device_array<float>(256)); }
const Case added("tile_refilled_early", run);
}  // namespace tile_refilled_early

namespace neighbouring_byte {
__global__ void kernel(char* out) {
  __shared__ char flags[64];
  flags[threadIdx.x] = 1;                     // fault: shared-race
  out[threadIdx.x] = flags[threadIdx.x ^ 1];  // fault: shared-race
}
void run() { kernel<<<1, 64>>>(device_array<char>(64)); }
const Case added("neighbouring_byte", run);
}  // namespace neighbouring_byte

namespace struct_through_operator {
struct Best {
  double value;
  int index;
};
__device__ Best better(Best a, Best b) { return a.value > b.value ? a : b; }
__global__ void kernel(Best* out) {
  __shared__ Best tile[64];
  const int me = threadIdx.x;
  tile[me] = {1.0 * me, me};
  __syncthreads();
  for (int half = 32; half > 0; half /= 2) {
    if (me < half) tile[me] = better(tile[me], tile[me + half]);  // fault: shared-race
  }
  if (me == 0) *out = tile[0];
}
void run() { kernel<<<1, 64>>>(device_array<Best>(1)); }
const Case added("struct_through_operator", run);
}  // namespace struct_through_operator

namespace syncwarp_across_warps {
__global__ void kernel(int* out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;  // fault: shared-race
  __syncwarp();
  out[threadIdx.x] = tile[63 - threadIdx.x];  // fault: shared-race
}
void run() { kernel<<<1, 64>>>(device_array(64)); }
const Case added("syncwarp_across_warps", run);
}  // namespace syncwarp_across_warps

namespace shuffle_as_barrier {
__global__ void kernel(int* out) {
  __shared__ int tile[32];
  tile[threadIdx.x] = threadIdx.x;  // fault: shared-race
  const int first = __shfl_sync(all_lanes, 1, 0);
  out[threadIdx.x] = first + tile[31 - threadIdx.x];  // fault: shared-race
}
void run() { kernel<<<1, 32>>>(device_array(32)); }
const Case added("shuffle_as_barrier", run);
}  // namespace shuffle_as_barrier

namespace helper_called_twice {
__device__ int broadcast(int value) {
  __shared__ int slot;
  if (threadIdx.x == 0) slot = value;  // fault: shared-race
  __syncthreads();
  return slot;  // fault: shared-race
}
__global__ void kernel(int* out) { out[threadIdx.x] = broadcast(1) + broadcast(2); }
void run() { kernel<<<1, 64>>>(device_array(64)); }
const Case added("helper_called_twice", run);
}  // namespace helper_called_twice

namespace bins_read_before_barrier {
__global__ void kernel(int* out) {
  __shared__ int bins[32];
  if (threadIdx.x < 32) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[threadIdx.x % 32], 1);                       // fault: shared-race
  if (threadIdx.x < 32) out[threadIdx.x] = bins[threadIdx.x];  // fault: shared-race
}
void run() { kernel<<<1, 64>>>(device_array(32)); }
const Case added("bins_read_before_barrier", run);
}  // namespace bins_read_before_barrier

namespace device_variable_increment {
__device__ int blocks_seen;
__global__ void kernel() {
  if (threadIdx.x == 0) ++blocks_seen;  // fault: global-race
}
void run() { kernel<<<2, 32>>>(); }
const Case added("device_variable_increment", run);
}  // namespace device_variable_increment

namespace total_zeroed_in_kernel {
__global__ void kernel(float* total) {
  if (blockIdx.x == 0 && threadIdx.x == 0) *total = 0;  // fault: global-race
  __syncthreads();
  atomicAdd(total, 1);  // fault: global-race
}
void run() { kernel<<<2, 32>>>(device_array<float>(1)); }
const Case added("total_zeroed_in_kernel", run);
}  // namespace total_zeroed_in_kernel

namespace stencil_in_place {
__global__ void kernel(int* values) {
  const int index = blockIdx.x * 32 + threadIdx.x;
  const int next = values[index + 1];  // fault: global-race
  __syncthreads();
  values[index] = next;  // fault: global-race
}
void run() { kernel<<<2, 32>>>(device_array(65)); }
const Case added("stencil_in_place", run);
}  // namespace stencil_in_place

namespace lock_without_fences {
__global__ void kernel(int* lock, int* total) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  *total += 1;  // fault: global-race
  atomicExch(lock, 0);
}
void run() { kernel<<<3, 1>>>(device_array(1), device_array(1)); }
const Case added("lock_without_fences", run);
}  // namespace lock_without_fences

namespace fence_of_the_block {
__global__ void kernel(int* flag, int* message) {
  if (blockIdx.x == 0) {
    *message = 7;  // fault: global-race
    __threadfence_block();
    atomicExch(flag, 1);
  } else if (atomicAdd(flag, 0) == 1) {
    __threadfence();
    message[1] = *message;  // fault: global-race
  }
}
void run() { kernel<<<2, 1>>>(device_array(1), device_array(2)); }
const Case added("fence_of_the_block", run);
}  // namespace fence_of_the_block

namespace atomic_of_the_block {
__global__ void kernel(int* total) {
  atomicAdd_block(total, 1);  // fault: global-race
}
void run() { kernel<<<2, 32>>>(device_array(1)); }
const Case added("atomic_of_the_block", run);
}  // namespace atomic_of_the_block

namespace two_streams {
__global__ void fill(int* values) {
  values[threadIdx.x] = 1;  // fault: global-race
}
void run() {
  cudaStream_t computing, copying;
  cudaStreamCreate(&computing);
  cudaStreamCreate(&copying);
  int* values = device_array(32);
  int* pinned = nullptr;
  cudaMallocHost(&pinned, 128);
  fill<<<1, 32, 0, computing>>>(values);
  cudaMemcpyAsync(pinned, values, 128, cudaMemcpyDeviceToHost, copying);  // fault: global-race
}
const Case added("two_streams", run);
}  // namespace two_streams

namespace copy_not_awaited {
void run() {
  int* values = device_array(32);
  int* pinned = nullptr;
  cudaMallocHost(&pinned, 128);
  cudaMemcpyAsync(pinned, values, 128, cudaMemcpyDeviceToHost);  // fault: global-race
  printf("%d\n", pinned[3]);                                     // fault: global-race
}
const Case added("copy_not_awaited", run);
}  // namespace copy_not_awaited

namespace managed_not_awaited {
__global__ void fill(int* values) {
  values[threadIdx.x] = 1;  // fault: global-race
}
void run() {
  int* values = nullptr;
  cudaMallocManaged(&values, 128);
  fill<<<1, 32>>>(values);
  printf("%d\n", values[3]);  // fault: global-race
}
const Case added("managed_not_awaited", run);
}  // namespace managed_not_awaited

namespace everybody_raises_the_flag {
__global__ void kernel(bool* found) {
  if (threadIdx.x % 3 == 0) *found = true;  // warning: global-race
}
void run() { kernel<<<2, 32>>>(reinterpret_cast<bool*>(device_array(1))); }
const Case added("everybody_raises_the_flag", run);
}  // namespace everybody_raises_the_flag

namespace everybody_stores_an_index {
__global__ void kernel(int* found) {
  if (threadIdx.x % 3 == 0) *found = threadIdx.x / 30;  // fault: global-race
}
void run() { kernel<<<1, 32>>>(device_array(1)); }
const Case added("everybody_stores_an_index", run);
}  // namespace everybody_stores_an_index
