// Thrust beside hand-written kernels.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include "../cases/case.cuh"

namespace vectors_and_kernels {
struct Square {
  __host__ __device__ int operator()(int value) const {
#ifdef __CUDA_ARCH__
    return __mul24(value, value);
#else
    return 0;
#endif
  }
};
__global__ void negate(int* values) { values[threadIdx.x] *= -1; }
void run() {
  thrust::device_vector<int> values(4);
  thrust::sequence(values.begin(), values.end(), 1);
  negate<<<1, 4>>>(thrust::raw_pointer_cast(values.data()));
  thrust::sort(values.begin(), values.end());
  expect(values[0], -4);
  expect(thrust::transform_reduce(values.begin(), values.end(), Square(), 0, thrust::plus<int>()),
         30);
  thrust::host_vector<int> host = values;
  thrust::sort(host.data(), host.data() + 4, thrust::greater<int>());
  expect(host[0], -1);
}
const Case added("vectors_and_kernels", run);
}  // namespace vectors_and_kernels

namespace raw_pointers_with_a_policy {
void run() {
  int* values = device_array(8, 1);
  thrust::inclusive_scan(thrust::device, values, values + 8, values);
  thrust::sort(thrust::cuda::par.on(nullptr), values, values + 8,
               [] __device__(int a, int b) { return a > b; });
  expect(fetch(values), 8);
  expect(
      thrust::reduce(thrust::device_pointer_cast(values), thrust::device_pointer_cast(values + 8)),
      36);
}
const Case added("raw_pointers_with_a_policy", run);
}  // namespace raw_pointers_with_a_policy

namespace raw_pointers_without_one {
void run() {
  int* values = device_array(8, 1);
  thrust::sort(values, values + 8);  // fault: device-pointer
}
const Case added("raw_pointers_without_one", run);
}  // namespace raw_pointers_without_one

namespace output_too_short {
void run() {
  thrust::device_vector<int> values(8), sums(7);
  thrust::inclusive_scan(values.begin(), values.end(), sums.begin());  // fault: out-of-bounds
}
const Case added("output_too_short", run);
}  // namespace output_too_short

namespace vector_out_of_scope {
__global__ void kernel(int* values) {
  values[threadIdx.x] = 1;  // fault: use-after-free
}
void run() {
  int* values = thrust::raw_pointer_cast(thrust::device_vector<int>(8).data());
  kernel<<<1, 8>>>(values);
}
const Case added("vector_out_of_scope", run);
}  // namespace vector_out_of_scope
