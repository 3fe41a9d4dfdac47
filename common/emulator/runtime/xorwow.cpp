// The shifts are linear in the state's 160 bits, so a long jump is a product with a matrix of bits.
#include <emu/xorwow.h>

#include <array>
#include <vector>

namespace emu {
namespace {

constexpr unsigned state_bits = 160;
constexpr unsigned sequence_bits = 67;

// What becomes of each bit alone.
using Jump = std::array<Xorwow, state_bits>;

Xorwow after(const Jump& jump, const Xorwow& state) {
  Xorwow sum{state.counter, {}};
  for (unsigned bit = 0; bit < state_bits; ++bit) {
    if ((state.shifted[bit / 32] >> bit % 32 & 1) == 0) continue;
    for (int word = 0; word < 5; ++word) sum.shifted[word] ^= jump[bit].shifted[word];
  }
  return sum;
}

std::vector<Jump> jumps_by_powers_of_two() {
  std::vector<Jump> jumps(sequence_bits + 64);
  for (unsigned bit = 0; bit < state_bits; ++bit) {
    jumps[0][bit].shifted[bit / 32] = 1U << bit % 32;
    jumps[0][bit].next();
  }
  for (size_t power = 1; power < jumps.size(); ++power) {
    for (unsigned bit = 0; bit < state_bits; ++bit)
      jumps[power][bit] = after(jumps[power - 1], jumps[power - 1][bit]);
  }
  return jumps;
}

}  // namespace

Xorwow seeded_xorwow(uint64_t seed, uint64_t sequence, uint64_t offset) noexcept {
  static const std::vector<Jump> jumps = jumps_by_powers_of_two();
  const uint32_t low = (static_cast<uint32_t>(seed) ^ 0xaad26b49U) * 1099087573U;
  const uint32_t high = (static_cast<uint32_t>(seed >> 32) ^ 0xf7dcefddU) * 2591861531U;
  Xorwow state{
      6615241 + low + high + static_cast<uint32_t>(offset) * Xorwow::stride,
      {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
  for (unsigned bit = 0; bit < 64; ++bit) {
    if ((offset >> bit & 1) != 0) state = after(jumps[bit], state);
    if ((sequence >> bit & 1) != 0) state = after(jumps[sequence_bits + bit], state);
  }
  return state;
}

}  // namespace emu
