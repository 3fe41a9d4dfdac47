// Transposes a matrix through tiles in shared memory. A block reads its tile along the rows of the
// input and writes it along the rows of the output, so that both are coalesced.
// It gives away step 10.2, so write that first.
// Run it with a GPU, or without one. An optional argument sets the number of rows.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/10_tiles/example.cu
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

constexpr unsigned side = 32;  // of a tile: a warp moves one of its rows at a time
constexpr unsigned warps = 4;  // of a block, so that each thread has 8 loads in flight

// The grid has one dimension, because its y direction would end at 65,535 blocks.
__global__ void transpose(const float* input, size_t rows, size_t columns, unsigned tiles_across,
                          float* output) {
  __shared__ float tile[side][side + 1];  // the spare cell spreads a column over all 32 banks
  const size_t top = size_t{blockIdx.x / tiles_across} * side;
  const size_t left = size_t{blockIdx.x % tiles_across} * side;

#pragma unroll
  for (unsigned round = 0; round < side / warps; ++round) {
    const unsigned line = round * warps + threadIdx.y;
    const size_t row = top + line;
    const size_t column = left + threadIdx.x;
    if (row < rows && column < columns) tile[line][threadIdx.x] = input[row * columns + column];
  }
  __syncthreads();  // the tile is full before anyone reads a column of it

#pragma unroll
  for (unsigned round = 0; round < side / warps; ++round) {
    const unsigned line = round * warps + threadIdx.y;
    const size_t row = top + threadIdx.x;
    const size_t column = left + line;
    if (row < rows && column < columns) output[column * rows + row] = tile[threadIdx.x][line];
  }
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
  std::exit(1);
}

size_t read_rows(int argc, char** argv) {
  if (argc < 2) return 1003;
  char* end = nullptr;
  const long long rows = std::strtoll(argv[1], &end, 10);
  if (end != argv[1] && *end == '\0' && rows >= 0 && rows <= 50'000'000) return rows;
  std::fprintf(stderr, "the rows must be a whole number from 0 to 50000000, not %s\n", argv[1]);
  std::exit(2);
}

int main(int argc, char** argv) {
  const size_t rows = read_rows(argc, argv);
  const size_t columns = 75;
  std::vector<float> matrix(rows * columns);
  std::mt19937 generator(10);
  std::uniform_real_distribution<float> brightness(0, 1);
  for (float& cell : matrix) cell = brightness(generator);

  const size_t bytes = matrix.size() * sizeof(float);
  const unsigned tiles_across = (columns + side - 1) / side;
  const unsigned tiles = tiles_across * ((rows + side - 1) / side);
  float* input = nullptr;
  float* output = nullptr;
  std::vector<float> transposed(matrix.size());
  check(cudaMalloc(&input, bytes), "allocate the matrix");
  check(cudaMalloc(&output, bytes), "allocate its transpose");
  check(cudaMemcpy(input, matrix.data(), bytes, cudaMemcpyHostToDevice), "copy the matrix");
  if (tiles > 0)
    transpose<<<tiles, dim3(side, warps)>>>(input, rows, columns, tiles_across, output);
  check(cudaGetLastError(), "launch transpose");
  check(cudaMemcpy(transposed.data(), output, bytes, cudaMemcpyDeviceToHost), "copy the transpose");
  check(cudaFree(input), "free the matrix");
  check(cudaFree(output), "free its transpose");
  std::printf("%zu x %zu became %zu x %zu, in %u tiles\n", rows, columns, columns, rows, tiles);

  for (size_t cell = 0; cell < matrix.size(); ++cell) {
    if (transposed[cell % columns * rows + cell / columns] == matrix[cell]) continue;
    std::fprintf(stderr, "mismatch at row %zu, column %zu\n", cell / columns, cell % columns);
    return 1;
  }
  std::puts("ok");
}
