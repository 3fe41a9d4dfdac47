// Kernels that mostly compute.
#include "../arrays.cuh"

#include <cuda_fp16.h>
#include <mma.h>

__global__ void matmulNaive(const float* a, const float* b, float* c, int n) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

__global__ void matmulTiled(const float* a, const float* b, float* c, int n) {
  __shared__ float tileA[16][16], tileB[16][16];
  int x = threadIdx.x, y = threadIdx.y;
  int column = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
  float sum = 0;
  for (int base = 0; base < n; base += 16) {
    tileA[y][x] = a[row * n + base + x];
    tileB[y][x] = b[(base + y) * n + column];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += tileA[y][k] * tileB[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

// Each of 16 by 16 threads keeps 4 by 4 results in registers.
__global__ void matmulRegisterTiled(const float* a, const float* b, float* c, int n) {
  __shared__ float tileA[64][16], tileB[16][64];
  int x = threadIdx.x, y = threadIdx.y;
  int left = blockIdx.x * 64, top = blockIdx.y * 64;
  float sum[4][4] = {};
  for (int base = 0; base < n; base += 16) {
    for (int i = 0; i < 64; i += 16) {
      tileA[y + i][x] = a[(top + y + i) * n + base + x];
      tileB[y][x + i] = b[(base + y) * n + left + x + i];
    }
    __syncthreads();
    for (int k = 0; k < 16; ++k)
      for (int i = 0; i < 4; ++i)
        for (int j = 0; j < 4; ++j) sum[i][j] += tileA[4 * y + i][k] * tileB[k][4 * x + j];
    __syncthreads();
  }
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 4; ++j) c[(top + 4 * y + i) * n + left + 4 * x + j] = sum[i][j];
}

// One warp for each 16 by 16 tile of the result.
__global__ void matmulWmma(const half* a, const half* b, float* c, int n) {
  using namespace nvcuda::wmma;
  int column = blockIdx.x * 16, row = (blockIdx.y * blockDim.y + threadIdx.y) * 16;
  fragment<matrix_a, 16, 16, 16, half, row_major> left;
  fragment<matrix_b, 16, 16, 16, half, col_major> right;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(sum, 0.0f);
  for (int k = 0; k < n; k += 16) {
    load_matrix_sync(left, a + row * n + k, n);
    load_matrix_sync(right, b + column * n + k, n);
    mma_sync(sum, left, right, sum);
  }
  store_matrix_sync(c + row * n + column, sum, n, mem_row_major);
}

__global__ void nbody(const float4* bodies, float4* accelerations, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 self = bodies[i], total = {};
  for (int j = 0; j < n; ++j) {
    float4 other = bodies[j];
    float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
    float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 1e-4f);
    float pull = other.w * inverse * inverse * inverse;
    total.x += dx * pull;
    total.y += dy * pull;
    total.z += dz * pull;
  }
  accelerations[i] = total;
}

__device__ float normalCdf(float x) { return 0.5f * erfcf(-0.70710678f * x); }

__global__ void priceOptions(const float* spot, const float* years, float* call, float strike,
                             float rate, float volatility) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float s = spot[i], t = years[i], spread = volatility * sqrtf(t);
  float d = (logf(s / strike) + rate * t) / spread + 0.5f * spread;
  call[i] = s * normalCdf(d) - strike * expf(-rate * t) * normalCdf(d - spread);
}

template <typename Real>
__global__ void polynomialChain(const Real* in, Real* out, int rounds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  Real x = in[i], y = 0;
  for (int r = 0; r < rounds; ++r)
    y = (((y * x + Real(0.5)) * x - Real(0.25)) * x + Real(0.125)) * x - 1;
  out[i] = y;
}

__global__ void mandelbrot(int* counts, int side, int limit) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  float cx = 3.0f * column / side - 2, cy = 3.0f * row / side - 1.5f, x = 0, y = 0;
  int count = 0;
  for (; count < limit && x * x + y * y < 4; ++count) {
    float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
  }
  counts[row * side + column] = count;
}

__global__ void hashRounds(unsigned* out, int rounds) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, h = i;
  for (int r = 0; r < rounds; ++r) {
    h = (h ^ (h >> 15)) * 0x9e3779b1u + r;
    h = (h ^ (h >> 13)) * 0x6c8e9cf5u;
    h ^= h << 7;
  }
  out[i] = h;
}

__global__ void modularPower(const int* moduli, int* out, int exponent) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int modulus = moduli[i] + 2, power = 1;
  for (int e = 0; e < exponent; ++e) power = power * 40503 % modulus;
  out[i] = power;
}

__global__ void fourierSeries(const float* angles, float* out, int terms) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float angle = angles[i], sum = 0;
  for (int k = 1; k <= terms; ++k) sum += (sinf(k * angle) + cosf(0.5f * k * angle)) / k;
  out[i] = sum;
}

__constant__ float taps[9] = {0.02f, 0.06f, 0.12f, 0.18f, 0.24f, 0.18f, 0.12f, 0.06f, 0.02f};

__global__ void convolveConstant(const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 9; ++k) sum += taps[k] * in[i + k];
  out[i] = sum;
}

__global__ void half2Chain(half2* values, int rounds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  half2 x = values[i], y = x;
  for (int r = 0; r < rounds; ++r) y = __hfma2(y, x, x);
  values[i] = y;
}

int main() {
  constexpr int n = 1 << 20;
  auto a = randomReals(n + 8, 1), b = randomReals(n, 2, 0.25f, 2);
  auto halfA = randomReals<half>(n, 3), halfB = randomReals<half>(n, 4);
  auto doubles = randomReals<double>(16384, 5);
  auto moduli = randomInts(65536, 6, 30000);
  auto spot = randomReals(n, 7, 20, 80);
  DeviceArray<float> out(n);
  DeviceArray<double> doubleOut(16384);
  DeviceArray<int> intOut(n);

  matmulNaive<<<dim3(12, 12), dim3(16, 16)>>>(a, b, out, 192);
  matmulTiled<<<dim3(13, 13), dim3(16, 16)>>>(a, b, out, 208);
  matmulRegisterTiled<<<dim3(5, 5), dim3(16, 16)>>>(a, b, out, 320);
  matmulWmma<<<dim3(24, 6), dim3(32, 4)>>>(halfA, halfB, out, 384);
  nbody<<<16, 128>>>(a.as<float4>(), out.as<float4>(), 2048);
  priceOptions<<<n / 128, 128>>>(spot, b, out, 50, 0.03f, 0.25f);
  polynomialChain<float><<<64, 256>>>(a, out, 600);
  polynomialChain<double><<<64, 256>>>(doubles, doubleOut, 500);
  mandelbrot<<<dim3(24, 24), dim3(16, 16)>>>(intOut, 384, 300);
  hashRounds<<<512, 256>>>(intOut.as<unsigned>(), 80);
  modularPower<<<256, 256>>>(moduli, intOut, 128);
  fourierSeries<<<512, 256>>>(b, out, 32);
  convolveConstant<<<n / 256, 256>>>(a, out);
  half2Chain<<<32, 128>>>(halfA.as<half2>(), 2000);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
