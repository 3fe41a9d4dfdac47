// Finds the k largest floats of an array by radix select. Histograms find the cut, a number that
// exactly k entries reach, digit by digit. NaNs are skipped, and among equals the lower index wins.
// It gives away steps 5.1, 5.2 and 8.3, so write those first.
// Run it with a GPU, or without one. An optional argument sets the number of elements.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/08_top_k/example.cu
#include <cuda_runtime.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

using Entry = unsigned long long;
constexpr unsigned k = 10;
constexpr int digit_bits = 8;
constexpr unsigned bin_count = 1U << digit_bits;
constexpr unsigned block_size = bin_count;       // one thread for each bin
constexpr unsigned tile_size = 16 * block_size;  // the values that one block counts

struct Selection {
  unsigned histogram[bin_count];
  unsigned chosen_count;
  Entry chosen[k];
};

// The value's ordered bits above and its inverted index below, so no two entries are equal.
__device__ Entry make_entry(float value, unsigned index) {
  const unsigned bits = value == 0 ? 0 : __float_as_uint(value);  // -0 must equal +0
  const unsigned ordered_bits = value < 0 ? ~bits : bits | 0x80000000;
  return (Entry{ordered_bits} << 32) | ~index;
}

// Counts the entries in bins 2^shift wide, from the cut upwards. The top bin has no upper end.
__global__ void count_digits(const float* values, size_t count, Entry cut, int shift,
                             Selection* selection) {
  __shared__ unsigned histogram[bin_count];
  histogram[threadIdx.x] = 0;
  __syncthreads();  // no thread counts into a bin before it is cleared
  for (unsigned item = threadIdx.x; item < tile_size; item += block_size) {
    const size_t index = size_t{blockIdx.x} * tile_size + item;
    if (index >= count || isnan(values[index])) continue;
    const Entry entry = make_entry(values[index], index);
    if (entry >= cut) atomicAdd(&histogram[min((entry - cut) >> shift, Entry{bin_count - 1})], 1U);
  }
  __syncthreads();  // no thread passes a bin on while another is still counting
  atomicAdd(&selection->histogram[threadIdx.x], histogram[threadIdx.x]);
}

__global__ void collect(const float* values, size_t count, Entry cut, Selection* selection) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index >= count || isnan(values[index])) return;
  const Entry entry = make_entry(values[index], index);
  if (entry >= cut) selection->chosen[atomicAdd(&selection->chosen_count, 1U)] = entry;
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
  std::exit(1);
}

// The indices of the k largest values, largest first. `values` points to device memory.
std::vector<unsigned> top_k_on_gpu(const float* values, size_t count) {
  Selection* selection = nullptr;
  Selection on_host{};
  check(cudaMalloc(&selection, sizeof(Selection)), "allocate the selection");
  Entry cut = 0;
  for (int shift = 64 - digit_bits; shift >= 0; shift -= digit_bits) {
    check(cudaMemset(selection, 0, sizeof(Selection)), "clear the counts");
    count_digits<<<count / tile_size + 1, block_size>>>(values, count, cut, shift, selection);
    check(cudaGetLastError(), "launch count_digits");
    check(cudaMemcpy(&on_host, selection, sizeof on_host, cudaMemcpyDeviceToHost), "copy counts");
    // Raise the cut to the start of the highest bin that k entries still reach.
    unsigned bin = bin_count;
    unsigned reaching = 0;
    while (reaching < k && bin > 0) reaching += on_host.histogram[--bin];
    cut += Entry{bin} << shift;
    if (reaching <= k) break;  // exactly k, or the whole array has fewer than k numbers
  }
  collect<<<count / block_size + 1, block_size>>>(values, count, cut, selection);
  check(cudaGetLastError(), "launch collect");
  check(cudaMemcpy(&on_host, selection, sizeof on_host, cudaMemcpyDeviceToHost), "copy entries");
  check(cudaFree(selection), "free the selection");
  std::sort(on_host.chosen, on_host.chosen + on_host.chosen_count);  // they came in any order
  std::vector<unsigned> top;
  for (unsigned place = on_host.chosen_count; place > 0; --place) {
    top.push_back(~static_cast<unsigned>(on_host.chosen[place - 1]));  // the low half is ~index
  }
  return top;
}

size_t read_count(int argc, char** argv) {
  if (argc < 2) return 50'021;
  char* end = nullptr;
  const long long count = std::strtoll(argv[1], &end, 10);
  if (end != argv[1] && *end == '\0' && count >= 0 && count <= 4'000'000'000) return count;
  std::fprintf(stderr, "the count must be a whole number from 0 to 4000000000, not %s\n", argv[1]);
  std::exit(2);
}

int main(int argc, char** argv) {
  const size_t count = read_count(argc, argv);
  std::vector<float> values(count);
  std::mt19937 generator(8);
  for (float& value : values) value = generator() % 2000 - 1000.0f;  // with ties and negatives
  if (count > 1) values[1] = NAN;

  float* device_values = nullptr;
  check(cudaMalloc(&device_values, count * sizeof(float)), "allocate the values");
  check(cudaMemcpy(device_values, values.data(), count * sizeof(float), cudaMemcpyHostToDevice),
        "copy the values");
  const std::vector<unsigned> top = top_k_on_gpu(device_values, count);
  check(cudaFree(device_values), "free the values");

  std::vector<unsigned> expected;  // the best k so far, largest first
  for (size_t index = 0; index < count; ++index) {
    size_t place = expected.size();
    while (place > 0 && values[index] > values[expected[place - 1]]) --place;
    if (!std::isnan(values[index])) expected.insert(expected.begin() + place, index);
    if (expected.size() > k) expected.pop_back();
  }
  if (top != expected) {
    std::fprintf(stderr, "mismatch: the CPU chose other indices, or put them in another order\n");
    return 1;
  }
  for (const unsigned index : top) std::printf("%g at index %u\n", values[index], index);
  std::puts("ok");
}
