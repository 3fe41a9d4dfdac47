// Kernels whose addresses, contention or control flow depend on their data.
#include "../arrays.cuh"

#include <numeric>
#include <utility>

__global__ void gather(const float* in, const int* index, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[index[i]];
}

__global__ void scatter(const float* in, const int* index, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[index[i]] = in[i];
}

__global__ void chasePointers(const int* next, int* out, int hops) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, node = i;
  for (int h = 0; h < hops; ++h) node = next[node];
  out[i] = node;
}

__global__ void binarySearch(const int* sorted, int n, const int* keys, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int key = keys[i], low = 0, high = n;
  while (low < high) {
    int middle = (low + high) / 2;
    if (sorted[middle] < key)
      low = middle + 1;
    else
      high = middle;
  }
  out[i] = low;
}

// Compressed sparse rows, one thread for each.
__global__ void sparseTimesVector(const int* starts, const int* columns, const float* values,
                                  const float* x, float* y) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = starts[row]; k < starts[row + 1]; ++k) sum += values[k] * x[columns[k]];
  y[row] = sum;
}

__global__ void histogramGlobal(const int* data, int* bins) {
  atomicAdd(&bins[data[blockIdx.x * blockDim.x + threadIdx.x]], 1);
}

// Needs 256 threads, one for each bin.
__global__ void histogramShared(const int* data, int* bins, int n) {
  __shared__ int counts[256];
  counts[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&counts[data[i]], 1);
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

__global__ void countAbove(const float* in, float threshold, int* count) {
  if (in[blockIdx.x * blockDim.x + threadIdx.x] > threshold) atomicAdd(count, 1);
}

__global__ void sumAtomically(const float* in, float* total) {
  atomicAdd(total, in[blockIdx.x * blockDim.x + threadIdx.x]);
}

// Linear probing; zero marks an empty slot.
__global__ void hashInsert(const int* keys, int* table, int bits) {
  int key = keys[blockIdx.x * blockDim.x + threadIdx.x] + 1;
  for (unsigned slot = key * 0x9e3779b1u >> (32 - bits);; slot = (slot + 1) & ((1u << bits) - 1)) {
    int found = atomicCAS(&table[slot], 0, key);
    if (found == 0 || found == key) return;
  }
}

__global__ void collatzSteps(int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, steps = 0;
  for (unsigned long long x = i + 1; x != 1; ++steps) x = x % 2 ? 3 * x + 1 : x / 2;
  out[i] = steps;
}

__global__ void divergentLoops(const int* work, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, rounds = work[i];
  float x = i;
  if (rounds % 2 == 0)
    for (int r = 0; r < rounds; ++r) x = sqrtf(x + r);
  else
    for (int r = 0; r < rounds; ++r) x = 0.9f * x + r;
  out[i] = x;
}

// A permutation that is one long cycle.
static DeviceArray<int> randomCycle(int count, unsigned seed) {
  std::mt19937 generator(seed);
  std::vector<int> next(count);
  std::iota(next.begin(), next.end(), 0);
  for (int i = count - 1; i > 0; --i) std::swap(next[i], next[generator() % i]);
  return DeviceArray<int>(next);
}

// Starts at zero and rises by less than `stepLimit` each time.
static DeviceArray<int> randomAscending(int count, unsigned seed, unsigned stepLimit) {
  return randomArray<int>(count, seed, [stepLimit, sum = 0](unsigned bits) mutable {
    return std::exchange(sum, sum + bits % stepLimit);
  });
}

int main() {
  constexpr int M = 1 << 20, n = 4 * M, rows = 65536;
  auto values = randomReals(n, 1), x = randomReals(rows, 2);
  auto cycle = randomCycle(n, 3);
  auto sorted = randomAscending(M, 4, 9), starts = randomAscending(rows + 1, 5, 48);
  auto columns = randomInts(48 * rows, 6, rows), uniform = randomInts(n, 7, 256);
  auto skewed = randomArray<int>(n, 8, [](unsigned bits) { return bits % 4 ? 0 : bits >> 24; });
  DeviceArray<float> out(n), total(1);
  DeviceArray<int> intOut(M), bins(256), count(1), table(M);

  for (int items : {M / 2, 3 * M}) gather<<<items / 256, 256>>>(values, cycle, out);
  scatter<<<2 * M / 256, 256>>>(values, cycle, out);
  chasePointers<<<1, 1>>>(cycle, intOut, 400);
  chasePointers<<<256, 128>>>(cycle, intOut, 64);
  binarySearch<<<1024, 256>>>(sorted, M, cycle, intOut);
  sparseTimesVector<<<rows / 128, 128>>>(starts, columns, values, x, out);
  histogramGlobal<<<2048, 256>>>(uniform, bins);
  histogramGlobal<<<512, 256>>>(skewed, bins);
  histogramShared<<<256, 256>>>(uniform, bins, n);
  histogramShared<<<256, 256>>>(skewed, bins, n);
  countAbove<<<2 * M / 256, 256>>>(values, 0.5f, count);
  sumAtomically<<<256, 256>>>(values, total);
  hashInsert<<<2560, 256>>>(cycle, table, 20);
  collatzSteps<<<320, 256>>>(intOut);
  divergentLoops<<<256, 256>>>(uniform, out);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
