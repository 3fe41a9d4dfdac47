// Step 3b: the hot key.
// When many rows have one key, all threads queue for its sum. So each thread guesses from its own
// rows which key that is, and adds up that key's values by itself.
#include "parts.hpp"
#include "support/grid.cuh"

// Keeps the sum of one frequent key in a register, where no other thread competes for it. Every
// thread has a HotKey of its own. When another key becomes the frequent one, it takes over.
template <typename Add>
class HotKey {
 public:
  // Whatever it does not keep goes to add(key, value).
  __device__ explicit HotKey(Add add) : add_(add) {}

  // Takes one row. Its value must reach add_ exactly once, now or later, alone or within a sum.
  __device__ void add(unsigned key, double value) {
    // TODO: add the row to the kept sum, or pass it on, or let its key replace the kept key.
  }

  // Called once, after the last row. If there was no row, it must not call add_.
  __device__ void pass_on() const {
    // TODO: pass on what is still kept.
  }

 private:
  Add add_;
  // TODO: what must a thread remember from one row to the next?
};

// The rest is given. A thread takes neighbouring rows here. That is a slow way to read, but a small
// input then goes through one HotKey, in order, and you can trace a failure by hand.
constexpr unsigned block_size = 32;
constexpr size_t rows_per_thread = 256;

__global__ void add_by_threads(const int* keys, const double* values, size_t count, double* sums) {
  const auto add = [=](unsigned key, double value) { atomicAdd(&sums[key], value); };
  HotKey<decltype(add)> hot(add);
  const size_t first = (size_t{blockIdx.x} * block_size + threadIdx.x) * rows_per_thread;
  for (size_t row = first; row < first + rows_per_thread && row < count; ++row) {
    hot.add(keys[row], values[row]);
  }
  hot.pass_on();
}

void sums_by_hot_key(const int* keys, const double* values, size_t count, size_t key_count,
                     double* sums) {
  cudaMemsetAsync(sums, 0, key_count * sizeof(*sums));
  const unsigned blocks = grid_size(count, block_size * rows_per_thread, ~0U);
  add_by_threads<<<blocks, block_size>>>(keys, values, count, sums);
}
