// Keeps the values above a threshold, in their order: a stable compaction in three phases. Count
// what each tile keeps, scan those counts to find where each tile starts, and compact the tiles.
// It gives away steps 5.3 and 5.4, so write those first.
// Run it with a GPU, or without one. An optional argument sets the number of elements.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/05_histogram_compaction/example.cu
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

constexpr unsigned block_size = 256;  // a tile has one value for each thread of a block
constexpr float threshold = 900;

// The sum of the values of the threads up to and including this one. All threads must call it.
__device__ unsigned block_inclusive_scan(unsigned value) {
  __shared__ unsigned sums[block_size];
  for (unsigned distance = 1; distance < block_size; distance *= 2) {
    sums[threadIdx.x] = value;
    __syncthreads();  // no thread reads a sum before it is written
    if (threadIdx.x >= distance) value += sums[threadIdx.x - distance];
    __syncthreads();  // no thread overwrites a sum before it is read
  }
  return value;
}

__global__ void count_tiles(const float* values, size_t count, unsigned* tile_counts) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  // This barrier counts the threads that pass `true`. None goes on before all have been counted.
  const unsigned kept = __syncthreads_count(index < count && values[index] > threshold);
  if (threadIdx.x == 0) tile_counts[blockIdx.x] = kept;
}

// Replaces each tile's count by the place where its output ends. It runs as one block, which takes
// block_size counts in each round, and carries their total into the next round.
__global__ void scan_tile_counts(unsigned* tile_counts, unsigned tiles) {
  unsigned carry = 0;
  for (unsigned first = 0; first < tiles; first += block_size) {
    const unsigned tile = first + threadIdx.x;
    const unsigned end = carry + block_inclusive_scan(tile < tiles ? tile_counts[tile] : 0);
    if (tile < tiles) tile_counts[tile] = end;
    __syncthreads();  // no thread reads the carry before the last thread has written it
    if (first + block_size < tiles) carry = tile_counts[first + block_size - 1];
  }
}

__global__ void compact_tiles(const float* values, size_t count, const unsigned* tile_ends,
                              float* kept_values) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  const bool keep = index < count && values[index] > threshold;
  const unsigned tile_start = blockIdx.x == 0 ? 0 : tile_ends[blockIdx.x - 1];
  const unsigned kept_so_far = block_inclusive_scan(keep ? 1 : 0);  // it counts this value too
  if (keep) kept_values[tile_start + kept_so_far - 1] = values[index];
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
  std::exit(1);
}

std::vector<float> compact_on_gpu(const std::vector<float>& values) {
  const size_t count = values.size();
  if (count == 0) return {};  // a launch of zero blocks is an error
  const unsigned tiles = (count + block_size - 1) / block_size;
  float* input = nullptr;
  float* output = nullptr;
  unsigned* per_tile = nullptr;  // first each tile's count, and after the scan its end
  check(cudaMalloc(&input, count * sizeof(float)), "allocate the input");
  check(cudaMalloc(&output, count * sizeof(float)), "allocate the output");
  check(cudaMalloc(&per_tile, tiles * sizeof(unsigned)), "allocate the counts");
  check(cudaMemcpy(input, values.data(), count * sizeof(float), cudaMemcpyHostToDevice),
        "copy the values");

  count_tiles<<<tiles, block_size>>>(input, count, per_tile);
  check(cudaGetLastError(), "launch count_tiles");
  scan_tile_counts<<<1, block_size>>>(per_tile, tiles);
  check(cudaGetLastError(), "launch scan_tile_counts");
  compact_tiles<<<tiles, block_size>>>(input, count, per_tile, output);
  check(cudaGetLastError(), "launch compact_tiles");

  unsigned total = 0;  // the output ends where the last tile ends
  check(cudaMemcpy(&total, per_tile + tiles - 1, sizeof total, cudaMemcpyDeviceToHost),
        "copy the total");
  std::vector<float> kept(total);
  check(cudaMemcpy(kept.data(), output, total * sizeof(float), cudaMemcpyDeviceToHost),
        "copy the kept values");
  check(cudaFree(input), "free the input");
  check(cudaFree(output), "free the output");
  check(cudaFree(per_tile), "free the counts");
  return kept;
}

size_t read_count(int argc, char** argv) {
  if (argc < 2) return 70'001;
  char* end = nullptr;
  const long long count = std::strtoll(argv[1], &end, 10);
  if (end != argv[1] && *end == '\0' && count >= 0 && count <= 4'000'000'000) return count;
  std::fprintf(stderr, "the count must be a whole number from 0 to 4000000000, not %s\n", argv[1]);
  std::exit(2);
}

int main(int argc, char** argv) {
  std::vector<float> values(read_count(argc, argv));
  std::mt19937 generator(5);
  for (float& value : values) value = generator() % 2000;

  const std::vector<float> kept = compact_on_gpu(values);
  std::printf("%zu of %zu values are above %g\n", kept.size(), values.size(), threshold);

  std::vector<float> expected;
  for (const float value : values) {
    if (value > threshold) expected.push_back(value);
  }
  if (kept != expected) {  // the values are only copied, so they must be equal; a NaN never is
    std::fprintf(stderr, "mismatch: the CPU keeps other values, or keeps them in another order\n");
    return 1;
  }
  std::puts("ok");
}
