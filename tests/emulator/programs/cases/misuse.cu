// Aliasing, sizes of copies, leaks, and values that C++ or CUDA leaves undefined.
#include <cstdint>

#include "case.cuh"

namespace restricted_halves_of_one_array {
__global__ void kernel(const int* __restrict__ in, int* __restrict__ out) {
  out[threadIdx.x] = in[31 - threadIdx.x] + 1;
}
void run() {
  int* values = device_array(64);
  kernel<<<1, 32>>>(values, values + 32);
  kernel<<<1, 32>>>(values + 32, values);
  expect(fetch(values), 2);
}
const Case added("restricted_halves_of_one_array", run);
}  // namespace restricted_halves_of_one_array

namespace restricted_inputs_are_the_same {
__global__ void kernel(const int* __restrict__ left, const int* __restrict__ right, int* out) {
  atomicAdd(out, left[threadIdx.x] * right[threadIdx.x]);
}
void run() {
  int *values = device_array(32, 2), *out = device_array(1);
  kernel<<<1, 32>>>(values, values, out);
  expect(fetch(out), 128);
}
const Case added("restricted_inputs_are_the_same", run);
}  // namespace restricted_inputs_are_the_same

namespace restricted_output_overlaps_the_input {
__global__ void kernel(const int* __restrict__ in, int* __restrict__ out) {
  for (int index = 0; index < 8; ++index) out[index] = in[index] + 1;  // fault: aliasing
}
void run() {
  int* values = device_array(9);
  kernel<<<1, 1>>>(values, values + 1);  // fault: aliasing
}
const Case added("restricted_output_overlaps_the_input", run);
}  // namespace restricted_output_overlaps_the_input

namespace dynamic_shared_memory_in_two_parts {
__global__ void kernel(float* out) {
  extern __shared__ int keys[];
  extern __shared__ float weights[];
  keys[threadIdx.x] = threadIdx.x;
  weights[32 + threadIdx.x] = 0.5f;
  __syncthreads();
  out[threadIdx.x] = keys[31 - threadIdx.x] * weights[32];
}
void run() {
  float* out = device_array<float>(32);
  kernel<<<1, 32, 256>>>(out);
  expect(fetch(out), 15.5);
}
const Case added("dynamic_shared_memory_in_two_parts", run);
}  // namespace dynamic_shared_memory_in_two_parts

namespace memset_of_elements {
void run() {
  double* values = nullptr;
  cudaMalloc(&values, 100 * sizeof(double));
  cudaMemset(values, 0, 100);  // warning: invalid-copy
}
const Case added("memset_of_elements", run);
}  // namespace memset_of_elements

namespace copy_of_a_pointers_size {
void run() {
  const float host[16] = {};
  float* values = nullptr;
  cudaMalloc(&values, sizeof host);
  cudaMemcpy(values, host, sizeof(values), cudaMemcpyHostToDevice);  // warning: invalid-copy
}
const Case added("copy_of_a_pointers_size", run);
}  // namespace copy_of_a_pointers_size

namespace copies_of_a_part {
void run() {
  int host[64] = {};
  int* values = nullptr;
  cudaMalloc(&values, sizeof host);
  const size_t chunk_bytes = sizeof host / 4;
  for (int chunk = 0; chunk < 4; ++chunk) {
    cudaMemcpy(values + chunk * 16, host, chunk_bytes, cudaMemcpyHostToDevice);
  }
  cudaMemcpy(host, values, 16 * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemset(values, -1, sizeof host);
  cudaMemset(values, 0xffffffff, sizeof host);
  cudaMemset(values, 0x3f, sizeof host);
  expect(fetch(values), 0x3f3f3f3f);
}
const Case added("copies_of_a_part", run);
}  // namespace copies_of_a_part

namespace memset_to_the_largest_int {
void run() {
  cudaMemset(device_array(4), INT32_MAX, 4 * sizeof(int));  // warning: invalid-copy
}
const Case added("memset_to_the_largest_int", run);
}  // namespace memset_to_the_largest_int

namespace download_overruns_a_vector {
void run() {
  std::vector<int> host(300);
  const int* values = device_array(301);
  cudaMemcpy(host.data(), values, 1204, cudaMemcpyDeviceToHost);  // fault: out-of-bounds
}
const Case added("download_overruns_a_vector", run);
}  // namespace download_overruns_a_vector

namespace upload_overruns_a_local_variable {
void run() {
  const int narrow = 1;
  long long* wide = device_array<long long>(1);
  cudaMemcpy(wide, &narrow, sizeof *wide, cudaMemcpyHostToDevice);  // fault: out-of-bounds
}
const Case added("upload_overruns_a_local_variable", run);
}  // namespace upload_overruns_a_local_variable

namespace leak_in_a_helper {
void step() {
  float* temporary = nullptr;
  cudaMalloc(&temporary, 1024);  // warning: leak
}
void run() {
  for (int round = 0; round < 5; ++round) step();
}
const Case added("leak_in_a_helper", run);
}  // namespace leak_in_a_helper

namespace arrays_that_are_kept {
void run() {
  int* arrays[12];
  for (int*& array : arrays) cudaMalloc(&array, 64);
  for (int round = 0; round < 12; ++round) {
    int* temporary = nullptr;
    cudaMalloc(&temporary, 64);
    cudaFree(temporary);
  }
}
const Case added("arrays_that_are_kept", run);
}  // namespace arrays_that_are_kept

namespace device_heap_is_returned {
__global__ void kernel(int* failures) {
  char* memory = static_cast<char*>(malloc(1 << 16));
  if (memory == nullptr) atomicAdd(failures, 1);
  free(memory);
}
void run() {
  int* failures = device_array(1);
  for (int round = 0; round < 200; ++round) kernel<<<1, 1>>>(failures);
  expect(fetch(failures), 0);
}
const Case added("device_heap_is_returned", run);
}  // namespace device_heap_is_returned

namespace new_on_a_full_heap {
__global__ void kernel() {
  int* memory = new int[1 << 16];
  memory[0] = 1;  // fault: out-of-bounds
}
void run() { kernel<<<1, 64>>>(); }
const Case added("new_on_a_full_heap", run);
}  // namespace new_on_a_full_heap

namespace past_the_last_member {
struct Best {
  int count;
  int keys[4];
};
__device__ void clear(Best& best, int slots) {
  for (int slot = 0; slot <= slots; ++slot) best.keys[slot] = 0;  // fault: out-of-bounds
}
__global__ void kernel(int* out) {
  Best best[2] = {};
  clear(best[0], 4);
  *out = best[0].keys[0];
}
void run() { kernel<<<1, 1>>>(device_array(1)); }
const Case added("past_the_last_member", run);
}  // namespace past_the_last_member

namespace shift_of_a_narrow_one {
__global__ void kernel(unsigned long long* out) {
  out[threadIdx.x] = 1 << threadIdx.x;  // fault: undefined-value
}
void run() { kernel<<<1, 64>>>(device_array<unsigned long long>(64)); }
const Case added("shift_of_a_narrow_one", run);
}  // namespace shift_of_a_narrow_one

namespace shifts_and_wrapping_that_are_defined {
__global__ void kernel(unsigned* out) {
  const int lane = threadIdx.x;
  unsigned hash = (1 << lane) | (lane < 31 ? 1u << (lane + 1) : 0);
  hash = hash * 2654435761u + (-lane >> 1);
  atomicAdd(reinterpret_cast<int*>(out), INT32_MAX);  // an atomic wraps round
  out[1 + lane] = hash;
}
void run() { kernel<<<1, 32>>>(device_array<unsigned>(33)); }
const Case added("shifts_and_wrapping_that_are_defined", run);
}  // namespace shifts_and_wrapping_that_are_defined

namespace product_overflows {
__global__ void kernel(int side, long long* out) {
  *out = side * side;  // fault: undefined-value
}
void run() { kernel<<<1, 1>>>(50'000, device_array<long long>(1)); }
const Case added("product_overflows", run);
}  // namespace product_overflows

namespace float_printed_as_an_int {
__global__ void kernel(const char* format, float value) {
  printf(format, value);  // fault: undefined-value
}
void run() {
  char* format = device_array<char>(3);
  cudaMemcpy(format, "%d", 3, cudaMemcpyHostToDevice);
  kernel<<<1, 1>>>(format, 1);
}
const Case added("float_printed_as_an_int", run);
}  // namespace float_printed_as_an_int

namespace active_lanes_share_one_atomic {
__global__ void kernel(int* count) {
  if (threadIdx.x % 3 != 0) return;
  const unsigned active = __activemask();
  const int leader = __ffs(active) - 1;
  int first = 0;
  if (threadIdx.x == leader) first = atomicAdd(count, __popc(active));
  __shfl_sync(active, first, leader);
}
void run() {
  int* count = device_array(1);
  kernel<<<1, 32>>>(count);
  expect(fetch(count), 11);
}
const Case added("active_lanes_share_one_atomic", run);
}  // namespace active_lanes_share_one_atomic

namespace copy_before_allocation {
void run() {
  int* values = nullptr;
  const int host[4] = {};
  cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);  // fault: invalid-argument
}
const Case added("copy_before_allocation", run);
}  // namespace copy_before_allocation

namespace allocation_without_ampersand {
void run() {
  int* values = nullptr;
  cudaMalloc(reinterpret_cast<void**>(values), 16);  // fault: invalid-argument
}
const Case added("allocation_without_ampersand", run);
}  // namespace allocation_without_ampersand

namespace free_that_fails {
void run() {
  cudaFree(pinned_array(4));      // warning: invalid-argument
  cudaFreeHost(device_array(4));  // warning: invalid-argument
  cudaFree(device_array(4) + 1);  // warning: invalid-argument
}
const Case added("free_that_fails", run);
}  // namespace free_that_fails

namespace nothing_to_copy_or_free {
void run() {
  expect(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice), cudaSuccess);
  expect(cudaFree(nullptr), cudaSuccess);
}
const Case added("nothing_to_copy_or_free", run);
}  // namespace nothing_to_copy_or_free

namespace blocks_of_no_threads {
int blocks_for(int count, int block_size) {
  return (count + block_size - 1) / block_size;  // fault: division-by-zero
}
void run() { blocks_for(5, fetch(device_array(1))); }
const Case added("blocks_of_no_threads", run);
}  // namespace blocks_of_no_threads
