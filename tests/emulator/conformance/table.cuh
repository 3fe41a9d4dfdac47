// A table that kernels fill and the host prints: one row per expression, one column per thread.
#pragma once

#include <cmath>
#include <cstdio>

constexpr int max_rows = 320;
constexpr int max_columns = 64;

enum class Format { decimal, hexadecimal, exact, approximate };

struct Row {
  char name[40];
  Format format;
  long long integers[max_columns];
  double reals[max_columns];
};

// Every thread of the block writes the same rows in the same order.
class Table {
 public:
  __device__ explicit Table(Row* rows) : next_(rows) {}

  __device__ void decimal(const char* name, long long value) {
    add(name, Format::decimal, value, 0);
  }
  __device__ void bits(const char* name, unsigned long long value) {
    add(name, Format::hexadecimal, value, 0);
  }
  __device__ void exact(const char* name, double value) { add(name, Format::exact, 0, value); }
  // For functions whose last bits CUDA does not promise.
  __device__ void approximate(const char* name, double value) {
    add(name, Format::approximate, 0, value);
  }

 private:
  __device__ __noinline__ void add(const char* name, Format format, long long integer,
                                   double real) {
    const unsigned column = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    next_->integers[column] = integer;
    next_->reals[column] = real;
    if (column == 0) {
      next_->format = format;
      for (int index = 0; name[index] != '\0'; ++index) next_->name[index] = name[index];
    }
    ++next_;
  }

  Row* next_;
};

inline void print_cell(const Row& row, unsigned column) {
  if (row.format == Format::decimal) {
    printf(" %lld", row.integers[column]);
  } else if (row.format == Format::hexadecimal) {
    printf(" %llx", static_cast<unsigned long long>(row.integers[column]));
  } else if (std::isnan(row.reals[column])) {
    printf(" nan");  // its sign means nothing
  } else {
    printf(row.format == Format::exact ? " %a" : " %.4g", row.reals[column]);
  }
}

inline void print_table(const char* title, void (*kernel)(Row*), dim3 block) {
  static Row rows[max_rows];
  Row* device_rows = nullptr;
  cudaMalloc(&device_rows, sizeof rows);
  cudaMemset(device_rows, 0, sizeof rows);
  kernel<<<1, block>>>(device_rows);
  const cudaError_t status = cudaMemcpy(rows, device_rows, sizeof rows, cudaMemcpyDeviceToHost);
  cudaFree(device_rows);

  printf("== %s: %s\n", title, cudaGetErrorName(status));
  for (const Row& row : rows) {
    if (row.name[0] == '\0') break;
    printf("%s:", row.name);
    for (unsigned column = 0; column < block.x * block.y * block.z; ++column)
      print_cell(row, column);
    printf("\n");
  }
}
