// Kernels whose pictures can be worked out by hand. The first argument chooses.
#include <string>

struct Pair {
  float first;
  float second;
};

__global__ void spread(const float* in, Pair* pairs, unsigned* total) {
  __shared__ float tile[64];
  const unsigned lane = threadIdx.x;
  if (lane < 24) tile[2 * lane] = in[2 * lane] + 0.25f;
  __syncthreads();
  const float other = __shfl_xor_sync(~0u, lane * 1.5f, 1);
  if (lane == 3) pairs[0] = Pair{other, tile[4]};
  if (lane == 3) pairs[1] = pairs[0];
  if (lane < 5) atomicAdd(total, 7u);
}

// A page must show the next lines as text.
__global__ void clash(float* out) {
  if (blockIdx.x == 2) out[5] = sizeof("</text></svg><script>document.title='run'</script>");
  if (blockIdx.x == 4) out[0] = out[5] + sizeof("<img src=x>&amp;");
}

__global__ void long_loop(float* out) {
  for (int turn = 0; turn < 5000; ++turn) out[threadIdx.x] = turn;
}

int main(int, char** argv) {
  const std::string choice = argv[1];
  float host[64];
  for (int index = 0; index < 64; ++index) host[index] = 100 + index;
  float* in;
  Pair* pairs;
  unsigned* total;
  cudaMalloc(&in, sizeof host);
  cudaMalloc(&pairs, 2 * sizeof(Pair));
  cudaMalloc(&total, sizeof(unsigned));
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(total, 0, sizeof(unsigned));

  if (choice == "spread") spread<<<1, 32>>>(in, pairs, total);
  if (choice == "clash") clash<<<7, 1>>>(in);
  if (choice == "long") {
    long_loop<<<1, 32>>>(in);
    for (int launch = 0; launch < 100; ++launch) spread<<<1, 32>>>(in, pairs, total);
  }
  cudaDeviceSynchronize();
}
