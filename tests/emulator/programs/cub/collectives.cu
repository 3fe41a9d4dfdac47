// CUB's warp, block and device levels.
#include <algorithm>
#include <cub/cub.cuh>
#include <numeric>

#include "../cases/case.cuh"

namespace {

std::vector<int> scrambled(int count, int range = 1000) {
  std::vector<int> values(count);
  for (int index = 0; index < count; ++index) values[index] = index * 2654435761u % 100003 % range;
  return values;
}

int* upload(const std::vector<int>& values) {
  int* array = unset_array(values.size());
  cudaMemcpy(array, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
  return array;
}

void expect_same(const int* array, const std::vector<int>& wanted) {
  std::vector<int> actual(wanted.size());
  cudaMemcpy(actual.data(), array, actual.size() * sizeof(int), cudaMemcpyDeviceToHost);
  expect(std::ranges::mismatch(actual, wanted).in1 - actual.begin(), wanted.size());
}

// The first call only asks for the size of the temporary storage.
template <class Call>
void with_storage(Call call) {
  size_t bytes = 0;
  call(nullptr, bytes);
  char* storage = unset_array<char>(bytes);
  expect(call(storage, bytes), cudaSuccess);
  cudaFree(storage);
}

}  // namespace

namespace warp_level {
__global__ void kernel(int* values, double* totals) {
  __shared__ cub::WarpScan<int>::TempStorage scans[2];
  __shared__ cub::WarpReduce<double, 20>::TempStorage sums[2];
  const int warp = threadIdx.x / 32;
  if (threadIdx.x % 32 < 20) {
    const double total = cub::WarpReduce<double, 20>(sums[warp]).Sum(values[threadIdx.x]);
    if (threadIdx.x % 32 == 0) totals[warp] = total;
  }
  cub::WarpScan<int>(scans[warp]).InclusiveSum(values[threadIdx.x], values[threadIdx.x]);
}
void run() {
  int* values = device_array(64, 3);
  double* totals = unset_array<double>(2);
  kernel<<<1, 64>>>(values, totals);
  expect(fetch(values + 63), 96);
  expect(fetch(totals + 1), 60);
}
const Case added("warp_level", run);
}  // namespace warp_level

namespace block_level {
constexpr int threads = 96, items = 4, count = 350;
__global__ void kernel(int* values) {
  using Load = cub::BlockLoad<int, threads, items, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Sort = cub::BlockRadixSort<int, threads, items>;
  using Scan = cub::BlockScan<int, threads>;
  using Store = cub::BlockStore<int, threads, items, cub::BLOCK_STORE_TRANSPOSE>;
  __shared__ union {
    Load::TempStorage load;
    Sort::TempStorage sort;
    Scan::TempStorage scan;
    Store::TempStorage store;
  } storage;
  int own[items];
  Load(storage.load).Load(values, own, count, 1000);
  __syncthreads();
  Sort(storage.sort).Sort(own);
  __syncthreads();
  Scan(storage.scan).InclusiveSum(own, own);
  __syncthreads();
  Store(storage.store).Store(values, own, count);
}
void run() {
  std::vector<int> host = scrambled(count);
  int* values = upload(host);
  kernel<<<1, threads>>>(values);
  std::ranges::sort(host);
  std::inclusive_scan(host.begin(), host.end(), host.begin());
  expect_same(values, host);
}
const Case added("block_level", run);
}  // namespace block_level

namespace unused_items {
__global__ void kernel(const int* values, int count, int* total) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage;
  int value;
  if (threadIdx.x < count) value = values[threadIdx.x];
  const int sum = Reduce(storage).Sum(value, count);
  if (threadIdx.x == 0) *total = sum;
}
void run() {
  int* total = unset_array(1);
  kernel<<<1, 128>>>(device_array(50, 2), 50, total);
  expect(fetch(total), 100);
}
const Case added("unused_items", run);
}  // namespace unused_items

namespace device_level {
struct IsSmall {
  __device__ bool operator()(int value) const { return value < 100; }
};
void run() {
  constexpr int count = 20001;
  std::vector<int> host = scrambled(count);
  int* values = upload(host);
  int* out = unset_array(count);
  with_storage([&](void* storage, size_t& bytes) {
    return cub::DeviceHistogram::HistogramEven(storage, bytes, values, out, 11, 0, 1000, count);
  });
  expect(fetch(out), std::ranges::count_if(host, [](int value) { return value < 100; }));
  int* kept = unset_array(1);
  const int small = fetch(out);
  with_storage([&](void* storage, size_t& bytes) {
    return cub::DeviceSelect::If(storage, bytes, values, out, kept, count, IsSmall());
  });
  expect(fetch(kept), small);
  with_storage([&](void* storage, size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(storage, bytes, values, out, count, 0, 10);
  });
  with_storage([&](void* storage, size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(storage, bytes, out, values, count);
  });
  std::ranges::sort(host);
  std::inclusive_scan(host.begin(), host.end(), host.begin());
  expect_same(values, host);
}
const Case added("device_level", run);
}  // namespace device_level

namespace sums_of_24_bytes {
struct Powers {
  double count, sum, squares;
};
struct PowersOf {
  __host__ __device__ Powers operator()(int value) const {
    return {1, 1.0 * value, 1.0 * value * value};
  }
};
struct AddPowers {
  __host__ __device__ Powers operator()(Powers left, Powers right) const {
    return {left.count + right.count, left.sum + right.sum, left.squares + right.squares};
  }
};
void run() {
  constexpr int count = 4096;
  const std::vector<int> host = scrambled(count);
  const int* values = upload(host);
  auto* total = reinterpret_cast<Powers*>(unset_array(sizeof(Powers) / sizeof(int)));
  with_storage([&](void* storage, size_t& bytes) {
    return cub::DeviceReduce::TransformReduce(storage, bytes, values, total, count, AddPowers(),
                                              PowersOf(), Powers{});
  });
  Powers found{};
  cudaMemcpy(&found, total, sizeof found, cudaMemcpyDeviceToHost);
  expect(static_cast<int>(found.sum), std::accumulate(host.begin(), host.end(), 0));
}
const Case added("sums_of_24_bytes", run);
}  // namespace sums_of_24_bytes

namespace storage_used_twice {
__global__ void kernel(int* values) {
  using Scan = cub::BlockScan<int, 128, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ Scan::TempStorage storage;
  int value = values[threadIdx.x];
  Scan(storage).InclusiveSum(value, value);  // fault: shared-race
  Scan(storage).InclusiveSum(value, value);  // fault: shared-race
  values[threadIdx.x] = value;
}
void run() { kernel<<<1, 128>>>(device_array(128, 1)); }
const Case added("storage_used_twice", run);
}  // namespace storage_used_twice

namespace load_past_the_end {
__global__ void kernel(const int* values) {
  int own[4];
  cub::BlockLoad<int, 32, 4>().Load(values, own);  // fault: out-of-bounds
}
void run() { kernel<<<1, 32>>>(device_array(100)); }
const Case added("load_past_the_end", run);
}  // namespace load_past_the_end

namespace mean_of_two {
struct Mean {
  __device__ float operator()(float a, float b) const { return (a + b) / 2; }
};
__global__ void kernel(float* mean) {
  using Reduce = cub::BlockReduce<float, 64>;
  __shared__ Reduce::TempStorage storage;
  const float value = threadIdx.x * 37 % 64;
  const float result = Reduce(storage).Reduce(value, Mean());  // fault: invalid-operator
  if (threadIdx.x == 0) *mean = result;
}
void run() { kernel<<<1, 64>>>(unset_array<float>(1)); }
const Case added("mean_of_two", run);
}  // namespace mean_of_two
