// The k best columns of each row of a table of scores.
// A block takes a row, and each thread holds one score. In every round the block finds the best
// score that is left, and that one leaves the contest.
#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/ordered_bits.cuh"

using Key = unsigned long long;

constexpr unsigned block_size = most_score_columns;
constexpr int column_bits = 32;
constexpr Key out_of_contest = 0;  // below every score's key

// The better column has the larger key.
__device__ Key key_of(int score, unsigned column) {
  const unsigned score_bits = to_ordered_bits(score);
  return Key{score_bits} << column_bits | ~column;
}

__device__ unsigned column_of(Key key) { return ~static_cast<unsigned>(key); }

struct Better {
  __device__ Key operator()(Key left, Key right) const { return max(left, right); }
};

__global__ void pick_columns(const int* scores, unsigned columns, unsigned k, unsigned* best) {
  __shared__ Key round_winner;
  const size_t row = blockIdx.x;
  const unsigned column = threadIdx.x;
  Key contender = out_of_contest;
  if (column < columns) contender = key_of(scores[row * columns + column], column);

  for (unsigned place = 0; place < k; ++place) {
    const Key top = block_reduce(contender, Better{}, out_of_contest);
    if (threadIdx.x == 0) {
      round_winner = top;
      best[row * k + place] = column_of(top);
    }
    __syncthreads();  // thread 0 has named the winner before the others look
    if (contender == round_winner) contender = out_of_contest;
  }
}

void best_columns(const int* scores, unsigned rows, unsigned columns, unsigned k, unsigned* best) {
  if (rows > 0) pick_columns<<<rows, block_size>>>(scores, columns, k, best);
}
