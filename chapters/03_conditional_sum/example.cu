// Sums only some elements of an array: those above a threshold, among every seventh. Thrust's
// iterators pick the elements while the sum runs, so there is one pass and no temporary array.
// It gives away steps 3.1 and 3.3, so write those first.
// Run it with a GPU, or without one. An optional argument sets the number of elements.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/03_conditional_sum/example.cu
#include <cuda_runtime.h>
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/transform_reduce.h>

#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <random>
#include <vector>

// The wanted indices are offset, offset + stride, offset + 2 * stride and so on.
struct StridedIndex {
  size_t offset;
  size_t stride;
  __host__ __device__ size_t operator()(size_t position) const {
    return offset + position * stride;
  }
};

// Leaving a value out of a sum is the same as adding 0 in its place. A NaN is never above.
struct KeepAbove {
  float threshold;
  __host__ __device__ double operator()(float value) const {
    return value > threshold ? value : 0.0;
  }
};

// `values` points to device memory, and `stride` is at least 1.
double sum_on_gpu(const float* values, size_t count, size_t offset, size_t stride,
                  float threshold) {
  // None of these three takes any memory. Each computes an element when it is asked for one.
  const thrust::counting_iterator<size_t> positions(0);
  const auto indices = thrust::make_transform_iterator(positions, StridedIndex{offset, stride});
  const auto view = thrust::make_permutation_iterator(values, indices);
  const size_t length = offset < count ? (count - offset - 1) / stride + 1 : 0;

  // The type of the initial value is the type of the sum: 0.0, not 0 and not 0.0f.
  return thrust::transform_reduce(thrust::device, view, view + length, KeepAbove{threshold}, 0.0,
                                  thrust::plus<double>{});
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
  std::exit(1);
}

size_t read_count(int argc, char** argv) {
  if (argc < 2) return 100'003;
  char* end = nullptr;
  const long long count = std::strtoll(argv[1], &end, 10);
  if (end != argv[1] && *end == '\0' && count >= 0 && count <= 4'000'000'000) return count;
  std::fprintf(stderr, "the count must be a whole number from 0 to 4000000000, not %s\n", argv[1]);
  std::exit(2);
}

int main(int argc, char** argv) {
  constexpr size_t offset = 1;
  constexpr size_t stride = 7;
  constexpr float threshold = 100;

  const size_t count = read_count(argc, argv);
  std::vector<float> values(count);
  std::mt19937 generator(3);
  std::uniform_real_distribution<float> amount(0, 200);
  for (float& value : values) value = amount(generator);
  if (offset < count) values[offset] = NAN;

  float* device_values = nullptr;
  check(cudaMalloc(&device_values, count * sizeof(float)), "allocate the values");
  check(cudaMemcpy(device_values, values.data(), count * sizeof(float), cudaMemcpyHostToDevice),
        "copy the values");
  double sum = 0;
  try {  // Thrust checks its own calls and launches, and throws an exception when one fails
    sum = sum_on_gpu(device_values, count, offset, stride, threshold);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cannot sum the values: %s\n", error.what());
    return 1;
  }
  check(cudaFree(device_values), "free the values");
  std::printf("the selected values add up to %.17g\n", sum);

  double expected = 0;
  double magnitude = 0;
  for (size_t index = offset; index < count; index += stride) {
    if (values[index] > threshold) {
      expected += values[index];
      magnitude += std::fabs(values[index]);
    }
  }

  // The GPU adds in another order, so it rounds differently. On either side, one addition is wrong
  // by at most DBL_EPSILON / 2 times the sum of the magnitudes.
  const size_t additions = count / stride + 1;
  const double tolerance = additions * DBL_EPSILON * magnitude;
  if (!(std::fabs(sum - expected) <= tolerance)) {  // written with ! so that a NaN fails
    std::fprintf(stderr, "mismatch: the CPU found %.17g\n", expected);
    return 1;
  }
  std::puts("ok");
}
