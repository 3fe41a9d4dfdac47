// Kernels whose span can be counted by hand. A launch is one step, and so is each load, store,
// atomic, barrier and shuffle.
#include <cuda/atomic>

__global__ void one_thread(const int* in, int* out) {  // 1 + 64 + 1
  int sum = 0;
  for (int index = 0; index < 64; ++index) sum += in[index];
  *out = sum;
}

__global__ void side_by_side(const int* in, int* out) {  // 1 + 2, for any number of threads
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  out[index] = in[index];
}

__global__ void shuffles(const int* in, int* out) {  // 1 + 1 + 5 + 1
  int sum = in[threadIdx.x];
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
  if (threadIdx.x == 0) *out = sum;
}

__global__ void taking_turns(int* out) {  // 1 + 8 * (2 + 1)
  for (unsigned turn = 0; turn < 8; ++turn) {
    if (threadIdx.x == turn) ++*out;
    __syncthreads();
  }
}

__global__ void atomics(int* out) { atomicAdd(out, 1); }  // 1 + 1: nobody waits

__global__ void chained_blocks(int* flags) {  // 1 + 1 + 7 * 2
  using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;
  while (blockIdx.x > 0 && Flag(flags[blockIdx.x - 1]).load() == 0) continue;
  Flag(flags[blockIdx.x]).store(1);
}

int main(int argc, char**) {
  int* in = nullptr;
  int* out = nullptr;
  cudaMalloc(&in, 1024);
  cudaMalloc(&out, 1024);
  cudaMemset(in, 0, 1024);
  cudaMemset(out, 0, 1024);
  if (argc > 1) {
    cudaStream_t streams[2];
    for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
    one_thread<<<1, 1, 0, streams[0]>>>(in, out);
    one_thread<<<1, 1, 0, streams[1]>>>(in, out + 1);
    atomics<<<1, 1>>>(out);
  } else {
    chained_blocks<<<8, 1>>>(out);
    one_thread<<<1, 1>>>(in, out);
    side_by_side<<<4, 64>>>(in, out);
    shuffles<<<1, 32>>>(in, out);
    taking_turns<<<1, 8>>>(out);
    atomics<<<4, 64>>>(out);
  }
  return cudaDeviceSynchronize();
}
