// Given to step 3: two ways to keep threads from queueing for the sums of frequent keys.
//
// Taught in step 6.3b: HotKey.
// Taught in step 6.3c: SumCache.
#pragma once

#include <cuda_runtime.h>

// Keeps the sum of one frequent key in a register, where no other thread competes for it. A row
// with that key earns it many votes and any other row costs it one, so a key that one row in ten
// has is frequent enough to stay. A key that has run out of votes is replaced.
template <typename Add>
class HotKey {
 public:
  // Whatever it does not keep goes to add(key, value).
  __device__ explicit HotKey(Add add) : add_(add) {}

  __device__ void add(unsigned key, double value) {
    if (key == key_) {
      sum_ += value;
      votes_ = full_votes;
      return;
    }
    if (votes_ > 0) {
      --votes_;
    } else {  // the row takes the register, and the old sum goes on in its place
      key = exchange(key_, key);
      value = exchange(sum_, value);
      votes_ = trial_votes;
    }
    if (value != 0) add_(key, value);
  }

  __device__ void pass_on() const {
    if (sum_ != 0) add_(key_, sum_);
  }

 private:
  static constexpr unsigned full_votes = 16;
  static constexpr unsigned trial_votes = 2;  // few, so that rare keys soon make way

  template <typename T>
  __device__ static T exchange(T& held, T fresh) {
    const T old = held;
    held = fresh;
    return old;
  }

  Add add_;
  unsigned key_ = 0;
  unsigned votes_ = 0;
  double sum_ = 0;
};

// Sums in shared memory, in front of those in global memory. A slot belongs to the first key that
// asks for it, and the frequent keys are the ones that ask early.
class SumCache {
 public:
  // A key's bucket holds several copies of its sum, so that threads do not queue here instead.
  static constexpr unsigned copies = 4;
  static constexpr unsigned bucket_bytes = copies * (sizeof(double) + sizeof(unsigned));

  __device__ SumCache(double* shared_memory, unsigned buckets)
      : buckets_(buckets),
        sums_(shared_memory),
        owners_(reinterpret_cast<unsigned*>(sums_ + buckets * copies)) {}

  // The whole block must call it, with a barrier before the first add.
  __device__ void clear() {
    for (unsigned slot = threadIdx.x; slot < buckets_ * copies; slot += blockDim.x) {
      owners_[slot] = nobody;
      sums_[slot] = 0;
    }
  }

  __device__ void add(unsigned key, double value, double* sums) {
    constexpr unsigned golden_ratio = 0x9e3779b9;  // scatters keys that come at a regular stride
    const unsigned slot = __umulhi(key * golden_ratio, buckets_) * copies + threadIdx.x % copies;
    const unsigned owner = atomicCAS(&owners_[slot], nobody, key);
    if (owner == nobody || owner == key) {
      atomicAdd(&sums_[slot], value);
    } else {
      atomicAdd(&sums[key], value);
    }
  }

  // The whole block must call it, with a barrier after the last add.
  __device__ void pass_on(double* sums) const {
    for (unsigned slot = threadIdx.x; slot < buckets_ * copies; slot += blockDim.x) {
      if (owners_[slot] != nobody) atomicAdd(&sums[owners_[slot]], sums_[slot]);
    }
  }

 private:
  static constexpr unsigned nobody = ~0U;

  unsigned buckets_;
  double* sums_;
  unsigned* owners_;
};
