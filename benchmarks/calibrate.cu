// Measures the card that it runs on, and prints its data file for the time estimates.
//   nvcc -O3 -std=c++20 -arch=native benchmarks/calibrate.cu -o calibrate && ./calibrate >
//   mine.json
// Each kernel keeps one unit of the card busy, or waits for it again and again. docs/estimates.md
// says what the keys mean.
#include <mma.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int block_size = 256;
constexpr int rounds = 2048;
constexpr int chains = 8;  // independent ones in each thread, so that no unit waits for a result

struct Floats {
  using Value = float;
  __device__ static float step(float x) { return x * 0.999f + 0.5f; }
};
struct Doubles {
  using Value = double;
  __device__ static double step(double x) { return x * 0.999 + 0.5; }
};
struct Specials {
  using Value = float;
  __device__ static float step(float x) {
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
  }
};
struct Shuffles {
  using Value = unsigned;
  __device__ static unsigned step(unsigned x) { return __shfl_sync(~0u, x, x); }
};
struct Barriers {
  using Value = unsigned;
  __device__ static unsigned step(unsigned x) {
    __syncthreads();
    return x;
  }
};

template <typename Unit, int count>
__global__ void repeat(float* sink) {
  typename Unit::Value values[count];
  for (int chain = 0; chain < count; ++chain) values[chain] = threadIdx.x + chain;
#pragma unroll 16
  for (int round = 0; round < rounds; ++round) {
    for (auto& value : values) value = Unit::step(value);
  }
  for (const auto value : values) {
    if (value == 12345) *sink = 1;
  }
}

__global__ void multiply_tiles(float* sink) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> sums[chains / 2];
  fill_fragment(a, 0.001f * threadIdx.x);
  fill_fragment(b, 0.002f * threadIdx.x);
  for (int chain = 0; chain < chains / 2; ++chain) fill_fragment(sums[chain], chain);
  for (int round = 0; round < rounds; ++round) {
    for (auto& sum : sums) mma_sync(sum, a, b, sum);
  }
  for (const auto& sum : sums) {
    if (sum.x[0] + sum.x[7] == 12345) *sink = 1;
  }
}

__global__ void nothing() {}

__global__ void spin(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) {
  }
}

// The words are 0, so each address waits for the load before it.
__global__ void chase(unsigned* words, unsigned stride, unsigned mask, int count) {
  unsigned at = 0;
  for (int round = 0; round < count; ++round) at = (at + stride + words[at]) & mask;
  if (at == 12345) *words = 1;
}

__global__ void chase_in_shared(unsigned* sink) {
  __shared__ unsigned next[32];
  next[threadIdx.x] = *sink;
  unsigned at = threadIdx.x;
  for (int round = 0; round < rounds; ++round) at = next[at];
  if (at == 12345) *sink = 1;
}

__device__ size_t thread_number() { return size_t{blockIdx.x} * blockDim.x + threadIdx.x; }

// Each block has a stretch of its own. The gaps keep blocks from meeting when they go round.
__device__ size_t vector_number(int round, int count) {
  return (size_t{blockIdx.x} * (count | 1) + round) * blockDim.x + threadIdx.x;
}

// Goes round an array of mask + 1 elements.
__global__ void read_vectors(uint4* vectors, size_t mask, int count) {
  unsigned sum = 0;
#pragma unroll 4
  for (int round = 0; round < count; ++round) {
    const uint4 vector = __ldcg(&vectors[vector_number(round, count) & mask]);
    sum += vector.x + vector.y + vector.z + vector.w;
  }
  if (sum == 12345) vectors->x = 1;
}

__global__ void write_vectors(uint4* vectors, size_t mask, int count) {
  for (int round = 0; round < count; ++round) {
    vectors[vector_number(round, count) & mask] = {};
  }
}

enum class Touch { load, store, add, add_float };

// Every lane has a line of its own, or with a mask of 0 all have the same word.
template <Touch touch>
__global__ void scatter(float* words, unsigned mask, int count) {
  float sum = 0;
#pragma unroll 4
  for (int round = 0; round < count; ++round) {
    float* word = &words[(thread_number() * count + round) * 2654435761u >> 4 & mask];
    if (touch == Touch::load) sum += __ldcg(word);
    if (touch == Touch::store) *word = 0;
    if (touch == Touch::add) atomicAdd(reinterpret_cast<unsigned*>(word), threadIdx.x);
    if (touch == Touch::add_float) atomicAdd(word, 1.0f);
  }
  if (sum == 12345) *words = 1;
}

// Lanes `stride` words apart, in an array that stays in the first-level cache.
__global__ void read_lines(float* words, unsigned stride) {
  float sum = 0;
#pragma unroll 8
  for (int round = 0; round < rounds; ++round) sum += words[threadIdx.x % 32 * stride + round];
  if (sum == 12345) *words = 1;
}

// All lanes of a warp update one word.
template <typename T>
__global__ void add_in_shared(T* sink) {
  __shared__ T sums[block_size];
  const unsigned word = threadIdx.x / 32 + static_cast<unsigned>(sink[threadIdx.x]);
  sums[threadIdx.x] = 0;
  __syncthreads();
  for (int round = 0; round < 32; ++round) atomicAdd(&sums[word], T(threadIdx.x + round));
  __syncthreads();
  if (sums[threadIdx.x] == 12345) *sink = 1;
}

void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

template <typename Measure>
double median(Measure measure) {
  std::vector<double> times(7);
  std::ranges::generate(times, measure);
  require(cudaGetLastError());
  std::ranges::sort(times);
  return times[times.size() / 2];
}

// Microseconds. The work is queued behind a kernel that waits, so the host's share is left out.
template <typename Work>
double on_device(Work work) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  return median([&] {
    spin<<<1, 1>>>(2'000'000);
    cudaEventRecord(start);
    work();
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, stop);
    return 1000.0 * milliseconds;
  });
}

template <typename Work>
double on_host(int repeats, Work work) {
  return median([&] {
    cudaDeviceSynchronize();
    const auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < repeats; ++call) work();
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    return time.count() / repeats;
  });
}

void print(const char* key, double value) { std::printf(",\n  \"%s\": %.4g", key, value); }
void print_size(const char* key, size_t value) { std::printf(",\n  \"%s\": %zu", key, value); }

class Calibration {
 public:
  Calibration() {
    require(cudaGetDeviceProperties(&card_, 0));
    require(cudaMalloc(&memory_, bytes));
    cudaMemset(memory_, 0, bytes);
    blocks_ = card_.multiProcessorCount * card_.maxThreadsPerMultiProcessor / block_size;
    empty_ = on_device([] { nothing<<<1, 1>>>(); });
    cycles_per_us_ = 4e6 / time([] { spin<<<1, 1>>>(4'000'000); });
  }

  void print_properties() const {
    std::printf("{\n  \"name\": \"%s\",\n  \"calibrated\": true", card_.name);
    print_size("multiprocessors", card_.multiProcessorCount);
    print_size("threads_per_multiprocessor", card_.maxThreadsPerMultiProcessor);
    print_size("blocks_per_multiprocessor", card_.maxBlocksPerMultiProcessor);
    print_size("shared_bytes_per_multiprocessor", card_.sharedMemPerMultiprocessor);
    print_size("l2_bytes", card_.l2CacheSize);
    print("clock_ghz", cycles_per_us_ / 1000);
  }

  void measure_launches() const {
    const auto launch = [] { nothing<<<1, 1>>>(); };
    print("launch_us", on_device([&] {
                         for (int count = 0; count < 100; ++count) launch();
                       }) / 100);
    print("block_start_ns", 1000 * time([] { nothing<<<1 << 18, 32>>>(); }) / (1 << 18));
    print("host_call_us", on_host(100, launch));
    print("launch_and_wait_us", on_host(100, [&] {
            launch();
            cudaDeviceSynchronize();
          }));
  }

  void measure_copies() const {
    constexpr size_t size = size_t{16} << 20;
    std::vector<char> pageable(size);
    char* pinned = nullptr;
    require(cudaMallocHost(&pinned, size));
    const auto there_and_back = [&](char* host, size_t count) {
      return on_host(4,
                     [&] {
                       cudaMemcpy(memory_, host, count, cudaMemcpyHostToDevice);
                       cudaMemcpy(host, memory_, count, cudaMemcpyDeviceToHost);
                     }) /
             2;
    };
    print("copy_us", there_and_back(pageable.data(), 4));
    print("pinned_gb_per_s", size / there_and_back(pinned, size) / 1000);
    print("pageable_gb_per_s", size / there_and_back(pageable.data(), size) / 1000);
    cudaMemset(memory_, 0, bytes);
  }

  void measure_arithmetic() const {
    constexpr double steps = 1.0 * rounds * chains;
    print("float_lanes", per_cycle(steps, repeat<Floats, chains>));
    print("double_lanes", per_cycle(steps, repeat<Doubles, chains>));
    print("special_lanes", per_cycle(steps, repeat<Specials, chains>));
    print("shuffle_lanes", per_cycle(steps, repeat<Shuffles, chains>));
    print("tensor_products", per_cycle(steps / 2 * 16 * 16 * 16 / 32, multiply_tiles));
  }

  void measure_latencies() const {
    const auto cycles = [&](auto work) { return time(work) * cycles_per_us_ / rounds; };
    print("arithmetic_cycles", cycles([&] { repeat<Floats, 1><<<1, 32>>>(as<float>()); }));
    print("shuffle_cycles", cycles([&] { repeat<Shuffles, 1><<<1, 32>>>(as<float>()); }));
    print("barrier_cycles", cycles([&] { repeat<Barriers, 1><<<1, block_size>>>(as<float>()); }));
    print("shared_cycles", cycles([&] { chase_in_shared<<<1, 32>>>(as<unsigned>()); }));
    const auto chasing = [&](unsigned words) {
      constexpr unsigned stride = 33 * 32;
      return time([&] { chase<<<1, 1>>>(as<unsigned>(), stride, words - 1, rounds); });
    };
    print("l1_cycles", chasing(1 << 8) * cycles_per_us_ / rounds);
    print("l2_cycles", chasing(1 << 22) * cycles_per_us_ / rounds);
    const auto empty_cache = [&] {
      read_vectors<<<bytes / 16 / block_size / 17, block_size>>>(as<uint4>(), ~size_t{0}, 17);
    };
    const double emptying = time(empty_cache);
    const double cold = time([&] {
      empty_cache();
      chase<<<1, 1>>>(as<unsigned>(), 33 * 32, ~0u, rounds);
    });
    print("memory_cycles", (cold - emptying) * cycles_per_us_ / rounds);
    print("memory_gb_per_s", bytes / emptying / 1000);
  }

  void measure_caches() const {
    constexpr int count = 256;
    const size_t cached_bytes = std::bit_floor(static_cast<size_t>(card_.l2CacheSize) / 4);
    const double threads = 1.0 * blocks_ * block_size;
    const auto bandwidth = [&](auto kernel, int blocks, int size) {
      const double us =
          time([&] { kernel<<<blocks, size>>>(as<uint4>(), cached_bytes / 16 - 1, count); });
      return 16.0 * count * blocks * size / us / 1000;
    };
    print("l2_read_gb_per_s", bandwidth(read_vectors, blocks_, block_size));
    print("l2_write_gb_per_s", bandwidth(write_vectors, blocks_, block_size));
    print("multiprocessor_gb_per_s", bandwidth(read_vectors, 1, 1024));

    const auto per_ns = [&](auto kernel, unsigned mask, int each) {
      return threads * each /
             time([&] { kernel<<<blocks_, block_size>>>(as<float>(), mask, each); }) / 1000;
    };
    print("l2_reads_per_ns", per_ns(scatter<Touch::load>, cached_bytes / 4 - 1, 64));
    print("l2_writes_per_ns", per_ns(scatter<Touch::store>, cached_bytes / 4 - 1, 64));
    print("l2_atomics_per_ns", per_ns(scatter<Touch::add>, cached_bytes / 4 - 1, 64));
    print("same_word_atomic_ns", 1 / per_ns(scatter<Touch::add>, 0, 2));
    print("same_word_float_atomic_ns", 1 / per_ns(scatter<Touch::add_float>, 0, 2));
    cudaMemset(memory_, 0, bytes);

    print("l1_lines", threads * rounds /
                          cycles_of([&] { read_lines<<<blocks_, block_size>>>(as<float>(), 33); }));
    print("shared_atomic_cycles", cycles_of([&] {
                                    add_in_shared<<<blocks_, block_size>>>(as<unsigned>());
                                  }) / (32 * threads));
    print("shared_float_atomic_cycles",
          cycles_of([&] { add_in_shared<<<blocks_, block_size>>>(as<float>()); }) / (32 * threads));
  }

 private:
  static constexpr size_t bytes = size_t{1} << 30;

  template <typename T>
  T* as() const {
    return static_cast<T*>(memory_);
  }

  // Without the launch.
  template <typename Work>
  double time(Work work) const {
    return on_device(work) - empty_;
  }

  // Summed over the multiprocessors.
  template <typename Work>
  double cycles_of(Work work) const {
    return time(work) * cycles_per_us_ * card_.multiProcessorCount;
  }

  // The operations of a multiprocessor in each cycle, if each thread makes `each`.
  double per_cycle(double each, void (*kernel)(float*)) const {
    return each * blocks_ * block_size /
           cycles_of([&] { kernel<<<blocks_, block_size>>>(as<float>()); });
  }

  cudaDeviceProp card_{};
  void* memory_ = nullptr;
  int blocks_ = 0;
  double empty_ = 0;
  double cycles_per_us_ = 0;
};

int main() {
  const Calibration calibration;
  calibration.print_properties();
  calibration.measure_launches();
  calibration.measure_copies();
  calibration.measure_arithmetic();
  calibration.measure_latencies();
  calibration.measure_caches();
  std::puts("\n}");
}
