// Kernels shaped by barriers, shared memory, shuffles and occupancy.
#include "../arrays.cuh"

constexpr int Threads = 256;
constexpr unsigned AllLanes = 0xffffffff;

__global__ void reduceInterleaved(const float* in, float* out) {
  __shared__ float partial[Threads];
  int t = threadIdx.x;
  partial[t] = in[blockIdx.x * Threads + t];
  __syncthreads();
  for (int step = 1; step < blockDim.x; step *= 2) {
    if (t % (2 * step) == 0) partial[t] += partial[t + step];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = partial[0];
}

__global__ void reduceSequential(const float* in, float* out) {
  extern __shared__ float sums[];
  int t = threadIdx.x, i = 2 * blockIdx.x * blockDim.x + t;
  sums[t] = in[i] + in[i + blockDim.x];
  __syncthreads();
  for (int step = blockDim.x / 2; step > 0; step /= 2) {
    if (t < step) sums[t] += sums[t + step];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = sums[0];
}

__device__ float warpSum(float value) {
  for (int d = 16; d > 0; d /= 2) value += __shfl_xor_sync(AllLanes, value, d);
  return value;
}

__global__ void reduceShuffle(const float* in, float* out, int n) {
  __shared__ float warps[32];
  float sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    sum += in[i];
  sum = warpSum(sum);
  if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  sum = warpSum(threadIdx.x < blockDim.x / 32 ? warps[threadIdx.x] : 0);
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

// A stride of 32 puts a whole warp on one bank.
__global__ void bankConflicts(const float* in, float* out, int stride, int rounds) {
  __shared__ float table[2048];
  for (int i = threadIdx.x; i < 2048; i += blockDim.x) table[i] = in[i];
  __syncthreads();
  float sum = 0;
  for (int r = 0; r < rounds; ++r) sum += table[(threadIdx.x * stride + r) % 2048];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

__global__ void scanDoubleBuffered(const float* in, float* out) {
  __shared__ float buffer[2][Threads];
  int t = threadIdx.x, i = blockIdx.x * Threads + t, from = 0;
  buffer[0][t] = in[i];
  __syncthreads();
  for (int d = 1; d < Threads; d *= 2, from ^= 1) {
    buffer[from ^ 1][t] = buffer[from][t] + (t >= d ? buffer[from][t - d] : 0);
    __syncthreads();
  }
  out[i] = buffer[from][t];
}

__global__ void scanWarp(const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
  float value = in[i];
  for (int d = 1; d < 32; d *= 2) {
    float before = __shfl_up_sync(AllLanes, value, d);
    if (lane >= d) value += before;
  }
  out[i] = value;
}

__global__ void bitonicSort(const float* in, float* out) {
  __shared__ float keys[512];
  int t = threadIdx.x;
  keys[t] = in[blockIdx.x * 512 + t];
  __syncthreads();
  for (int run = 2; run <= 512; run *= 2)
    for (int gap = run / 2; gap > 0; gap /= 2) {
      int partner = t ^ gap;
      if (partner > t) {
        float low = keys[t], high = keys[partner];
        if ((low > high) == ((t & run) == 0)) {
          keys[t] = high;
          keys[partner] = low;
        }
      }
      __syncthreads();
    }
  out[blockIdx.x * 512 + t] = keys[t];
}

// One warp for each row.
__global__ void softmax(const float* in, float* out, int columns) {
  int start = (blockIdx.x * blockDim.y + threadIdx.y) * columns;
  float largest = in[start], sum = 0;
  for (int c = threadIdx.x; c < columns; c += 32) largest = fmaxf(largest, in[start + c]);
  for (int d = 16; d > 0; d /= 2) largest = fmaxf(largest, __shfl_xor_sync(AllLanes, largest, d));
  for (int c = threadIdx.x; c < columns; c += 32) sum += expf(in[start + c] - largest);
  sum = warpSum(sum);
  for (int c = threadIdx.x; c < columns; c += 32)
    out[start + c] = expf(in[start + c] - largest) / sum;
}

__global__ void singleBlockDiffusion(const float* in, float* out, int steps) {
  __shared__ float ring[1024];
  int t = threadIdx.x;
  float value = in[t];
  for (int s = 0; s < steps; ++s) {
    ring[t] = value;
    __syncthreads();
    value = 0.5f * value + 0.25f * (ring[(t + 1) % 1024] + ring[(t + 1023) % 1024]);
    __syncthreads();
  }
  out[t] = value;
}

__global__ void singleThreadPrefix(const float* in, float* out, int n) {
  float sum = 0;
  for (int i = 0; i < n; ++i) out[i] = sum += in[i];
}

__global__ void tinyBlocks(const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i] * in[i];
}

// 48 KiB of shared memory for only two warps.
constexpr int Chunk = 12288;
__global__ void reverseLargeChunks(const float* in, float* out) {
  __shared__ float chunk[Chunk];
  for (int i = threadIdx.x; i < Chunk; i += blockDim.x) chunk[i] = in[blockIdx.x * Chunk + i];
  __syncthreads();
  for (int i = threadIdx.x; i < Chunk; i += blockDim.x)
    out[blockIdx.x * Chunk + i] = chunk[Chunk - 1 - i];
}

int main() {
  constexpr int n = 1 << 23;
  auto in = randomReals(n, 1);
  DeviceArray<float> out(n);

  reduceInterleaved<<<2048, Threads>>>(in, out);
  reduceSequential<<<3072, Threads, Threads * sizeof(float)>>>(in, out);
  reduceShuffle<<<512, Threads>>>(in, out, n);
  for (int stride : {2, 32}) bankConflicts<<<128, Threads>>>(in, out, stride, 256);
  scanDoubleBuffered<<<2048, Threads>>>(in, out);
  scanWarp<<<4096, Threads>>>(in, out);
  bitonicSort<<<160, 512>>>(in, out);
  softmax<<<512, dim3(32, 4)>>>(in, out, 1000);
  singleBlockDiffusion<<<1, 1024>>>(in, out, 600);
  singleThreadPrefix<<<1, 1>>>(in, out, 3000);
  for (int blocks : {10000, 100000}) tinyBlocks<<<blocks, 8>>>(in, out);
  reverseLargeChunks<<<540, 64>>>(in, out);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
