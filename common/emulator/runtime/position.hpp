#pragma once

#include <emu/vector_types.h>

#include <cstdint>

namespace emu {

inline uint64_t volume(dim3 shape) { return uint64_t{shape.x} * shape.y * shape.z; }

// The position that a linear index stands for in a grid or block.
inline uint3 position_in(dim3 shape, uint64_t index) {
  return {static_cast<unsigned>(index % shape.x), static_cast<unsigned>(index / shape.x % shape.y),
          static_cast<unsigned>(index / shape.x / shape.y)};
}

}  // namespace emu
