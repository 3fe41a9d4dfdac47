// No step teaches this: it only spells out the definition of attention in steps.hpp.
#pragma once

#include <cuda_runtime.h>

#include <cmath>

#include "shape.hpp"

// A query sees the keys from 0 up to, but not including, this number. It never falls from one query
// to the next. A `query` beyond the last one sees all keys, which suits a ragged tile.
__device__ inline unsigned keys_seen(AttentionShape shape, unsigned query) {
  if (!shape.causal || query >= shape.queries) return shape.keys;
  const unsigned later_queries = shape.queries - 1 - query;
  return shape.keys > later_queries ? shape.keys - later_queries : 0;
}

// What a dot product is multiplied by, to give a score.
__device__ inline float score_scale(AttentionShape shape) {
  return rsqrtf(static_cast<float>(shape.head_size));
}
