// Attention for one query and very many keys.
// There are no queries to share out, so the keys are shared out instead. Each warp attends to its
// own keys, and the partial results merge like normalisers, with an output beside each sum.
#include "exercises.hpp"
#include "normaliser.cuh"
#include "slice.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned warps_per_block = block_size / warp_size;
constexpr unsigned least_keys_per_block = 128;  // so that its result is small beside what it reads
constexpr float scale = 0.125f;                 // 1 / sqrt(decode_head_size)

// One lane's view of a group of keys. Lane l has the columns l and l + 32.
struct Partial {
  Normaliser normaliser;
  float low;  // the sums of exp(score - maximum) * value
  float high;
};

__device__ Partial join(Partial left, Partial right) {
  const Normaliser both = Merge{}(left.normaliser, right.normaliser);
  const float left_shrink = __expf(left.normaliser.maximum - both.maximum);
  const float right_shrink = __expf(right.normaliser.maximum - both.maximum);
  return {both, left.low * left_shrink + right.low * right_shrink,
          left.high * left_shrink + right.high * right_shrink};
}

// Joins the results of the block's warps, lane by lane. Every warp gets the result.
__device__ Partial join_warps(Partial own) {
  __shared__ Partial results[block_size];
  results[threadIdx.x] = own;
  __syncthreads();  // every warp has reported before any of them collects
  Partial all = {no_scores(), 0, 0};
  for (unsigned slot = threadIdx.x % warp_size; slot < block_size; slot += warp_size) {
    all = join(all, results[slot]);
  }
  return all;
}

__global__ void attend_to_share(const float* query, const float* keys, const float* values,
                                size_t count, Partial* partials) {
  const unsigned lane = threadIdx.x % warp_size;
  const size_t warp = blockIdx.x * warps_per_block + threadIdx.x / warp_size;
  const float query_low = query[lane] * scale;
  const float query_high = query[lane + warp_size] * scale;

  Partial own = {no_scores(), 0, 0};
  for (size_t key = warp; key < count; key += gridDim.x * warps_per_block) {
    const size_t low = key * decode_head_size + lane;
    const size_t high = low + warp_size;
    const float score =
        team_reduce<warp_size>(query_low * keys[low] + query_high * keys[high], Sum{});
    own = join(own, {{score, 1}, values[low], values[high]});
  }
  own = join_warps(own);
  if (threadIdx.x < warp_size) partials[blockIdx.x * warp_size + lane] = own;
}

// Runs as one block.
__global__ void join_shares(const Partial* partials, unsigned shares, float* output) {
  Partial own = {no_scores(), 0, 0};
  for (unsigned slot = threadIdx.x; slot < shares * warp_size; slot += block_size) {
    own = join(own, partials[slot]);
  }
  own = join_warps(own);
  if (threadIdx.x >= warp_size) return;
  output[threadIdx.x] = own.low * factor_for(own.normaliser.sum);
  output[threadIdx.x + warp_size] = own.high * factor_for(own.normaliser.sum);
}

void decode(const float* query, const float* keys, const float* values, size_t count, float* output,
            Scratch scratch) {
  const unsigned shares =
      grid_size(count, least_keys_per_block, resident_blocks(attend_to_share, block_size));
  Partial* partials = scratch.take<Partial>(shares * warp_size);
  attend_to_share<<<shares, block_size>>>(query, keys, values, count, partials);
  join_shares<<<1, block_size>>>(partials, shares, output);
}
