// The two formats of 16 bits. Their arithmetic is done in double, and rounded once.
#pragma once

#include <cfenv>
#include <cstdint>

namespace emu {

enum class Narrow : uint8_t { half, bfloat16 };

// `mode` is one of <cfenv>. Every NaN becomes 0x7fff, as on a GPU.
uint16_t to_narrow(Narrow format, double value, int mode = FE_TONEAREST) noexcept;
float from_narrow(Narrow format, uint16_t bits) noexcept;

// x * y + z for narrow numbers, close enough to exact that rounding it again gives the right bits.
double narrow_fused(double x, double y, double z) noexcept;

}  // namespace emu
