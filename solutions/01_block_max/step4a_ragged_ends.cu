// Step 4a: the head and the tail of an array.
// A 16-byte load needs an address that is a multiple of 16, but an array can start and end between
// two such addresses. So its middle moves as vectors, and its two ends move float by float.
#include <cstdint>

#include "parts.hpp"

constexpr unsigned block_size = 128;
constexpr unsigned vector_bytes = sizeof(float4);
constexpr unsigned floats_per_vector = vector_bytes / sizeof(float);

// How many of the `count` elements lie before the first 16-byte boundary.
template <typename T>
__host__ __device__ size_t unaligned_head(const T* values, size_t count) {
  const size_t past_boundary = reinterpret_cast<uintptr_t>(values) % vector_bytes;
  const size_t head = (vector_bytes - past_boundary) % vector_bytes / sizeof(T);
  return head < count ? head : count;
}

struct Split {
  size_t head;          // the number of floats before the first vector
  size_t vector_count;  // the number of whole vectors
  size_t tail;          // the index of the first float after the last vector
};

__device__ Split split_array(const float* values, size_t count) {
  const size_t head = unaligned_head(values, count);
  const size_t vector_count = (count - head) / floats_per_vector;
  return {head, vector_count, head + vector_count * floats_per_vector};
}

// Negates this thread's share of the array. The grid has at least a thread for each vector, and at
// least one block. Exactly one thread must write each element.
__device__ void negate_share(const float* values, size_t count, float* negated, size_t thread) {
  const Split split = split_array(values, count);
  if (thread < split.head) negated[thread] = -values[thread];

  if (thread < split.vector_count) {
    const float4* sources = reinterpret_cast<const float4*>(values + split.head);
    float4* targets = reinterpret_cast<float4*>(negated + split.head);
    const float4 vector = sources[thread];
    targets[thread] = make_float4(-vector.x, -vector.y, -vector.z, -vector.w);
  }

  const size_t in_tail = split.tail + thread;
  if (in_tail < count) negated[in_tail] = -values[in_tail];
}

// The rest is given. It tests unaligned_head alone, and then all three functions.

__global__ void store_heads(const unsigned char* bytes, const float* floats, const double* doubles,
                            size_t count, size_t* heads) {
  heads[0] = unaligned_head(bytes, count);
  heads[1] = unaligned_head(floats, count);
  heads[2] = unaligned_head(doubles, count);
}

void measure_heads(const unsigned char* bytes, const float* floats, const double* doubles,
                   size_t count, size_t* heads) {
  store_heads<<<1, 1>>>(bytes, floats, doubles, count, heads);
}

__global__ void negate_all(const float* values, size_t count, float* negated) {
  negate_share(values, count, negated, size_t{blockIdx.x} * block_size + threadIdx.x);
}

void negate_array(const float* values, size_t count, float* negated) {
  const size_t blocks = count / floats_per_vector / block_size + 1;
  negate_all<<<blocks, block_size>>>(values, count, negated);
}
