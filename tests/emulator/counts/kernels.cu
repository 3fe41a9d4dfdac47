// Access patterns whose cost Nsight Compute measured (hardware.json). Each is launched once.
#include <cstdio>
#include <initializer_list>

constexpr int block_size = 256;
constexpr int blocks = 4;
constexpr int threads = blocks * block_size;
constexpr int side = 64;  // of the square matrices
constexpr int tile_side = 32;

struct Particle {
  float x, y, z;
};

__device__ unsigned global_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

// Global memory.

__global__ void coalesced(const float* in, float* out) { out[global_index()] = in[global_index()]; }
__global__ void offset(const float* in, float* out) {
  out[global_index() + 3] = in[global_index() + 1];
}
__global__ void strided(const float* in, float* out) {
  out[global_index() * 2] = in[global_index() * 16];
}
__global__ void broadcast(const float* in, float* out) { out[global_index()] = in[blockIdx.x]; }
__global__ void gathered(const float* in, float* out) {
  out[global_index()] = in[global_index() * global_index() % 1021];
}
__global__ void bytes(const char* in, char* out) { out[global_index()] = in[global_index() * 3]; }
__global__ void doubles(const double* in, double* out) {
  out[global_index()] = in[global_index() + 1];
}
__global__ void vectors(const float4* in, float4* out) { out[global_index()] = in[global_index()]; }

__device__ float sum_of(const float4& vector) { return vector.x + vector.y + vector.z + vector.w; }
__global__ void vector_by_reference(const float4* in, float* out) {
  out[global_index()] = sum_of(in[global_index()]);
}

__global__ void vector_by_members(const float* in, float4* out) {
  const float value = in[global_index()];
  out[global_index()].x = value;
  out[global_index()].y = value + 1;
  out[global_index()].z = value + 2;
  out[global_index()].w = value + 3;
}

__global__ void array_of_structs(const Particle* in, float* out) {
  const Particle& particle = in[global_index()];
  out[global_index()] = particle.x + particle.y + particle.z;
}

__global__ void struct_copy(const Particle* in, Particle* out) {
  out[global_index()] = in[global_index()];
}

__global__ void struct_of_arrays(const float* in, float* out) {
  const unsigned index = global_index();
  out[index] = in[index] + in[threads + index] + in[2 * threads + index];
}

__global__ void chunk_per_thread(const float* in, float* out) {
  float sum = 0;
  for (int item = 0; item < 8; ++item) sum += in[global_index() * 8 + item];
  out[global_index()] = sum;
}

__global__ void grid_stride(const float* in, float* out, unsigned count) {
  float sum = 0;
  for (unsigned index = global_index(); index < count; index += threads) sum += in[index];
  out[global_index()] = sum;
}

__global__ void conditional_load(const float* in, float* out) {
  float sum = 0;
  for (unsigned index = global_index(); index < 4 * threads; index += threads) {
    if (in[index] > 90) sum += in[index] * in[index + 4 * threads];
  }
  if (sum > 0) out[global_index()] = sum;
}

__global__ void divergent_loop(const float* in, float* out) {
  float sum = 0;
#pragma unroll 1
  for (unsigned round = 0; round < threadIdx.x % 7; ++round)
    sum += in[round * threads + global_index()];
  out[global_index()] = sum;
}

__global__ void transpose_direct(const float* in, float* out) {
  const unsigned x = blockIdx.x * tile_side + threadIdx.x, y = blockIdx.y * tile_side + threadIdx.y;
  out[x * side + y] = in[y * side + x];
}

// Shared memory.

template <int padding>
__device__ void transpose_through_tile(const float* in, float* out) {
  __shared__ float tile[tile_side][tile_side + padding];
  const unsigned left = blockIdx.x * tile_side, top = blockIdx.y * tile_side;
  tile[threadIdx.y][threadIdx.x] = in[(top + threadIdx.y) * side + left + threadIdx.x];
  __syncthreads();
  out[(left + threadIdx.y) * side + top + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

__global__ void transpose_tiled(const float* in, float* out) { transpose_through_tile<0>(in, out); }
__global__ void transpose_padded(const float* in, float* out) {
  transpose_through_tile<1>(in, out);
}

__global__ void tree_interleaved(const float* in, float* out) {
  __shared__ float tile[block_size];
  tile[threadIdx.x] = in[global_index()];
  __syncthreads();
  for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
    const unsigned slot = 2 * gap * threadIdx.x;
    if (slot < blockDim.x) tile[slot] += tile[slot + gap];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = tile[0];
}

__global__ void tree_sequential(const float* in, float* out) {
  __shared__ float tile[block_size];
  tile[threadIdx.x] = in[global_index()];
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) tile[threadIdx.x] += tile[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = tile[0];
}

__global__ void matmul_tiled(const float* in, float* out) {
  __shared__ float left[tile_side][tile_side], right[tile_side][tile_side];
  const unsigned x = blockIdx.x * tile_side + threadIdx.x, y = blockIdx.y * tile_side + threadIdx.y;
  float sum = 0;
  for (int start = 0; start < side; start += tile_side) {
    left[threadIdx.y][threadIdx.x] = in[y * side + start + threadIdx.x];
    right[threadIdx.y][threadIdx.x] = in[(side + start + threadIdx.y) * side + x];
    __syncthreads();
    for (int k = 0; k < tile_side; ++k) sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    __syncthreads();
  }
  out[y * side + x] = sum;
}

// Thread t writes slot t * stride, and reads what thread `partner` wrote.
template <int stride, class T>
__device__ void exchange(const T* in, T* out, unsigned partner) {
  __shared__ T slots[block_size * stride];
  slots[threadIdx.x * stride] = in[global_index()];
  __syncthreads();
  out[global_index()] = slots[partner * stride];
}

__device__ unsigned opposite() { return block_size - 1 - threadIdx.x; }

__global__ void shared_bytes(const char* in, char* out) { exchange<1>(in, out, opposite()); }
__global__ void shared_bytes_strided(const char* in, char* out) {
  exchange<16>(in, out, opposite());
}
__global__ void shared_stride_2(const float* in, float* out) { exchange<2>(in, out, opposite()); }
__global__ void shared_stride_3(const float* in, float* out) { exchange<3>(in, out, opposite()); }
__global__ void shared_broadcast(const float* in, float* out) {
  exchange<32>(in, out, threadIdx.x / 16);
}
__global__ void shared_doubles(const double* in, double* out) { exchange<1>(in, out, opposite()); }
__global__ void shared_doubles_strided(const double* in, double* out) {
  exchange<4>(in, out, opposite());
}
__global__ void shared_doubles_in_pairs(const double* in, double* out) {
  exchange<2>(in, out, threadIdx.x / 2);
}
__global__ void shared_doubles_by_halves(const double* in, double* out) {
  exchange<1>(in, out, threadIdx.x % 16);
}
__global__ void shared_doubles_two_slots(const double* in, double* out) {
  exchange<16>(in, out, threadIdx.x / 16);
}
__global__ void shared_vectors(const float4* in, float4* out) { exchange<1>(in, out, opposite()); }
__global__ void shared_vectors_strided(const float4* in, float4* out) {
  exchange<2>(in, out, opposite());
}
__global__ void shared_vectors_in_pairs(const float4* in, float4* out) {
  exchange<2>(in, out, threadIdx.x / 2);
}
__global__ void shared_vectors_broadcast(const float4* in, float4* out) {
  exchange<1>(in, out, threadIdx.x / 32);
}
__global__ void shared_structs(const Particle* in, Particle* out) {
  exchange<2>(in, out, opposite());
}

float* input;
float* output;

template <class In, class Out>
void launch(void (*kernel)(const In*, Out*), dim3 grid = blocks, dim3 block = block_size) {
  kernel<<<grid, block>>>(reinterpret_cast<const In*>(input), reinterpret_cast<Out*>(output));
}

int main() {
  static float values[16 * threads];
  for (unsigned index = 0; index < 16 * threads; ++index) values[index] = index * index % 101;
  cudaMalloc(&input, sizeof values);
  cudaMalloc(&output, sizeof values);
  cudaMemcpy(input, values, sizeof values, cudaMemcpyHostToDevice);

  launch(coalesced);
  launch(offset);
  launch(strided);
  launch(broadcast);
  launch(gathered);
  launch(bytes);
  launch(doubles);
  launch(vectors);
  launch(vector_by_reference);
  launch(vector_by_members);
  launch(array_of_structs);
  launch(struct_copy);
  launch(struct_of_arrays);
  launch(chunk_per_thread);
  launch(conditional_load);
  launch(divergent_loop);
  launch(tree_interleaved);
  launch(tree_sequential);
  launch(shared_bytes);
  launch(shared_bytes_strided);
  launch(shared_stride_2);
  launch(shared_stride_3);
  launch(shared_broadcast);
  launch(shared_doubles);
  launch(shared_doubles_strided);
  launch(shared_doubles_in_pairs);
  launch(shared_doubles_by_halves);
  launch(shared_doubles_two_slots);
  launch(shared_vectors);
  launch(shared_vectors_strided);
  launch(shared_vectors_in_pairs);
  launch(shared_vectors_broadcast);
  launch(shared_structs);
  grid_stride<<<blocks, block_size>>>(input, output, 3333);
  for (const auto kernel : {transpose_direct, transpose_tiled, transpose_padded, matmul_tiled}) {
    launch(kernel, dim3(side / tile_side, side / tile_side), dim3(tile_side, tile_side));
  }

  const cudaError_t status = cudaDeviceSynchronize();
  puts(cudaGetErrorName(status));
  return status != cudaSuccess;
}
