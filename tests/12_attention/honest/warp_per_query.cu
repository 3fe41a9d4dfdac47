// Step 5 with a warp for each query. A lane scores one key of the tile, and owns every 32nd column.
#include <cmath>

#include "steps.hpp"
#include "support/limit.hpp"

constexpr unsigned warps = 8;

__global__ void attend(const float* q, const float* k, const float* v, AttentionShape shape,
                       float* out) {
  __shared__ float key_rows[32][129], value_rows[32][128], query_rows[warps][128],
      shares[warps][32];
  const unsigned lane = threadIdx.x, warp = threadIdx.y, width = shape.head_size;
  const size_t head = blockIdx.x;
  const long long query = blockIdx.y * warps + warp;
  const bool exists = query < shape.queries;
  const size_t row = (head * shape.queries + query) * width;
  const long long last = shape.causal ? query + shape.keys - shape.queries : shape.keys - 1LL;
  for (unsigned c = lane; exists && c < width; c += 32) query_rows[warp][c] = q[row + c];

  float peak = -INFINITY, total = 0, sums[4] = {};
  for (unsigned first = 0; first < shape.keys; first += 32) {
    const unsigned count = min(32U, shape.keys - first);
    __syncthreads();
    for (unsigned cell = warp * 32 + lane; cell < count * width; cell += warps * 32) {
      key_rows[cell / width][cell % width] = k[(head * shape.keys + first) * width + cell];
      value_rows[cell / width][cell % width] = v[(head * shape.keys + first) * width + cell];
    }
    __syncthreads();
    if (!exists || first > last) continue;

    float score = -INFINITY;
    if (first + lane <= last) {
      score = 0;
      for (unsigned c = 0; c < width; ++c) score += query_rows[warp][c] * key_rows[lane][c];
      score /= sqrtf(width);
    }
    float raised = fmaxf(peak, score);
    for (int d = 16; d > 0; d /= 2) raised = fmaxf(raised, __shfl_xor_sync(~0U, raised, d));
    shares[warp][lane] = expf(score - raised);
    __syncwarp();
    total *= expf(peak - raised);
    for (float& sum : sums) sum *= expf(peak - raised);
    peak = raised;
    for (unsigned key = 0; key < count; ++key) {
      total += shares[warp][key];
      for (unsigned c = lane; c < width; c += 32)
        sums[c / 32] += shares[warp][key] * value_rows[key][c];
    }
  }
  for (unsigned c = lane; exists && c < width; c += 32)
    out[row + c] = total > 0 ? sums[c / 32] / total : 0;
}

void attention_fused(const float* queries, const float* keys, const float* values,
                     AttentionShape shape, float* outputs, Scratch, cudaStream_t stream) {
  refuse_above(128, shape.head_size, "columns");
  if (shape.heads == 0 || shape.queries == 0 || shape.head_size == 0) return;
  const dim3 grid(shape.heads, (shape.queries + warps - 1) / warps);
  attend<<<grid, dim3(32, warps), 0, stream>>>(queries, keys, values, shape, outputs);
}
