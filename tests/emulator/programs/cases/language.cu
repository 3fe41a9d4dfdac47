// Correct programs in the many ways that textbooks and samples write them.
#ifndef __CUDACC__
#error this file needs a CUDA compiler
#endif

#include "case.cuh"

namespace shared_memory_helper {
template <class T>
struct SharedMemory {
  __device__ inline operator T*() {
    extern __shared__ __align__(16) unsigned char bytes[];
    return reinterpret_cast<T*>(bytes);
  }
};
template <class T, unsigned block_size, bool twice = false>
__global__ void __launch_bounds__(block_size, 2) sum(const T* __restrict__ in, T* out) {
  T* tile = SharedMemory<T>();
  tile[threadIdx.x] = in[threadIdx.x];
#pragma unroll
  for (unsigned half = block_size >> 1; half > 0; half >>= 1) {
    __syncthreads();
    if (threadIdx.x < half) tile[threadIdx.x] += tile[threadIdx.x + half];
  }
  if (threadIdx.x == 0) *out = twice ? 2 * tile[0] : tile[0];
}
#define LAUNCH(T, size, ...) sum<T, size><<<1, size, size * sizeof(T)>>>(__VA_ARGS__)
void run() {
  double* real = device_array<double>(1);
  LAUNCH(double, 64, device_array(64, 0.5), real);
  expect(fetch(real), 32);
  int* whole = device_array(1);
  sum<int, (64 >> 1), true><<<dim3(1, 1), 1 << 5, 128>>>(device_array(32, 1), whole);
  expect(fetch(whole), 64);
}
const Case added("shared_memory_helper", run);
}  // namespace shared_memory_helper

namespace both_sides {
#if __CUDA_ARCH__ >= 700
__device__ int only_on_the_device() { return 2; }
#endif
__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return only_on_the_device() + threadIdx.x;
#else
  return -1;
#endif
}
__global__ void kernel(int* out) {
#if __CUDA_ARCH__ >= 700
  out[threadIdx.x] = side();
#endif
}
void run() {
  int* out = device_array(2);
  kernel<<<1, 2>>>(out);
  expect(fetch(out + 1), 3);
  expect(side(), -1);
}
const Case added("both_sides", run);
}  // namespace both_sides

namespace function_pointers {
using Operation = float (*)(float, float);
__device__ float add(float a, float b) { return a + b; }
__device__ float halfway(float a, float b) { return (a + b) / 2; }
__device__ Operation chosen = halfway;
__device__ Operation table[] = {add, halfway};
__global__ void kernel(Operation operation, float* out) { *out = operation(2, 4) + table[0](1, 1); }
void run() {
  Operation operation = nullptr;
  cudaMemcpyFromSymbol(&operation, chosen, sizeof operation);
  float* out = device_array<float>(1);
  void (*const kernels[])(Operation, float*) = {kernel};
  kernels[0]<<<1, 1>>>(operation, out);
  expect(fetch(out), 5);
}
const Case added("function_pointers", run);
}  // namespace function_pointers

namespace classes {
struct Shape {
  __device__ virtual int corners() const = 0;
};
struct Polygon final : Shape {
  __device__ explicit Polygon(int sides) : sides_{sides} {}
  __device__ int corners() const override { return sides_; }
  int sides_;
};
struct Managed {
  void* operator new(size_t bytes) {
    void* memory = nullptr;
    cudaMallocManaged(&memory, bytes);
    return memory;
  }
  void operator delete(void* memory) { cudaFree(memory); }
};
struct Scene : Managed {
  Shape* shape = nullptr;
  int total = 0;
};
__global__ void create(Scene& scene) { scene.shape = new Polygon(5); }
__global__ void count(Scene* scene) { atomicAdd(&scene->total, scene->shape->corners()); }
__global__ void destroy(Scene* scene) { delete static_cast<Polygon*>(scene->shape); }
void run() {
  Scene* scene = new Scene;
  create<<<1, 1>>>(*scene);
  count<<<2, 4>>>(scene);
  destroy<<<1, 1>>>(scene);
  cudaDeviceSynchronize();
  expect(scene->total, 40);
  delete scene;
}
const Case added("classes", run);
}  // namespace classes

namespace lambdas_and_functors {
template <class Function>
__global__ void for_each_index(Function function) {
  function(threadIdx.x);
}
struct Scale {
  int* values;
  int factors[2];
  __device__ void operator()(int index) const { values[index] *= factors[index % 2]; }
};
void run() {
  int* values = device_array(4);
  const int start = 10;
  for_each_index<<<1, 4>>>([=] __device__(int index) { values[index] = start + index; });
  for_each_index<<<1, 4>>>(Scale{values, {2, 3}});
  expect(fetch(values + 3), 39);
}
const Case added("lambdas_and_functors", run);
}  // namespace lambdas_and_functors

namespace variables_of_all_kinds {
struct Settings {
  int scale;
  float shift[2];
};
__constant__ Settings settings = {2, {0.5f, 1.5f}};
static __device__ const char digits[] = "0123";
__device__ int rows[2][2] = {{1, 2}, {3, 4}}, *last = nullptr;
__global__ void kernel(float* out) {
  static const unsigned size = 2;
  static __shared__ float first[size], second[size];
  __shared__ union {
    int whole;
    float real;
  } either;
  first[threadIdx.x] = settings.shift[threadIdx.x] * settings.scale;
  sincosf(0, &out[threadIdx.x], &second[threadIdx.x]);
  if (threadIdx.x == 0) {
    either.whole = digits[3] - '0';
    last = &rows[1][1];
  }
  __syncthreads();
  out[threadIdx.x] += first[1] + second[0] + either.whole + *last + sizeof first;
}
void run() {
  float* out = device_array<float>(2);
  kernel<<<1, 2>>>(out);
  expect(fetch(out), 19);
}
const Case added("variables_of_all_kinds", run);
}  // namespace variables_of_all_kinds

namespace untyped_kernel {
__global__ void kernel(int* out, int value) { *out = value; }
void run() {
  int grid_size = 0, block_size = 0;
  cudaOccupancyMaxPotentialBlockSize(&grid_size, &block_size, (void*)kernel, 0, 64);
  int* out = device_array(1);
  void* arguments[] = {&out, &block_size};
  cudaLaunchKernel((const void*)kernel, 1, 1, arguments, 0, nullptr);
  expect(fetch(out), 64);
}
const Case added("untyped_kernel", run);
}  // namespace untyped_kernel

namespace overloads_and_defaults {
__global__ void fill(int* out, int value = 4) { *out = value; }
__global__ void fill(float* out, const float* from) { *out = from != nullptr ? *from : 0.5f; }
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
extern "C" __global__ void add_fibonacci(int* out, int* unused) {
  *out += unused == nullptr ? fibonacci(10) : 0;
}
void run() {
  int* whole = device_array(1);
  float* real = device_array<float>(1);
  fill<<<1, 1>>>(whole);
  fill<<<1, 1>>>(real, nullptr);
  overloads_and_defaults::add_fibonacci<<<1, 1>>>(whole, 0);
  expect(fetch(whole) + fetch(real), 59.5);
}
const Case added("overloads_and_defaults", run);
}  // namespace overloads_and_defaults
