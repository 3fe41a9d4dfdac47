// Multiplies two matrices of any shape. A block takes a tile of 64 x 64 cells of the result, and
// brings the rows and columns that it needs into shared memory, a slab at a time. Each thread keeps
// 4 x 4 sums in registers.
// It gives away step 11.3, so write that first.
// Run it with a GPU, or without one. An optional argument sets the number of rows.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/11_matrix_product/example.cu
#include <cuda_runtime.h>

#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

constexpr unsigned side = 16;       // a block has 16 x 16 threads, and a slab is 16 deep
constexpr unsigned per_thread = 4;  // a thread's rows and columns lie `side` apart
constexpr unsigned tile_size = side * per_thread;

// A is rows x depth, B is depth x columns, and C is rows x columns. All are stored row by row.
__global__ void multiply(const float* a, const float* b, float* c, size_t rows, size_t depth,
                         size_t columns) {
  __shared__ float slab_a[tile_size][side];
  __shared__ float slab_b[side][tile_size];
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  // The rows go along the grid's x, since its y ends at 65,535.
  const size_t first_row = size_t{blockIdx.x} * tile_size + y;
  const size_t first_column = size_t{blockIdx.y} * tile_size + x;
  float sums[per_thread][per_thread] = {};

  for (size_t first_k = 0; first_k < depth; first_k += side) {
    for (unsigned offset = 0; offset < tile_size; offset += side) {
      const size_t row = first_row + offset;
      const size_t column = first_column + offset;
      const bool is_in_a = row < rows && first_k + x < depth;
      const bool is_in_b = first_k + y < depth && column < columns;
      slab_a[y + offset][x] = is_in_a ? a[row * depth + first_k + x] : 0;
      slab_b[y][x + offset] = is_in_b ? b[(first_k + y) * columns + column] : 0;
    }
    __syncthreads();  // the slab is full before anyone reads it

    // The compiler unrolls these loops, and reads each of the 4 + 4 values of one k only once.
    for (unsigned k = 0; k < side; ++k) {
      for (unsigned down = 0; down < per_thread; ++down) {
        for (unsigned across = 0; across < per_thread; ++across) {
          sums[down][across] += slab_a[y + down * side][k] * slab_b[k][x + across * side];
        }
      }
    }
    __syncthreads();  // everyone has read the slab before it is refilled
  }

  for (unsigned down = 0; down < per_thread; ++down) {
    for (unsigned across = 0; across < per_thread; ++across) {
      const size_t row = first_row + size_t{down} * side;
      const size_t column = first_column + size_t{across} * side;
      if (row < rows && column < columns) c[row * columns + column] = sums[down][across];
    }
  }
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
  std::exit(1);
}

size_t read_rows(int argc, char** argv) {
  if (argc < 2) return 100;
  char* end = nullptr;
  const long long rows = std::strtoll(argv[1], &end, 10);
  if (end != argv[1] && *end == '\0' && rows >= 0 && rows <= 10'000'000) return rows;
  std::fprintf(stderr, "the rows must be a whole number from 0 to 10000000, not %s\n", argv[1]);
  std::exit(2);
}

float* copy_to_device(const std::vector<float>& values) {
  float* copy = nullptr;
  const size_t bytes = values.size() * sizeof(float);
  check(cudaMalloc(&copy, bytes), "allocate a matrix");
  check(cudaMemcpy(copy, values.data(), bytes, cudaMemcpyHostToDevice), "copy a matrix");
  return copy;
}

int main(int argc, char** argv) {
  const size_t rows = read_rows(argc, argv);
  constexpr size_t depth = 45;
  constexpr size_t columns = 70;
  std::vector<float> a(rows * depth);
  std::vector<float> b(depth * columns);
  std::vector<float> c(rows * columns);
  std::mt19937 generator(11);
  std::uniform_real_distribution<float> fraction(-1, 1);
  for (float& value : a) value = fraction(generator);
  for (float& value : b) value = fraction(generator);

  float* device_a = copy_to_device(a);
  float* device_b = copy_to_device(b);
  float* device_c = nullptr;
  check(cudaMalloc(&device_c, c.size() * sizeof(float)), "allocate the product");
  if (rows > 0) {  // a launch of no blocks is an error
    const dim3 grid((rows + tile_size - 1) / tile_size, (columns + tile_size - 1) / tile_size);
    multiply<<<grid, dim3(side, side)>>>(device_a, device_b, device_c, rows, depth, columns);
    check(cudaGetLastError(), "launch multiply");
  }
  check(cudaMemcpy(c.data(), device_c, c.size() * sizeof(float), cudaMemcpyDeviceToHost),
        "copy the product");
  for (float* matrix : {device_a, device_b, device_c}) check(cudaFree(matrix), "free a matrix");
  std::printf("multiplied %zu x %zu by %zu x %zu\n", rows, depth, depth, columns);

  // Each addition can be off by half of FLT_EPSILON times the sum of the products' sizes.
  for (size_t cell = 0; cell < c.size(); ++cell) {
    double sum = 0;
    double magnitude = 0;
    for (size_t k = 0; k < depth; ++k) {
      const double product =
          double{a[cell / columns * depth + k]} * b[k * columns + cell % columns];
      sum += product;
      magnitude += std::fabs(product);
    }
    if (std::fabs(c[cell] - sum) <= (depth + 1) * FLT_EPSILON / 2 * magnitude) continue;
    std::fprintf(stderr, "mismatch in cell %zu: %g, but the CPU found %g\n", cell, c[cell], sum);
    return 1;
  }
  std::puts("ok");
}
