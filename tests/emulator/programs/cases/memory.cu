// Accesses to memory that is not there, not written yet, or the other side's.
#include "case.cuh"

namespace halo_before_the_start {
__global__ void kernel(const int* in, int* out) {
  out[threadIdx.x] = in[threadIdx.x - 1];  // fault: out-of-bounds
}
void run() { kernel<<<1, 32>>>(device_array(32), device_array(32)); }
const Case added("halo_before_the_start", run);
}  // namespace halo_before_the_start

namespace dynamic_shared_in_elements {
__global__ void kernel() {
  extern __shared__ float tile[];
  tile[threadIdx.x] = 0;  // fault: out-of-bounds
}
void run() { kernel<<<1, 64, 64>>>(); }
const Case added("dynamic_shared_in_elements", run);
}  // namespace dynamic_shared_in_elements

namespace past_the_end_of_a_row {
__global__ void kernel() {
  __shared__ float tile[4][8];
  if (threadIdx.x == 0) tile[0][blockDim.x] = 0;  // fault: out-of-bounds
}
void run() { kernel<<<1, 8>>>(); }
const Case added("past_the_end_of_a_row", run);
}  // namespace past_the_end_of_a_row

namespace local_array_like_a_shared_one {
__global__ void kernel(int* out) {
  __shared__ int tile[4];
  const int mine[4] = {1, 2, 3, 4};
  tile[threadIdx.x] = mine[threadIdx.x + 1];  // fault: out-of-bounds
  out[threadIdx.x] = tile[threadIdx.x];
}
void run() { kernel<<<1, 4>>>(device_array(4)); }
const Case added("local_array_like_a_shared_one", run);
}  // namespace local_array_like_a_shared_one

namespace constant_table {
__constant__ float weights[5];
__global__ void kernel(float* out) {
  out[threadIdx.x] = weights[threadIdx.x];  // fault: out-of-bounds
}
void run() { kernel<<<1, 6>>>(device_array<float>(6)); }
const Case added("constant_table", run);
}  // namespace constant_table

namespace atomic_past_the_bins {
__global__ void kernel(int* bins) {
  atomicAdd(bins + threadIdx.x / 3, 1);  // fault: out-of-bounds
}
void run() { kernel<<<1, 32>>>(device_array(10)); }
const Case added("atomic_past_the_bins", run);
}  // namespace atomic_past_the_bins

namespace vector_over_the_tail {
__global__ void kernel(const float* in, float* out) {
  const float4 four = reinterpret_cast<const float4*>(in)[threadIdx.x];  // fault: out-of-bounds
  out[threadIdx.x] = four.x;
}
void run() { kernel<<<1, 3>>>(device_array<float>(10), device_array<float>(3)); }
const Case added("vector_over_the_tail", run);
}  // namespace vector_over_the_tail

namespace vector_at_an_odd_offset {
__global__ void kernel(const float* in, float* out) {
  const float2 two = *reinterpret_cast<const float2*>(in + 1);  // fault: misaligned
  *out = two.x;
}
void run() { kernel<<<1, 1>>>(device_array<float>(4), device_array<float>(1)); }
const Case added("vector_at_an_odd_offset", run);
}  // namespace vector_at_an_odd_offset

namespace doubles_after_an_odd_count {
__global__ void kernel() {
  extern __shared__ int counts[];
  double* sums = reinterpret_cast<double*>(counts + 3);
  sums[threadIdx.x] = 0;  // fault: misaligned
}
void run() { kernel<<<1, 4, 64>>>(); }
const Case added("doubles_after_an_odd_count", run);
}  // namespace doubles_after_an_odd_count

namespace total_never_zeroed {
__global__ void kernel(int* total) {
  atomicAdd(total, 1);  // fault: uninitialized-read
}
void run() {
  int* total = nullptr;
  cudaMalloc(&total, sizeof(int));
  kernel<<<1, 32>>>(total);
  expect(fetch(total), 32);
}
const Case added("total_never_zeroed", run);
}  // namespace total_never_zeroed

namespace tail_of_the_tile {
__global__ void kernel(int* out, unsigned count) {
  __shared__ int tile[32];
  if (blockIdx.x * 32 + threadIdx.x < count) tile[threadIdx.x] = 1;
  __syncthreads();
  atomicAdd(out, tile[31 - threadIdx.x]);  // fault: uninitialized-read
}
void run() {
  int* out = device_array(1);
  kernel<<<2, 32>>>(out, 50);
  expect(fetch(out), 50);
}
const Case added("tail_of_the_tile", run);
}  // namespace tail_of_the_tile

namespace member_never_written {
struct Pair {
  int key, value;
};
__global__ void kernel(int* out) {
  __shared__ Pair tile[32];
  tile[threadIdx.x].key = 1;
  out[threadIdx.x] = tile[threadIdx.x].value;  // fault: uninitialized-read
}
void run() {
  int* out = device_array(32);
  kernel<<<1, 32>>>(out);
  expect(fetch(out), 0);
}
const Case added("member_never_written", run);
}  // namespace member_never_written

namespace host_pointer_in_a_struct {
struct Matrix {
  int width;
  float* elements;
};
__global__ void kernel(const Matrix* matrix) {
  matrix->elements[threadIdx.x] = 0;  // fault: host-pointer
}
void run() {
  std::vector<float> elements(32);
  kernel<<<1, 32>>>(device_array(1, Matrix{32, elements.data()}));  // fault: host-pointer
}
const Case added("host_pointer_in_a_struct", run);
}  // namespace host_pointer_in_a_struct

namespace result_on_the_stack {
__global__ void kernel(int* total) {
  atomicAdd(total, 1);  // fault: host-pointer
}
void run() {
  int total = 0;
  kernel<<<1, 32>>>(&total);  // fault: host-pointer
}
const Case added("result_on_the_stack", run);
}  // namespace result_on_the_stack

namespace address_of_a_device_variable {
__device__ int total;
__global__ void kernel(int* out) { *out = 1; }
void run() {
  kernel<<<1, 1>>>(&total);  // fault: host-pointer
}
const Case added("address_of_a_device_variable", run);
}  // namespace address_of_a_device_variable

namespace address_as_a_symbol {
__constant__ int limit;
void run() {
  const int value = 3;
  cudaMemcpyToSymbol(&limit, &value, sizeof value);  // fault: host-pointer
}
const Case added("address_as_a_symbol", run);
}  // namespace address_as_a_symbol

namespace host_fills_device_memory {
void run() {
  int* values = device_array(32);
  memset(values, 0, 128);  // fault: device-pointer
}
const Case added("host_fills_device_memory", run);
}  // namespace host_fills_device_memory

namespace host_reads_a_device_variable {
__device__ int total;
void run() {
  printf("%d\n", total);  // fault: device-pointer
}
const Case added("host_reads_a_device_variable", run);
}  // namespace host_reads_a_device_variable

namespace copy_after_free {
void run() {
  int* values = device_array(1);
  cudaFree(values);
  int value = 0;
  cudaMemcpy(&value, values, sizeof value, cudaMemcpyDeviceToHost);  // fault: use-after-free
}
const Case added("copy_after_free", run);
}  // namespace copy_after_free

namespace freed_and_allocated_again {
__global__ void kernel(int* values) {
  values[threadIdx.x] = 1;  // fault: use-after-free
}
void run() {
  int* old = device_array(32);
  cudaFree(old);
  device_array(32);
  kernel<<<1, 32>>>(old);
}
const Case added("freed_and_allocated_again", run);
}  // namespace freed_and_allocated_again

namespace free_after_reset {
void run() {
  int* values = device_array(1);
  cudaDeviceReset();
  cudaFree(values);  // warning: use-after-free
}
const Case added("free_after_reset", run);
}  // namespace free_after_reset

namespace mean_of_nothing {
__global__ void kernel(int* values) {
  values[0] = values[1] / values[2];  // fault: division-by-zero
}
void run() { kernel<<<1, 1>>>(device_array(3)); }
const Case added("mean_of_nothing", run);
}  // namespace mean_of_nothing
