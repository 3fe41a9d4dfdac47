// Kernels limited by how they move memory.
#include "../arrays.cuh"

__global__ void copyScalar(const float* in, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i];
}

__global__ void copyVector(const float4* __restrict__ in, float4* __restrict__ out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i];
}

template <int Stride>
__global__ void copyStrided(const float* in, float* out, int n) {
  int i = (blockIdx.x * blockDim.x + threadIdx.x) * Stride;
  if (i < n) out[i] = in[i];
}

__global__ void fill(float4* out, float value, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = make_float4(value, value, value, value);
}

__global__ void saxpy(int n, float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

__global__ void saxpyGridStride(int n, float a, const float* x, float* y) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    y[i] = a * x[i] + y[i];
}

__global__ void transposeNaive(const float* in, float* out, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  out[x * side + y] = in[y * side + x];
}

// A block of 32 by 8 threads moves a padded tile of 32 by 32.
__global__ void transposeTiled(const float* in, float* out, int side) {
  __shared__ float tile[32][33];
  int left = blockIdx.x * 32, top = blockIdx.y * 32;
  int x = threadIdx.x, y = threadIdx.y;
  for (int j = 0; j < 32; j += 8) tile[y + j][x] = in[(top + y + j) * side + left + x];
  __syncthreads();
  for (int j = 0; j < 32; j += 8) out[(left + y + j) * side + top + x] = tile[x][y + j];
}

__global__ void jacobi2d(const float* in, float* out, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x == 0 || y == 0 || x >= side - 1 || y >= side - 1) return;
  int i = y * side + x;
  out[i] = 0.25f * (in[i - 1] + in[i + 1] + in[i - side] + in[i + side]);
}

// Each thread marches along z.
__global__ void laplace3d(const float* __restrict__ in, float* __restrict__ out, int side,
                          int depth) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x == 0 || y == 0 || x >= side - 1 || y >= side - 1) return;
  int plane = side * side;
  for (int z = 1; z < depth - 1; ++z) {
    int i = z * plane + y * side + x;
    out[i] = in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + in[i - plane] + in[i + plane] -
             6 * in[i];
  }
}

__global__ void rowSums(const float* matrix, float* sums, int columns) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int c = 0; c < columns; ++c) sum += matrix[row * columns + c];
  sums[row] = sum;
}

__global__ void columnSums(const float* matrix, float* sums, int rows, int columns) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int r = 0; r < rows; ++r) sum += matrix[r * columns + column];
  sums[column] = sum;
}

struct Particle {
  float x, y, z, vx, vy, vz, mass, charge;
};

__global__ void moveArrayOfStructs(Particle* particles, float dt) {
  Particle& p = particles[blockIdx.x * blockDim.x + threadIdx.x];
  p.x += p.vx * dt;
  p.y += p.vy * dt;
  p.z += p.vz * dt;
}

__global__ void moveStructOfArrays(float* position, const float* velocity, float dt, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int axis = 0; axis < 3; ++axis) position[axis * n + i] += velocity[axis * n + i] * dt;
}

// One warp for each row.
__global__ void matrixTimesVector(const float* matrix, const float* x, float* y, int columns) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  float sum = 0;
  for (int c = lane; c < columns; c += 32) sum += matrix[row * columns + c] * x[c];
  for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(0xffffffff, sum, d);
  if (lane == 0) y[row] = sum;
}

int main() {
  constexpr int M = 1 << 20, n = 16 * M;
  auto in = randomReals(n, 1);
  auto out = randomReals(n, 2);

  copyScalar<<<4 * M / 256, 256>>>(in, out, 4 * M);
  for (int vectors : {M, 4 * M})
    copyVector<<<vectors / 256, 256>>>(in.as<float4>(), out.as<float4>(), vectors);
  copyStrided<2><<<4 * M / 2 / 256, 256>>>(in, out, 4 * M);
  copyStrided<8><<<n / 8 / 256, 256>>>(in, out, n);
  copyStrided<32><<<n / 32 / 256, 256>>>(in, out, n);
  fill<<<4 * M / 512, 512>>>(out.as<float4>(), 1, 4 * M);
  saxpy<<<3 * M / 128, 128>>>(3 * M, 2, in, out);
  saxpyGridStride<<<256, 256>>>(2 * M, 2, in, out);
  transposeNaive<<<dim3(48, 192), dim3(32, 8)>>>(in, out, 1536);
  transposeTiled<<<dim3(64, 64), dim3(32, 8)>>>(in, out, 2048);
  jacobi2d<<<dim3(96, 96), dim3(16, 16)>>>(in, out, 1536);
  laplace3d<<<dim3(6, 48), dim3(32, 4)>>>(in, out, 192, 32);
  rowSums<<<32, 128>>>(in, out, 1024);
  columnSums<<<32, 128>>>(in, out, 1024, 4096);
  moveArrayOfStructs<<<M / 256, 256>>>(out.as<Particle>(), 0.01f);
  moveStructOfArrays<<<M / 256, 256>>>(out, in, 0.01f, M);
  auto x = randomReals(2048, 3);
  matrixTimesVector<<<2048 / 8, 256>>>(in, x, out, 2048);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
