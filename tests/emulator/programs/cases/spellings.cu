// Right programs that the rewriter or the check of execution spaces could misread.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cuda/atomic>

#include "case.cuh"

namespace both_spaces {
#define BOTH __host__ __device__
#define CHECKED(call) expect((call), cudaSuccess)
BOTH inline float square(float x) { return x * x; }
__device__ float declared_first(float x);
__device__ __forceinline__ int pick(int x) { return x; }
inline double pick(double x) { return x; }
struct Vector {
  float x, y;
  Vector() = default;
  BOTH Vector(float first, float second) : x{first}, y(second) {}
  BOTH Vector operator+(const Vector& other) const { return {x + other.x, y + other.y}; }
  __device__ float sum() const;
  float host_sum() const { return x + y; }
  __host__ friend float dot(Vector left, Vector right) { return left.x * right.x; }
};
__device__ float Vector::sum() const { return x + y; }
struct Holder {
  Vector inner;  // its constructors and assignments are the compiler's
};
template <typename T>
static __inline__ __device__ auto identity(T value) -> decltype(value) {
  return value;
}
template <>
__device__ auto identity<char>(char value) -> char {
  return value;
}
BOTH float by_side(float x) {
#ifdef __CUDA_ARCH__
  return __fmul_rn(x, __popc(1));
#else
  return x + rand() % 1;
#endif
}
__device__ float (*pointer)(float) = declared_first;
__global__ void kernel(float* out, Holder holder) {
  Holder copy = holder;
  copy = holder;
  const auto scaled = [&](auto x) { return square(x) * pick(1); };
  *out = (copy.inner + Vector(1, 2)).sum() + scaled(2.0f) + identity(by_side(1)) + pointer(1) +
         std::sqrt(4.0f) + min(1, 2) + identity('\0');
}
__device__ float declared_first(float x) { return x; }
void run() {
  float* out = device_array<float>(1);
  kernel<<<1, 1>>>(out, Holder{{1, 1}});
  float result = 0;
  CHECKED(cudaMemcpy(&result, out, sizeof(result), cudaMemcpyDeviceToHost));
  expect(result, 14 * pick(1.0) * by_side(1) * Vector(1, 0).host_sum() * square(1));
}
const Case added("both_spaces", run);
}  // namespace both_spaces

namespace declarations {
template <typename T, int Size>
struct Array {
  T items[Size];
};
enum class Colour { red, green };
template <typename T>
__device__ T sum_of(const T* values, int count) {
  T total, *cursor;
  typename std::remove_const<T>::type step;
  total = 0, step = 1;
  for (int index; (index = count--) > 0;) total += values[index - 1] * step;
  cursor = &total;
  return *cursor;
}
__global__ void kernel(int* out, int choice) {
  int a = 2, b, c[2][2], *d, (*row)[2];
  unsigned long long int wide;
  Array<int, 2> array;
  Array<Array<int, 1>, 1> nested;
  volatile int slow;
  Colour colour;
  union {
    int whole;
    char bytes[4];
  } both;
  struct Local {
    int member;
  };
  struct Local local;
  switch (choice) {
    int unreached;
    case 0: b = 1; break;
    case 1:
      int late;
      late = 3;
      b = late;
      break;
    default: unreached = 0; b = unreached;
  }
  if (choice > 5) goto done;
  int skipped;
  skipped = 1;
  do a += skipped;
  while (a < 4);
  row = c;
  d = row[1];
  slow = 1;
  wide = both.whole = local.member = array.items[0] = nested.items[0].items[0] = *d = 1;
  colour = Colour::green;
  if (a < b)
    return;
  else
    a += static_cast<int>(colour);
  *out = a + b + c[1][0] + wide + slow + both.bytes[0] + local.member + sum_of(array.items, 1);
done:;
}
void run() {
  int* out = device_array(1);
  kernel<<<1, 1>>>(out, 1);
  expect(fetch(out), 14);
}
const Case added("declarations", run);
}  // namespace declarations

namespace arguments_of_copies {
template <typename T, int Size>
struct Buffer {
  T* data = nullptr;
  T** address() { return &data; }
  static constexpr size_t bytes = Size * sizeof(T);
};
void run() {
  Buffer<int, 4> buffers[2];
  int next = 0;
  cudaMalloc(&buffers[next++].data, Buffer<int, 4>::bytes);
  cudaMalloc(reinterpret_cast<void**>(buffers[next++].address()), 4 << 2);
  std::vector<int> host = {1, 2, 3, 4};
  const int* cursor = host.data();
  cudaMemcpy(buffers[0].data, cursor++, next < 3 ? 16 : 0, cudaMemcpyHostToDevice);
  cudaMemcpy(buffers[1].data, std::vector<int>{5, 6, 7, 8}.data(), std::min<size_t>(16, 99),
             cudaMemcpyDefault);
  const auto copy = cudaMemcpy;
  copy(&host[0], buffers[1].data, 16, cudaMemcpyDeviceToHost);
  struct {
    int first, second;
  } pair;
  ::cudaMemcpy(&pair.first, buffers[0].data, sizeof pair, cudaMemcpyDeviceToHost);
  expect(next + *cursor + pair.second, 2 + 6 + 2);
}
const Case added("arguments_of_copies", run);
}  // namespace arguments_of_copies

namespace old_names {
// NOLINTNEXTLINE(clang-diagnostic-ignored-attributes): the linter's pass has no architecture
__global__ void __launch_bounds__(64, 2, 1) kernel(int* out) { *out = 1; }
void run() {
  int* out = device_array(1);
  cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1);
  const void* untyped = (const void*)&kernel;
  void* arguments[] = {&out};
  expect(cudaLaunchKernel(untyped, dim3(1), dim3(1), arguments, 0, nullptr), cudaSuccess);
  expect(fetch(out), 1);
  expect(cudaErrorInvalidTexture + cudaErrorNoKernelImageForDevice + cudaErrorCudartUnloading, 231);
}
const Case added("old_names", run);
}  // namespace old_names
