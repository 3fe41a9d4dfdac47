// Correct programs whose order comes from something other than a plain barrier.
#include <cuda/atomic>

#include "case.cuh"

namespace lock_per_thread {
__global__ void kernel(int* lock, int* total) {
  while (atomicCAS(lock, 0, 1) != 0) continue;
  __threadfence();
  *total += 1;
  __threadfence();
  atomicExch(lock, 0);
}
void run() {
  int* total = device_array(1);
  kernel<<<3, 40>>>(device_array(1), total);
  expect(fetch(total), 120);
}
const Case added("lock_per_thread", run);
}  // namespace lock_per_thread

namespace lock_in_shared_memory {
__global__ void kernel(int* out) {
  __shared__ int lock, total;
  if (threadIdx.x == 0) lock = total = 0;
  __syncthreads();
  cuda::atomic_ref<int, cuda::thread_scope_block> held(lock);
  if (threadIdx.x % 32 == 0) {
    while (held.exchange(1, cuda::memory_order_acquire) != 0) continue;
    total += 2;
    held.store(0, cuda::memory_order_release);
  }
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = total;
}
void run() {
  int* out = device_array(2);
  kernel<<<2, 256>>>(out);
  expect(fetch(out + 1), 16);
}
const Case added("lock_in_shared_memory", run);
}  // namespace lock_in_shared_memory

namespace own_atomic_max {
__device__ float atomicMax(float* address, float value) {
  int old = __float_as_int(*address);
  while (value > __int_as_float(old)) {
    const int assumed = old;
    old = atomicCAS(reinterpret_cast<int*>(address), assumed, __float_as_int(value));
    if (old == assumed) break;
  }
  return __int_as_float(old);
}
__global__ void kernel(float* most) { atomicMax(most, (blockIdx.x * 64 + threadIdx.x) * 37 % 101); }
void run() {
  float* most = device_array<float>(1);
  kernel<<<3, 64>>>(most);
  expect(fetch(most), 100);
}
const Case added("own_atomic_max", run);
}  // namespace own_atomic_max

namespace grid_barrier {
__device__ unsigned arrived;
__device__ void sync_grid(unsigned round) {
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    atomicAdd(&arrived, 1);
    while (*static_cast<volatile unsigned*>(&arrived) < round * gridDim.x) continue;
    __threadfence();
  }
  __syncthreads();
}
__global__ void kernel(int* values) {
  const unsigned index = blockIdx.x * 64 + threadIdx.x;
  for (unsigned round = 0; round < 3; ++round) {
    const int other = values[(index + 100) % 256];
    sync_grid(2 * round + 1);
    values[index] += other;
    sync_grid(2 * round + 2);
  }
}
void run() {
  int* values = device_array(256, 1);
  kernel<<<4, 64>>>(values);
  expect(fetch(values + 200), 8);
}
const Case added("grid_barrier", run);
}  // namespace grid_barrier

namespace last_block_with_volatile {
__device__ unsigned finished;
__global__ void kernel(volatile int* partials) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    partials[blockIdx.x] = blockIdx.x;
    __threadfence();
    is_last = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (!is_last) return;
  const int total = __syncthreads_count(partials[threadIdx.x] % 2);
  if (threadIdx.x == 0) {
    partials[0] = total;
    finished = 0;
  }
}
void run() {
  int* partials = device_array(32);
  for (int round = 0; round < 2; ++round) kernel<<<32, 32>>>(partials);
  expect(fetch(partials), 16);
}
const Case added("last_block_with_volatile", run);
}  // namespace last_block_with_volatile

namespace chain_of_volatile_flags {
__global__ void kernel(int* ticket, volatile int* flags, volatile int* sums) {
  const int me = atomicAdd(ticket, 1);
  while (me > 0 && flags[me - 1] == 0) continue;
  __threadfence();
  sums[me] = me + (me > 0 ? sums[me - 1] : 0);
  __threadfence();
  flags[me] = 1;
}
void run() {
  int* sums = device_array(20);
  kernel<<<20, 1>>>(device_array(1), device_array(20), sums);
  expect(fetch(sums + 19), 190);
}
const Case added("chain_of_volatile_flags", run);
}  // namespace chain_of_volatile_flags

namespace warp_hands_to_warp {
__global__ void kernel(int* out) {
  __shared__ int message[32];
  __shared__ volatile int ready;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (threadIdx.x >= 32) {
    message[threadIdx.x - 32] = threadIdx.x;
    __syncwarp();
    if (threadIdx.x == 32) {
      __threadfence_block();
      ready = 1;
    }
  } else {
    while (ready == 0) continue;
    __threadfence_block();
    out[threadIdx.x] = message[threadIdx.x];
  }
}
void run() {
  int* out = device_array(32);
  kernel<<<1, 64>>>(out);
  expect(fetch(out + 5), 37);
}
const Case added("warp_hands_to_warp", run);
}  // namespace warp_hands_to_warp

namespace aggregated_append {
__global__ void kernel(int* length, int* kept) {
  if (threadIdx.x % 3 != 0) return;
  const unsigned active = __activemask();
  const unsigned lane = threadIdx.x % 32;
  const unsigned leader = __ffs(active) - 1;
  int start = 0;
  if (lane == leader) start = atomicAdd(length, __popc(active));
  kept[__shfl_sync(active, start, leader) + __popc(active & ((1u << lane) - 1))] = threadIdx.x;
}
void run() {
  int* length = device_array(1);
  kernel<<<2, 96>>>(length, device_array(64));
  expect(fetch(length), 64);
}
const Case added("aggregated_append", run);
}  // namespace aggregated_append

namespace hash_table {
__global__ void kernel(int* keys, int* counts) {
  const int key = threadIdx.x % 11 + 1;
  unsigned slot = key * 5 % 8;
  for (int found; (found = atomicCAS(&keys[slot], 0, key)) != 0 && found != key;) ++slot;
  atomicAdd(&counts[slot], 1);
}
void run() {
  int* counts = device_array(32);
  kernel<<<2, 44>>>(device_array(32), counts);
  expect(fetch(counts + 4), 8);
}
const Case added("hash_table", run);
}  // namespace hash_table

namespace bytes_and_padding {
struct Padded {
  char tag;
  double value;
};
__global__ void kernel(Padded* out) {
  __shared__ char tags[64];
  __shared__ Padded tile[64];
  tags[threadIdx.x] = threadIdx.x;
  tile[threadIdx.x].tag = tags[threadIdx.x];
  tile[threadIdx.x].value = 0.5;
  __syncthreads();
  out[threadIdx.x] = tile[63 - threadIdx.x];
}
void run() {
  Padded* out = device_array<Padded>(64);
  kernel<<<1, 64>>>(out);
  expect(fetch(out).tag, 63);
}
const Case added("bytes_and_padding", run);
}  // namespace bytes_and_padding

namespace pipeline_of_streams {
__global__ void twice(int* values) { values[threadIdx.x] *= 2; }
void run() {
  int* pinned = nullptr;
  cudaMallocHost(&pinned, 4 * 128);
  for (int index = 0; index < 128; ++index) pinned[index] = index;
  int* buffers[2] = {device_array(32), device_array(32)};
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
  for (int chunk = 0; chunk < 4; ++chunk) {
    int* buffer = buffers[chunk % 2];
    cudaStream_t stream = streams[chunk % 2];
    cudaMemcpyAsync(buffer, pinned + 32 * chunk, 128, cudaMemcpyHostToDevice, stream);
    twice<<<1, 32, 0, stream>>>(buffer);
    cudaMemcpyAsync(pinned + 32 * chunk, buffer, 128, cudaMemcpyDeviceToHost, stream);
  }
  cudaStreamSynchronize(streams[1]);
  expect(pinned[127], 254);
}
const Case added("pipeline_of_streams", run);
}  // namespace pipeline_of_streams
