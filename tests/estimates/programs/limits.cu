// One kernel for each thing that can limit a launch on a T4.
constexpr int count = 1 << 18;
constexpr int block_size = 256;

__device__ int thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void by_launch() {}

__global__ void by_latency(const float* in, float* out) {
  float sum = 0;
  for (int index = 0; index < count; index += 64) {
    sum += in[index];  // costs most
  }
  *out = sum;
}

__global__ void by_memory(const float4* in, float* out) {
  const float4 four = in[thread_number()];  // costs most
  if (four.x + four.y + four.z + four.w > 1) *out = 1;
}

__global__ void by_l2(float* out) {
  const int index = thread_number();
  out[index % 512 * 512 + index / 512] = 1;  // costs most
}

__global__ void by_shared_memory(float* out) {
  __shared__ float tile[32 * block_size];
  for (int round = 0; round < 8; ++round) {
    tile[32 * threadIdx.x + round] = round;  // costs most
  }
  out[thread_number()] = tile[32 * threadIdx.x];
}

__global__ void by_instructions(float* out) {
  double value = threadIdx.x;
  for (int round = 0; round < 16; ++round) {
    value = value * value + 0.5;  // costs most
  }
  out[thread_number()] = value > 1;
}

__global__ void by_atomics(float* out) {
  atomicAdd(out, 1.0f);  // costs most
}

__global__ void by_host_link(const float* pinned, float* out) {
  out[thread_number()] = pinned[thread_number()];  // costs most
}

int main() {
  float* in = nullptr;
  float* out = nullptr;
  float* pinned = nullptr;
  cudaMalloc(&in, count * sizeof(float4));
  cudaMalloc(&out, count * sizeof(float));
  cudaMallocHost(&pinned, count * sizeof(float));
  cudaMemset(in, 0, count * sizeof(float4));
  cudaMemset(pinned, 0, count * sizeof(float));
  constexpr int blocks = count / block_size;
  by_launch<<<1, 1>>>();
  by_latency<<<1, 1>>>(in, out);
  by_memory<<<blocks, block_size>>>(reinterpret_cast<float4*>(in), out);
  by_l2<<<blocks, block_size>>>(out);
  by_shared_memory<<<blocks / 4, block_size>>>(out);
  by_instructions<<<blocks / 4, block_size>>>(out);
  by_atomics<<<blocks / 4, block_size>>>(out);
  by_host_link<<<blocks / 4, block_size>>>(pinned, out);
  cudaDeviceSynchronize();
  cudaFree(in);
  cudaFree(out);
  cudaFreeHost(pinned);
}
