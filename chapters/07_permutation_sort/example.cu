// Sorts a table that is stored as separate columns, by one key. Only the row numbers travel with
// the keys. They become the order, which says which row belongs in each place, and a kernel then
// gathers each column in that order. The sort is stable: rows with equal keys stay as they came.
// It gives away step 7.1, so write that first.
// Run it with a GPU, or without one. An optional argument sets the number of elements.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/07_permutation_sort/example.cu
#include <cuda_runtime.h>
#include <thrust/execution_policy.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <numeric>
#include <random>
#include <vector>

constexpr unsigned block_size = 256;

struct Table {
  std::vector<int> keys;  // float keys need more care, because < gives no order among NaNs
  std::vector<std::vector<float>> columns;
};

// Each thread fetches the cell for one place. The other way round, sorted[order[place]] =
// column[place], would be a scatter, and would not sort.
__global__ void gather(const float* column, const unsigned* order, size_t rows, float* sorted) {
  const size_t place = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (place < rows) sorted[place] = column[order[place]];
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
  std::exit(1);
}

Table sort_on_gpu(Table table) {
  const size_t rows = table.keys.size();
  if (rows == 0) return table;  // a launch of zero blocks is an error
  int* keys = nullptr;
  unsigned* order = nullptr;
  float* unsorted = nullptr;
  float* sorted = nullptr;  // a gather cannot work in place: it would overwrite unread cells
  check(cudaMalloc(&keys, rows * sizeof(int)), "allocate the keys");
  check(cudaMalloc(&order, rows * sizeof(unsigned)), "allocate the order");
  check(cudaMalloc(&unsorted, rows * sizeof(float)), "allocate a column");
  check(cudaMalloc(&sorted, rows * sizeof(float)), "allocate a sorted column");

  check(cudaMemcpy(keys, table.keys.data(), rows * sizeof(int), cudaMemcpyHostToDevice),
        "copy the keys");
  try {  // Thrust checks its own calls and launches, and throws an exception when one fails
    thrust::sequence(thrust::device, order, order + rows);  // 0, 1, 2 and so on
    thrust::stable_sort_by_key(thrust::device, keys, keys + rows, order);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cannot sort the row numbers: %s\n", error.what());
    std::exit(1);
  }
  check(cudaMemcpy(table.keys.data(), keys, rows * sizeof(int), cudaMemcpyDeviceToHost),
        "copy the sorted keys");

  // One order serves any number of columns.
  for (std::vector<float>& column : table.columns) {
    check(cudaMemcpy(unsorted, column.data(), rows * sizeof(float), cudaMemcpyHostToDevice),
          "copy a column");
    gather<<<(rows + block_size - 1) / block_size, block_size>>>(unsorted, order, rows, sorted);
    check(cudaGetLastError(), "launch gather");
    check(cudaMemcpy(column.data(), sorted, rows * sizeof(float), cudaMemcpyDeviceToHost),
          "copy a sorted column");
  }
  check(cudaFree(keys), "free the keys");
  check(cudaFree(order), "free the order");
  check(cudaFree(unsorted), "free a column");
  check(cudaFree(sorted), "free a sorted column");
  return table;
}

size_t read_count(int argc, char** argv) {
  if (argc < 2) return 20'011;
  char* end = nullptr;
  const long long count = std::strtoll(argv[1], &end, 10);
  if (end != argv[1] && *end == '\0' && count >= 0 && count <= 4'000'000'000) return count;
  std::fprintf(stderr, "the count must be a whole number from 0 to 4000000000, not %s\n", argv[1]);
  std::exit(2);
}

int main(int argc, char** argv) {
  const size_t rows = read_count(argc, argv);
  Table table{std::vector<int>(rows), std::vector(3, std::vector<float>(rows))};
  std::mt19937 generator(7);
  for (int& key : table.keys) key = generator() % 100;  // many ties, to test that it is stable
  for (std::vector<float>& column : table.columns) {
    for (float& cell : column) cell = generator() % 100'000;
  }

  const Table sorted = sort_on_gpu(table);
  std::printf("sorted %zu rows\n", rows);
  for (size_t place = 0; place < std::min<size_t>(rows, 3); ++place) {
    std::printf("key %d: %g %g %g\n", sorted.keys[place], sorted.columns[0][place],
                sorted.columns[1][place], sorted.columns[2][place]);
  }

  std::vector<size_t> order(rows);
  std::iota(order.begin(), order.end(), size_t{0});
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t left, size_t right) { return table.keys[left] < table.keys[right]; });
  for (size_t place = 0; place < rows; ++place) {
    // The cells are only copied, so they must be equal. A NaN is equal to nothing, so it fails.
    bool same = sorted.keys[place] == table.keys[order[place]];
    for (size_t column = 0; column < table.columns.size(); ++column) {
      same = same && sorted.columns[column][place] == table.columns[column][order[place]];
    }
    if (!same) {
      std::fprintf(stderr, "mismatch: the CPU puts row %zu in place %zu\n", order[place], place);
      return 1;
    }
  }
  std::puts("ok");
}
