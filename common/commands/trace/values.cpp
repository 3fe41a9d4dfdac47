#include "commands/trace/values.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/text.hpp"
#include "emulator/control.hpp"

namespace course {
namespace {

constexpr uint64_t poison = 0x0101'0101'0101'0101 * emu::poison_byte;

// An integer of everyday size, read as a real number, is absurdly small or a NaN with a payload.
bool is_plausible(double real) {
  return std::isinf(real) || (std::abs(real) > 1e-12 && std::abs(real) < 1e15);
}

std::string real_text(double real) {
  if (std::isinf(real)) return real < 0 ? "-inf" : "inf";
  return fmt::format("{:.{}g}", real, std::abs(real) < 1e4 || std::abs(real) > 1e15 ? 4 : 9);
}

bool is_small(uint32_t bits) { return bits + (1 << 24) < 1 << 25; }
bool is_nan(uint32_t bits) { return (bits << 1) == 0xff80'0000; }
bool is_unwritten(uint32_t bits) { return bits == static_cast<uint32_t>(poison); }

bool can_be_real(uint32_t bits) {
  const float magnitude = std::abs(std::bit_cast<float>(bits));
  return is_nan(bits) || is_plausible(magnitude) || magnitude == std::numeric_limits<float>::max();
}

std::string word_text(uint32_t bits, bool is_integer) {
  if (is_unwritten(bits)) return "?";
  if (is_small(bits) && !can_be_real(bits)) return fmt::to_string(static_cast<int32_t>(bits));
  if (is_integer || !can_be_real(bits)) return fmt::to_string(bits);
  return is_nan(bits) ? "nan" : real_text(std::bit_cast<float>(bits));
}

// Two everyday floats, read as one double, tend to make a very large or a very small one.
bool is_double(uint64_t bits) {
  const double magnitude = std::abs(std::bit_cast<double>(bits));
  const bool extreme = std::isfinite(magnitude) && (magnitude > 1e9 || magnitude < 1e-6);
  return is_plausible(magnitude) && !(extreme && can_be_real(bits) && can_be_real(bits >> 32));
}

std::string double_word_text(uint64_t bits, bool has_integers) {
  if (bits == poison) return "?";
  if (bits >> 32 == 0) return word_text(bits, has_integers);
  if ((bits << 1) == 0xfff0'0000'0000'0000) return "nan";
  if (is_double(bits)) return real_text(std::bit_cast<double>(bits));
  const auto whole = static_cast<int64_t>(bits);
  if (whole < 0 && whole > INT32_MIN) return fmt::to_string(whole);
  return word_text(bits, has_integers) + '|' + word_text(bits >> 32, has_integers);
}

}  // namespace

void find_integer_arrays(emu::recording::Launch& launch) {
  for (const emu::recording::Block& block : launch.blocks) {
    for (const auto& actions : block.threads) {
      for (const emu::recording::Action& action : actions) {
        if (action.verb > emu::recording::Verb::atomic) continue;
        emu::recording::Array& array = launch.arrays[action.array];
        const auto bits = static_cast<uint32_t>(action.value[0]);
        const bool is_word = action.size == 4 || array.element_size == 4;
        const bool is_pair =
            action.size == 8 && action.value[0] >> 32 != 0 && !is_double(action.value[0]);
        array.holds_integers |=
            (is_word || is_pair) && !is_small(bits) && !can_be_real(bits) && !is_unwritten(bits);
      }
    }
  }
}

std::string value_text(const emu::recording::Bytes& bytes, size_t size,
                       const emu::recording::Array& array) {
  const size_t element_size = array.element_size;
  constexpr size_t most_numbers = 4;
  size_t piece = size % 8 == 0 ? 8 : size % 4 == 0 ? 4 : size % 2 == 0 ? 2 : 1;
  if (element_size == 2 || element_size == 4) piece = std::min(piece, element_size);
  if (element_size <= 1 && size == 16) piece = 4;  // float4 and its kin

  std::string numbers;
  for (size_t at = 0; at < size; at += piece) {
    if (at == most_numbers * piece) return numbers + " ...";
    uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(bytes.data()) + at, piece);
    numbers += (at == 0 ? "" : " ") + (piece == 8 ? double_word_text(bits, array.holds_integers)
                                                  : word_text(bits, array.holds_integers));
  }
  return numbers;
}

}  // namespace course
