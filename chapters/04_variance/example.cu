// Computes the mean and the variance of an array in one pass. Each value starts as a group of one,
// and a reduction merges the groups' moments. The values lie near 10,000,000 and differ by less
// than 1, where the school formula E[x^2] - E[x]^2 would lose the answer to rounding.
// It gives away step 1.3, so write that first.
// Run it with a GPU, or without one. An optional argument sets the number of elements.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/04_variance/example.cu
#include <cuda_runtime.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

constexpr unsigned block_size = 256;  // a power of two, so that the tree can halve it down to 1
constexpr size_t max_blocks = 1024;   // about as many as a large GPU runs at once

struct Moments {
  double count;
  double mean;                // measured from an origin, so that it keeps more of its digits
  double squared_deviations;  // their sum, measured from this group's own mean
};

// The merge of Chan, Golub and LeVeque. An empty group is its identity.
__device__ Moments merge(Moments left, Moments right) {
  if (right.count == 0) return left;  // for two empty groups, we would divide 0 by 0
  const double count = left.count + right.count;
  const double gap = right.mean - left.mean;
  const double right_share = right.count / count;
  const double squares = left.squared_deviations + right.squared_deviations;
  return {count, left.mean + gap * right_share, squares + gap * gap * left.count * right_share};
}

// All threads of the block must call it. Thread 0 stores the result.
__device__ void merge_block(Moments own, Moments* result) {
  __shared__ Moments tile[block_size];
  tile[threadIdx.x] = own;
  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    __syncthreads();  // no thread reads a slot before the level above has written it
    if (threadIdx.x < half) tile[threadIdx.x] = merge(tile[threadIdx.x], tile[threadIdx.x + half]);
  }
  if (threadIdx.x == 0) *result = tile[0];
}

__global__ void merge_values(const double* values, size_t count, double origin, Moments* groups) {
  const size_t threads = size_t{gridDim.x} * block_size;
  Moments own{};
  for (size_t index = blockIdx.x * block_size + threadIdx.x; index < count; index += threads) {
    own = merge(own, {1, values[index] - origin, 0});
  }
  merge_block(own, &groups[blockIdx.x]);
}

// Runs as one block. It needs a loop, because there may be more groups than it has threads.
__global__ void merge_groups(const Moments* groups, unsigned count, Moments* all) {
  Moments own{};
  for (unsigned group = threadIdx.x; group < count; group += block_size) {
    own = merge(own, groups[group]);
  }
  merge_block(own, all);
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
  const size_t count = read_count(argc, argv);
  std::vector<double> values(count);
  std::mt19937 generator(4);
  std::uniform_real_distribution<double> measurement(1e7, 1e7 + 1);
  for (double& value : values) value = measurement(generator);
  const double origin = count > 0 ? values[0] : 0;

  const unsigned blocks = std::min(count / block_size + 1, max_blocks);
  double* device_values = nullptr;
  Moments* groups = nullptr;  // one for each block, and after those the group of all values
  Moments all{};
  check(cudaMalloc(&device_values, count * sizeof(double)), "allocate the values");
  check(cudaMalloc(&groups, (blocks + 1) * sizeof(Moments)), "allocate the groups");
  check(cudaMemcpy(device_values, values.data(), count * sizeof(double), cudaMemcpyHostToDevice),
        "copy the values");
  merge_values<<<blocks, block_size>>>(device_values, count, origin, groups);
  check(cudaGetLastError(), "launch merge_values");
  merge_groups<<<1, block_size>>>(groups, blocks, groups + blocks);
  check(cudaGetLastError(), "launch merge_groups");
  check(cudaMemcpy(&all, groups + blocks, sizeof all, cudaMemcpyDeviceToHost), "copy the moments");
  check(cudaFree(device_values), "free the values");
  check(cudaFree(groups), "free the groups");
  if (count == 0) {
    std::puts("an empty array has no mean and no variance");
  } else {  // for the sample variance, divide by count - 1
    std::printf("mean %.6f, variance %.9f\n", origin + all.mean, all.squared_deviations / count);
  }

  // The CPU takes two passes: first the mean, then the squared deviations from it.
  double mean = 0;
  double squares = 0;
  for (const double value : values) mean += (value - origin) / count;
  for (const double value : values) squares += std::pow(value - origin - mean, 2);

  // Each value causes a few roundings, each of at most DBL_EPSILON times the sum so far. The mean
  // is less than 1 from the origin, so it needs no scaling. A NaN fails both comparisons.
  const double tolerance = 8 * count * DBL_EPSILON;
  const bool mean_agrees = std::fabs(all.mean - mean) <= tolerance;
  const bool squares_agree = std::fabs(all.squared_deviations - squares) <= tolerance * squares;
  if (all.count != count || !mean_agrees || !squares_agree) {
    std::fprintf(stderr, "mismatch: the CPU found %.6f and %.9f\n", origin + mean, squares / count);
    return 1;
  }
  std::puts("ok");
}
