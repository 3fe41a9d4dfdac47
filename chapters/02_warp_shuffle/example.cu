// Finds the largest float of an array and its index (argmax), in layers: thread, warp, block, grid.
// The lanes of a warp pass their candidates from register to register with shuffles.
// NaNs are skipped, and of equal values the first one wins.
// It gives away steps 2.1 and 2.2, so write those first.
// Run it with a GPU, or without one. An optional argument sets the number of elements.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/02_warp_shuffle/example.cu
#include <cuda_runtime.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

constexpr unsigned warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr unsigned block_size = 256;
constexpr size_t max_blocks = 1024;  // about as many as a large GPU runs at once
constexpr size_t no_index = SIZE_MAX;

struct Candidate {
  float value;
  size_t index;
};

// The identity: it loses to every number, even to a real -infinity, whose index is lower.
__host__ __device__ Candidate nobody() { return {-INFINITY, no_index}; }

// Threads meet in any order, so the index must break ties. A NaN challenger fails both tests.
__device__ Candidate better(Candidate best, Candidate challenger) {
  const bool wins_tie = challenger.value == best.value && challenger.index < best.index;
  return challenger.value > best.value || wins_tie ? challenger : best;
}

// All 32 lanes must call it. Lane 0 gets the result.
__device__ Candidate best_of_warp(Candidate best) {
  for (unsigned distance = warp_size / 2; distance > 0; distance /= 2) {
    best = better(best, {__shfl_down_sync(all_lanes, best.value, distance),
                         __shfl_down_sync(all_lanes, best.index, distance)});
  }
  return best;
}

// All threads of the block must call it. Thread 0 gets the result.
__device__ Candidate best_of_block(Candidate best) {
  constexpr unsigned warps = block_size / warp_size;
  __shared__ Candidate warp_winners[warps];
  best = best_of_warp(best);
  if (threadIdx.x % warp_size == 0) warp_winners[threadIdx.x / warp_size] = best;
  __syncthreads();  // the first warp does not read a winner before it is written
  if (threadIdx.x >= warp_size) return best;
  return best_of_warp(threadIdx.x < warps ? warp_winners[threadIdx.x] : nobody());
}

__global__ void best_per_block(const float* values, size_t count, Candidate* block_winners) {
  const size_t threads = size_t{gridDim.x} * block_size;
  Candidate best = nobody();
  for (size_t index = blockIdx.x * block_size + threadIdx.x; index < count; index += threads) {
    best = better(best, {values[index], index});
  }
  best = best_of_block(best);
  if (threadIdx.x == 0) block_winners[blockIdx.x] = best;
}

// Runs as one block. It needs a loop, because there may be more winners than it has threads.
__global__ void best_of_grid(const Candidate* block_winners, unsigned blocks, Candidate* winner) {
  Candidate best = nobody();
  for (unsigned block = threadIdx.x; block < blocks; block += block_size) {
    best = better(best, block_winners[block]);
  }
  best = best_of_block(best);
  if (threadIdx.x == 0) *winner = best;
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
  std::vector<float> values(count);
  std::mt19937 generator(2);
  for (float& value : values) value = generator() % 5000;  // the maximum occurs many times
  if (count > 1) values[0] = NAN;

  const unsigned blocks = std::min(count / block_size + 1, max_blocks);
  float* device_values = nullptr;
  Candidate* winners = nullptr;  // one for each block, and after those the winner of the grid
  Candidate found{};
  check(cudaMalloc(&device_values, count * sizeof(float)), "allocate the values");
  check(cudaMalloc(&winners, (blocks + 1) * sizeof(Candidate)), "allocate the winners");
  check(cudaMemcpy(device_values, values.data(), count * sizeof(float), cudaMemcpyHostToDevice),
        "copy the values");
  best_per_block<<<blocks, block_size>>>(device_values, count, winners);
  check(cudaGetLastError(), "launch best_per_block");
  best_of_grid<<<1, block_size>>>(winners, blocks, winners + blocks);
  check(cudaGetLastError(), "launch best_of_grid");
  check(cudaMemcpy(&found, winners + blocks, sizeof found, cudaMemcpyDeviceToHost), "copy back");
  check(cudaFree(device_values), "free the values");
  check(cudaFree(winners), "free the winners");
  if (found.index == no_index) {
    std::puts("there is no maximum");
  } else {
    std::printf("the maximum is %g, at index %zu\n", found.value, found.index);
  }

  Candidate expected = nobody();
  for (size_t index = count; index-- > 0;) {  // backwards, so that the first of equal values wins
    if (values[index] >= expected.value) expected = {values[index], index};
  }
  if (found.value != expected.value || found.index != expected.index) {  // true for a NaN too
    std::fprintf(stderr, "mismatch: the CPU found %g, at %zu\n", expected.value, expected.index);
    return 1;
  }
  std::puts("ok");
}
