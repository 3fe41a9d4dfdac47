// Asynchronous copies to shared memory, and the barriers and pipelines that wait for them.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>

#include <cuda/barrier>
#include <cuda/pipeline>

#include "case.cuh"

namespace cg = cooperative_groups;

constexpr int tile_size = 64, tile_count = 5;

// clang allows no shared variable whose type has a constructor.
template <class T>
__device__ T& in_shared_memory() {
  __shared__ __align__(16) char bytes[sizeof(T)];
  return *reinterpret_cast<T*>(bytes);
}

// The kernel is to reverse each tile.
static void expect_reversal(void (*kernel)(const int*, int*), int threads = tile_size) {
  int host[tile_size * tile_count];
  for (int index = 0; index < tile_size * tile_count; ++index) host[index] = index;
  int* in = unset_array(tile_size * tile_count);
  int* out = unset_array(tile_size * tile_count);
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  kernel<<<1, threads>>>(in, out);
  if (cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost) != cudaSuccess) return;
  for (int index = 0; index < tile_size * tile_count; ++index)
    expect(host[index], index ^ (tile_size - 1));
}

namespace copies_in_ptx {
__global__ void kernel(const int* in, int* out) {
  __shared__ __align__(16) int tiles[2][tile_size];
  for (int tile = -1; tile < tile_count; ++tile) {
    if (threadIdx.x < tile_size / 4) {
      const bool exists = tile + 1 < tile_count;
      asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(
                       unsigned(__cvta_generic_to_shared(&tiles[(tile + 1) % 2][4 * threadIdx.x]))),
                   "l"(in + (tile + 1) * tile_size + 4 * threadIdx.x), "r"(exists ? 16 : 0)
                   : "memory");
    }
    asm volatile("cp.async.commit_group;\n" ::);
    asm volatile("cp.async.wait_group %0;\n" ::"n"(1) : "memory");
    __syncthreads();
    if (tile >= 0)
      out[tile * tile_size + threadIdx.x] = tiles[tile % 2][tile_size - 1 - threadIdx.x];
    __syncthreads();
  }
}
void run() { expect_reversal(kernel); }
const Case added("copies_in_ptx", run);
}  // namespace copies_in_ptx

namespace copies_of_a_group {
__global__ void kernel(const int* in, int* out) {
  __shared__ int tile[tile_size];
  const cg::thread_block block = cg::this_thread_block();
  for (int first = 0; first < tile_size * tile_count; first += tile_size) {
    cg::memcpy_async(block, tile, in + first, sizeof tile);
    cg::wait(block);
    out[first + threadIdx.x] = tile[tile_size - 1 - threadIdx.x];
    block.sync();
  }
}
void run() { expect_reversal(kernel); }
const Case added("copies_of_a_group", run);
}  // namespace copies_of_a_group

namespace copies_with_a_barrier {
__global__ void kernel(const int* in, int* out) {
  __shared__ int tile[tile_size];
  auto& barrier = in_shared_memory<cuda::barrier<cuda::thread_scope_block>>();
  const cg::thread_block block = cg::this_thread_block();
  if (threadIdx.x == 0) init(&barrier, tile_size);
  block.sync();
  for (int first = 0; first < tile_size * tile_count; first += tile_size) {
    cuda::memcpy_async(block, tile, in + first, cuda::aligned_size_t<4>(sizeof tile), barrier);
    barrier.arrive_and_wait();
    out[first + threadIdx.x] = tile[tile_size - 1 - threadIdx.x];
    barrier.wait(barrier.arrive());
  }
}
void run() { expect_reversal(kernel); }
const Case added("copies_with_a_barrier", run);
}  // namespace copies_with_a_barrier

namespace producers_and_consumers {
__global__ void kernel(const int* in, int* out) {
  __shared__ int tiles[2][tile_size];
  auto& state = in_shared_memory<cuda::pipeline_shared_state<cuda::thread_scope_block, 2>>();
  const bool produces = threadIdx.x >= tile_size;
  const int place = threadIdx.x % tile_size;
  auto pipeline =
      cuda::make_pipeline(cg::this_thread_block(), &state,
                          produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  for (int tile = 0; tile < tile_count; ++tile) {
    if (produces) {
      pipeline.producer_acquire();
      cuda::memcpy_async(&tiles[tile % 2][place], in + tile * tile_size + place, sizeof(int),
                         pipeline);
      pipeline.producer_commit();
    } else {
      pipeline.consumer_wait();
      out[tile * tile_size + place] = tiles[tile % 2][tile_size - 1 - place];
      pipeline.consumer_release();
    }
  }
}
void run() { expect_reversal(kernel, 2 * tile_size); }
const Case added("producers_and_consumers", run);
}  // namespace producers_and_consumers

namespace read_before_the_wait {
__global__ void kernel(const int* in, int* out) {
  __shared__ int tile[tile_size];
  __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(int));  // fault: shared-race
  __pipeline_commit();
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x];  // fault: shared-race
  __pipeline_wait_prior(0);
}
void run() { kernel<<<1, tile_size>>>(device_array(tile_size), unset_array(tile_size)); }
const Case added("read_before_the_wait", run);
}  // namespace read_before_the_wait

namespace wait_without_a_commit {
__global__ void kernel(const int* in, int* out) {
  __shared__ int tile[tile_size];
  __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(int));  // fault: shared-race
  __pipeline_wait_prior(0);
  out[threadIdx.x] = tile[threadIdx.x];  // fault: shared-race
}
void run() { kernel<<<1, tile_size>>>(device_array(tile_size), unset_array(tile_size)); }
const Case added("wait_without_a_commit", run);
}  // namespace wait_without_a_commit

namespace wait_without_a_barrier {
__global__ void kernel(const int* in, int* out) {
  __shared__ int tile[tile_size];
  auto own = cuda::make_pipeline();
  cuda::memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(int), own);  // fault: shared-race
  own.producer_commit();
  __syncthreads();
  own.consumer_wait();
  out[threadIdx.x] = tile[tile_size - 1 - threadIdx.x];  // fault: shared-race
}
void run() { kernel<<<1, tile_size>>>(device_array(tile_size), unset_array(tile_size)); }
const Case added("wait_without_a_barrier", run);
}  // namespace wait_without_a_barrier
