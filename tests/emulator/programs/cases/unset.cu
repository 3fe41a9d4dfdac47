// Values that nothing has set: an error where they matter, and a warning or nothing elsewhere.
#include "case.cuh"

namespace unset_maximum {
__global__ void kernel(const float* values, float* out) {
  float best;
  for (int index = 0; index < 4; ++index) {
    if (values[index] > best) best = values[index];  // fault: uninitialized-read
  }
  *out = best;
}
void run() {
  float* out = device_array<float>(1);
  kernel<<<1, 1>>>(device_array<float>(4, 1), out);
  expect(fetch(out), 1);
}
const Case added("unset_maximum", run);
}  // namespace unset_maximum

namespace unset_local_array {
__global__ void kernel(const int* values, int* out) {
  int counts[4];
  for (int index = 0; index < 8; ++index) ++counts[values[index]];  // fault: uninitialized-read
  *out = counts[1];
}
void run() {
  int* out = device_array(1);
  kernel<<<1, 1>>>(device_array(8, 1), out);
  expect(fetch(out), 8);
}
const Case added("unset_local_array", run);
}  // namespace unset_local_array

namespace unset_past_the_end {
__global__ void kernel(const float* values, int count, float* out) {
  float value;
  if (threadIdx.x < count) value = values[threadIdx.x];
  for (int distance = 16; distance > 0; distance /= 2) {
    value += __shfl_down_sync(all_lanes, value, distance);  // fault: uninitialized-read
  }
  if (threadIdx.x == 0) *out = value;
}
void run() {
  float* out = device_array<float>(1);
  kernel<<<1, 32>>>(device_array<float>(20, 1), 20, out);
  expect(fetch(out), 20);
}
const Case added("unset_past_the_end", run);
}  // namespace unset_past_the_end

namespace unset_loop_counter {
__global__ void kernel(int* out) {
  int index;
  for (; index < 4; ++index) out[index] = 1;  // fault: uninitialized-read
}
void run() {
  int* out = device_array(4);
  kernel<<<1, 1>>>(out);
  expect(fetch(out), 1);
}
const Case added("unset_loop_counter", run);
}  // namespace unset_loop_counter

namespace unset_flag {
__global__ void kernel(const int* values, int* out) {
  bool found;
  if (values[0] == 5) found = true;
  *out = found ? 1 : 0;  // fault: uninitialized-read
}
void run() {
  int* out = device_array(1);
  kernel<<<1, 1>>>(device_array(1), out);
  expect(fetch(out), 0);
}
const Case added("unset_flag", run);
}  // namespace unset_flag

namespace broadcast_into_an_unset_variable {
__global__ void kernel(int* counter, double* out) {
  int first;
  double scale;
  if (threadIdx.x == 0) {
    first = atomicAdd(counter, 32);
    scale = 0.5;
  }
  first = __shfl_sync(all_lanes, first, 0);
  scale = __shfl_sync(all_lanes, scale, 0);
  out[first + threadIdx.x] = threadIdx.x * scale;
}
void run() {
  double* out = device_array<double>(32);
  kernel<<<1, 32>>>(device_array(1), out);
  expect(fetch(out + 31), 15.5);
}
const Case added("broadcast_into_an_unset_variable", run);
}  // namespace broadcast_into_an_unset_variable

namespace locals_that_are_set_later {
struct Pair {
  char tag;
  double value;
};
__device__ void split(float whole, float* low, float& high) { high = *low = whole / 2; }
__global__ void kernel(Pair* out) {
  float low, high, sine, cosine;
  split(4, &low, high);
  sincosf(0, &sine, &cosine);
  int stack[8];
  stack[0] = 1;
  float4 vector;
  vector.x = low + high + sine + cosine + stack[0];
  Pair pair;
  pair.tag = 'a';
  pair.value = vector.x;
  *out = pair;
}
void run() {
  Pair* out = unset_array<Pair>(1);
  kernel<<<1, 1>>>(out);
  expect(fetch(out).value, 6);
}
const Case added("locals_that_are_set_later", run);
}  // namespace locals_that_are_set_later

namespace warm_up_on_unset_input {
__global__ void kernel(const float* in, float* out) {
  out[threadIdx.x] = 2 * in[threadIdx.x];  // warning: uninitialized-read
}
void run() {
  float *in = unset_array<float>(32), *out = unset_array<float>(32);
  kernel<<<1, 32>>>(in, out);
  cudaMemset(in, 0, 32 * sizeof(float));
  kernel<<<1, 32>>>(in, out);
  expect(fetch(out + 3), 0);
}
const Case added("warm_up_on_unset_input", run);
}  // namespace warm_up_on_unset_input

namespace scan_over_unused_slots {
__global__ void kernel(int* values, int count) {
  __shared__ int sums[64];
  if (threadIdx.x < count) sums[threadIdx.x] = values[threadIdx.x];
  for (int distance = 1; distance < 64; distance *= 2) {
    __syncthreads();
    const int lower = threadIdx.x >= distance ? threadIdx.x - distance : threadIdx.x;
    const int sum = sums[threadIdx.x] + sums[lower];  // warning: uninitialized-read
    __syncthreads();
    if (threadIdx.x >= distance) sums[threadIdx.x] = sum;
  }
  if (threadIdx.x < count) values[threadIdx.x] = sums[threadIdx.x];
}
void run() {
  int* values = device_array(40, 1);
  kernel<<<1, 64>>>(values, 40);
  expect(fetch(values + 39), 40);
}
const Case added("scan_over_unused_slots", run);
}  // namespace scan_over_unused_slots

namespace garbage_passes_through_two_kernels {
__global__ void square(const float* in, float* out) {
  out[threadIdx.x] = in[threadIdx.x] * 0.5f;  // fault: uninitialized-read
}
__global__ void total(const float* in, float* out) { atomicAdd(out, in[threadIdx.x]); }
void run() {
  float *halves = unset_array<float>(32), *out = device_array<float>(1);
  square<<<1, 32>>>(unset_array<float>(32), halves);
  total<<<1, 32>>>(halves, out);
  const float result = fetch(out);
  expect(result, result);
}
const Case added("garbage_passes_through_two_kernels", run);
}  // namespace garbage_passes_through_two_kernels

namespace grid_misses_the_tail {
__global__ void kernel(int* out) { out[blockIdx.x * 32 + threadIdx.x] = 1; }
void run() {
  int* out = unset_array(100);
  kernel<<<100 / 32, 32>>>(out);
  std::vector<int> host(100);
  cudaMemcpy(host.data(), out, 400, cudaMemcpyDeviceToHost);  // fault: uninitialized-read
  long long sum = 0;
  for (const int value : host) sum += value;
  expect(sum, 100);
}
const Case added("grid_misses_the_tail", run);
}  // namespace grid_misses_the_tail

namespace only_the_written_part_is_used {
__global__ void kernel(int* out) { out[threadIdx.x] = 1; }
void run() {
  int* out = unset_array(100);
  kernel<<<1, 32>>>(out);
  std::vector<int> host(100);
  cudaMemcpy(host.data(), out, 100 * sizeof(int), cudaMemcpyDeviceToHost);
  host.resize(32);
  int sum = 0;
  for (const int value : host) sum += value;
  expect(sum, 32);
}
const Case added("only_the_written_part_is_used", run);
}  // namespace only_the_written_part_is_used
