// Image processing and neural network layers.
#include "../arrays.cuh"

__device__ int clampIndex(int i, int size) { return min(max(i, 0), size - 1); }

__global__ void rgbToYuvPlanes(const unsigned char* rgb, unsigned char* y, unsigned char* u,
                               unsigned char* v, int pixels) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= pixels) return;
  int r = rgb[3 * i], g = rgb[3 * i + 1], b = rgb[3 * i + 2];
  y[i] = ((66 * r + 129 * g + 25 * b + 128) >> 8) + 16;
  u[i] = ((-38 * r - 74 * g + 112 * b + 128) >> 8) + 128;
  v[i] = ((112 * r - 94 * g - 18 * b + 128) >> 8) + 128;
}

__global__ void bilateralSmooth(const float* in, float* out, int width, int height,
                                float sigmaSpace, float sigmaRange) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float centre = in[y * width + x], sum = 0, total = 0;
  for (int dy = -2; dy <= 2; ++dy) {
    for (int dx = -2; dx <= 2; ++dx) {
      float value = in[clampIndex(y + dy, height) * width + clampIndex(x + dx, width)];
      float change = value - centre;
      float weight = expf(-(dx * dx + dy * dy) / (2 * sigmaSpace * sigmaSpace) -
                          change * change / (2 * sigmaRange * sigmaRange));
      sum += weight * value;
      total += weight;
    }
  }
  out[y * width + x] = sum / total;
}

// Blocks of 16 by 16 threads that cover the image exactly.
__global__ void sobelWithHalo(const unsigned char* in, unsigned char* out, int width, int height) {
  __shared__ int tile[18][18];
  int tx = threadIdx.x, ty = threadIdx.y;
  int left = blockIdx.x * 16, top = blockIdx.y * 16;
  for (int i = ty * 16 + tx; i < 18 * 18; i += 256) {
    int row = i / 18, col = i % 18;
    tile[row][col] =
        in[clampIndex(top + row - 1, height) * width + clampIndex(left + col - 1, width)];
  }
  __syncthreads();
  int gx = tile[ty][tx + 2] + 2 * tile[ty + 1][tx + 2] + tile[ty + 2][tx + 2] - tile[ty][tx] -
           2 * tile[ty + 1][tx] - tile[ty + 2][tx];
  int gy = tile[ty + 2][tx] + 2 * tile[ty + 2][tx + 1] + tile[ty + 2][tx + 2] - tile[ty][tx] -
           2 * tile[ty][tx + 1] - tile[ty][tx + 2];
  out[(top + ty) * width + left + tx] =
      static_cast<unsigned char>(fminf(sqrtf(static_cast<float>(gx * gx + gy * gy)), 255.0f));
}

__global__ void medianDenoise(const unsigned char* in, unsigned char* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  unsigned char window[9];
  for (int k = 0; k < 9; ++k)
    window[k] = in[clampIndex(y + k / 3 - 1, height) * width + clampIndex(x + k % 3 - 1, width)];
  for (int i = 1; i < 9; ++i) {
    unsigned char value = window[i];
    int j = i;
    for (; j > 0 && window[j - 1] > value; --j) window[j] = window[j - 1];
    window[j] = value;
  }
  out[y * width + x] = window[4];
}

__device__ float blend(float a, float b, float t) { return a + t * (b - a); }
__device__ float4 blend(float4 a, float4 b, float t) {
  return make_float4(blend(a.x, b.x, t), blend(a.y, b.y, t), blend(a.z, b.z, t),
                     blend(a.w, b.w, t));
}

__global__ void resizeRgba(const float4* in, int inWidth, int inHeight, float4* out, int width,
                           int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float sx = x * (inWidth - 1.0f) / width, sy = y * (inHeight - 1.0f) / height;
  int x0 = static_cast<int>(sx), y0 = static_cast<int>(sy);
  const float4* corner = in + y0 * inWidth + x0;
  out[y * width + x] = blend(blend(corner[0], corner[1], sx - x0),
                             blend(corner[inWidth], corner[inWidth + 1], sx - x0), sy - y0);
}

// Every edge pixel votes for the lines through it.
__global__ void houghVote(const unsigned char* edges, int* votes, int side, int angles) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= side || y >= side || edges[y * side + x] < 248) return;
  for (int a = 0; a < angles; ++a) {
    float theta = a * 3.14159265f / angles;
    int rho = __float2int_rn(x * cosf(theta) + y * sinf(theta));
    atomicAdd(&votes[a * 4 * side + 2 * side + rho], 1);
  }
}

__global__ void maxPoolWithIndices(const float* in, float* out, int* chosen, int planes, int side) {
  int half = side / 2;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < planes * half * half;
       i += gridDim.x * blockDim.x) {
    int x = i % half, y = i / half % half, plane = i / (half * half);
    float best = -1e30f;
    int where = 0;
    for (int row = max(2 * y - 1, 0); row < min(2 * y + 2, side); ++row) {
      for (int col = max(2 * x - 1, 0); col < min(2 * x + 2, side); ++col) {
        float value = in[(plane * side + row) * side + col];
        if (value > best) {
          best = value;
          where = row * side + col;
        }
      }
    }
    out[i] = best;
    chosen[i] = where;
  }
}

__global__ void geluGradient(const float* __restrict__ input, const float* __restrict__ upstream,
                             float* __restrict__ gradient, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float x = input[i];
  float t = tanhf(0.7978846f * (x + 0.044715f * x * x * x));
  gradient[i] = upstream[i] *
                (0.5f * (1 + t) + 0.5f * x * (1 - t * t) * 0.7978846f * (1 + 0.134145f * x * x));
}

// One block of 256 threads for each token.
__global__ void residualRmsNorm(float* hidden, const float* residual, const float* gain, float* out,
                                int features) {
  __shared__ float warpSums[8];
  int base = blockIdx.x * features;
  float squares = 0;
  for (int i = threadIdx.x; i < features; i += blockDim.x) {
    float value = hidden[base + i] + residual[base + i];
    hidden[base + i] = value;
    squares += value * value;
  }
  for (int offset = 16; offset > 0; offset /= 2)
    squares += __shfl_down_sync(0xffffffff, squares, offset);
  if (threadIdx.x % 32 == 0) warpSums[threadIdx.x / 32] = squares;
  __syncthreads();
  float total = 0;
  for (float sum : warpSums) total += sum;
  float scale = rsqrtf(total / features + 1e-6f);
  for (int i = threadIdx.x; i < features; i += blockDim.x)
    out[base + i] = hidden[base + i] * scale * gain[i];
}

__global__ void embeddingBagMean(const float* table, const int* ids, float* out, int bagSize) {
  float sum = 0;
  for (int k = 0; k < bagSize; ++k)
    sum += table[ids[blockIdx.x * bagSize + k] * blockDim.x + threadIdx.x];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum / bagSize;
}

__global__ void adamWStep(float* weights, const float* gradients, float* mean, float* variance,
                          int n, float rate, int step) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float g = gradients[i];
  float m = mean[i] = 0.9f * mean[i] + 0.1f * g;
  float v = variance[i] = 0.999f * variance[i] + 0.001f * g * g;
  m /= 1 - powf(0.9f, static_cast<float>(step));
  v /= 1 - powf(0.999f, static_cast<float>(step));
  weights[i] -= rate * (m / (sqrtf(v) + 1e-8f) + 0.01f * weights[i]);
}

// One thread for each sample.
__global__ void crossEntropyLoss(const float* logits, const int* labels, float* loss, int samples,
                                 int classes) {
  int sample = blockIdx.x * blockDim.x + threadIdx.x;
  if (sample >= samples) return;
  const float* row = logits + sample * classes;
  float largest = row[0], sum = 0;
  for (int c = 1; c < classes; ++c) largest = fmaxf(largest, row[c]);
  for (int c = 0; c < classes; ++c) sum += expf(row[c] - largest);
  loss[sample] = logf(sum) + largest - row[labels[sample]];
}

DeviceArray<unsigned char> randomBytes(int count, unsigned seed) {
  return randomArray<unsigned char>(
      count, seed, [](unsigned bits) { return static_cast<unsigned char>(bits >> 24); });
}

int main() {
  constexpr int hd = 1280 * 720;
  auto bytes = randomBytes(3 * hd, 1);
  DeviceArray<unsigned char> y(hd), u(hd), v(hd);
  rgbToYuvPlanes<<<hd / 256, 256>>>(bytes, y, u, v, hd);

  auto grey = randomReals(512 * 384, 2);
  DeviceArray<float> smooth(512 * 384);
  bilateralSmooth<<<dim3(32, 24), dim3(16, 16)>>>(grey, smooth, 512, 384, 2.0f, 0.2f);

  DeviceArray<unsigned char> edges(800 * 608), denoised(320 * 240);
  sobelWithHalo<<<dim3(50, 38), dim3(16, 16)>>>(y, edges, 800, 608);
  medianDenoise<<<dim3(10, 30), dim3(32, 8)>>>(bytes, denoised, 320, 240);

  auto small = randomReals(4 * 960 * 540, 3);
  DeviceArray<float4> large(hd);
  resizeRgba<<<dim3(40, 90), dim3(32, 8)>>>(small.as<float4>(), 960, 540, large, 1280, 720);

  DeviceArray<int> votes(90 * 4 * 512);
  houghVote<<<dim3(32, 32), dim3(16, 16)>>>(bytes, votes, 512, 90);

  auto maps = randomReals(96 * 112 * 112, 4, -1, 1);
  DeviceArray<float> pooled(96 * 56 * 56);
  DeviceArray<int> chosen(96 * 56 * 56);
  maxPoolWithIndices<<<512, 256>>>(maps, pooled, chosen, 96, 112);

  constexpr int activations = 2 << 20;
  auto input = randomReals(activations, 5, -3, 3), upstream = randomReals(activations, 6, -1, 1);
  DeviceArray<float> gradient(activations);
  geluGradient<<<activations / 512, 512>>>(input, upstream, gradient, activations);

  auto gain = randomReals(2048, 7);
  DeviceArray<float> normalised(384 * 2048);
  residualRmsNorm<<<384, 256>>>(input, upstream, gain, normalised, 2048);

  auto table = randomReals(30000 * 64, 8, -1, 1);
  auto ids = randomInts(1024 * 26, 9, 30000);
  DeviceArray<float> bags(1024 * 64);
  embeddingBagMean<<<1024, 64>>>(table, ids, bags, 26);

  constexpr int parameters = 1000000;
  auto mean = randomReals(parameters, 10, -1, 1), variance = randomReals(parameters, 11);
  adamWStep<<<(parameters + 255) / 256, 256>>>(table, gradient, mean, variance, parameters, 1e-3f,
                                               20);

  auto logits = randomReals(8192 * 100, 12, -5, 5);
  auto labels = randomInts(8192, 13, 100);
  DeviceArray<float> loss(8192);
  crossEntropyLoss<<<64, 128>>>(logits, labels, loss, 8192, 100);

  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
