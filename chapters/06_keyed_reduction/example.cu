// Computes one sum for each key, like SQL's SUM(value) GROUP BY key, on rows that are not sorted.
// Each block adds its rows into a private copy of the sums in shared memory, and passes that on
// once. So the threads of the whole GPU do not queue for the same few words of global memory.
// It gives away steps 5.1, 5.2 and 6.3, so write those first.
// Run it with a GPU, or without one. An optional argument sets the number of elements.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/06_keyed_reduction/example.cu
#include <cuda_runtime.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

constexpr unsigned key_count = 1000;  // the private sums must fit in 48 KB: at most 6144 keys
constexpr unsigned block_size = 256;
constexpr size_t rows_per_block = 4096;  // with fewer, passing the sums on is most of the work
constexpr size_t max_blocks = 1024;      // about as many as a large GPU runs at once

// `sums` must start at zero. A row whose key is not below key_count is skipped.
__global__ void sum_by_key(const unsigned* keys, const double* values, size_t rows, double* sums) {
  __shared__ double private_sums[key_count];
  for (unsigned key = threadIdx.x; key < key_count; key += block_size) private_sums[key] = 0;
  __syncthreads();  // no thread adds to a sum before it is cleared

  const size_t threads = size_t{gridDim.x} * block_size;
  for (size_t row = blockIdx.x * block_size + threadIdx.x; row < rows; row += threads) {
    const unsigned key = keys[row];
    // With a plain +=, two threads could load the same old sum, and one value would be lost.
    if (key < key_count) atomicAdd(&private_sums[key], values[row]);
  }
  __syncthreads();  // no thread passes a sum on while another is still adding to it

  for (unsigned key = threadIdx.x; key < key_count; key += block_size) {
    if (private_sums[key] != 0) atomicAdd(&sums[key], private_sums[key]);
  }
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
  std::exit(1);
}

std::vector<double> sums_on_gpu(const std::vector<unsigned>& keys,
                                const std::vector<double>& values) {
  const size_t rows = keys.size();
  unsigned* device_keys = nullptr;
  double* device_values = nullptr;
  double* device_sums = nullptr;
  check(cudaMalloc(&device_keys, rows * sizeof(unsigned)), "allocate the keys");
  check(cudaMalloc(&device_values, rows * sizeof(double)), "allocate the values");
  check(cudaMalloc(&device_sums, key_count * sizeof(double)), "allocate the sums");
  check(cudaMemcpy(device_keys, keys.data(), rows * sizeof(unsigned), cudaMemcpyHostToDevice),
        "copy the keys");
  check(cudaMemcpy(device_values, values.data(), rows * sizeof(double), cudaMemcpyHostToDevice),
        "copy the values");
  check(cudaMemset(device_sums, 0, key_count * sizeof(double)), "clear the sums");

  const unsigned blocks = std::min(rows / rows_per_block + 1, max_blocks);
  sum_by_key<<<blocks, block_size>>>(device_keys, device_values, rows, device_sums);
  check(cudaGetLastError(), "launch sum_by_key");

  std::vector<double> sums(key_count);
  check(cudaMemcpy(sums.data(), device_sums, key_count * sizeof(double), cudaMemcpyDeviceToHost),
        "copy the sums");
  check(cudaFree(device_keys), "free the keys");
  check(cudaFree(device_values), "free the values");
  check(cudaFree(device_sums), "free the sums");
  return sums;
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
  const size_t rows = read_count(argc, argv);
  std::vector<unsigned> keys(rows);
  std::vector<double> values(rows);
  std::mt19937 generator(6);
  std::uniform_real_distribution<double> amount(-20, 100);
  for (unsigned& key : keys) key = generator() % key_count;
  for (double& value : values) value = amount(generator);

  const std::vector<double> sums = sums_on_gpu(keys, values);
  std::printf("%zu rows and %u keys; the first three sums are %.2f, %.2f and %.2f\n", rows,
              key_count, sums[0], sums[1], sums[2]);

  std::vector<double> expected(key_count);
  std::vector<double> magnitudes(key_count);
  std::vector<size_t> additions(key_count);
  for (size_t row = 0; row < rows; ++row) {
    expected[keys[row]] += values[row];
    magnitudes[keys[row]] += std::fabs(values[row]);
    ++additions[keys[row]];
  }
  for (unsigned key = 0; key < key_count; ++key) {
    // Atomics add in any order, so the last digits may change from run to run. On either side, one
    // addition is wrong by at most DBL_EPSILON / 2 times the sum of the magnitudes.
    const double tolerance = additions[key] * DBL_EPSILON * magnitudes[key];
    if (!(std::fabs(sums[key] - expected[key]) <= tolerance)) {  // with !, a NaN fails too
      std::fprintf(stderr, "mismatch: key %u has %.17g, but the CPU found %.17g\n", key, sums[key],
                   expected[key]);
      return 1;
    }
  }
  std::puts("ok");
}
