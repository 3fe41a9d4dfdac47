// Three uses of one scan, given to steps 5.4, 5.5d and 5.5. A task has
//   items                     the input array,
//   weight(item)              what an item adds to the running sum, and
//   emit(index, item, before) what to do once the sum of the earlier weights is known.
// Compaction is the case where the weight is a bool: `before` is then the item's place in the
// output. Step 5.3 does the same weighing and emitting inside its kernel.
//
// Taught in step 5.3: PrefixSums as block_inclusive_scan, KeepAbove as drop_empty_bins,
// DropEmptyBins as drop_empty_bins.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

struct PrefixSums {
  using Item = unsigned;
  const unsigned* items;
  unsigned* sums;

  __device__ unsigned weight(unsigned value) const { return value; }
  __device__ void emit(size_t index, unsigned, unsigned before) const { sums[index] = before; }
};

struct KeepAbove {
  using Item = float;
  const float* items;
  float threshold;
  float* kept_values;

  __device__ bool weight(float value) const { return value > threshold; }
  __device__ void emit(size_t, float value, unsigned before) const {
    if (weight(value)) kept_values[before] = value;
  }
};

struct DropEmptyBins {
  using Item = unsigned;
  const unsigned* items;
  unsigned* kept_bins;
  unsigned* kept_counts;

  __device__ bool weight(unsigned count) const { return count > 0; }
  __device__ void emit(size_t bin, unsigned count, unsigned before) const {
    if (!weight(count)) return;
    kept_bins[before] = bin;
    kept_counts[before] = count;
  }
};
