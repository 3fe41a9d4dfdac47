#include "trace/values.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <iomanip>

#include "emulator/control.hpp"
#include "harness/number_text.hpp"

namespace course {
namespace {

constexpr uint64_t poison = 0x0101'0101'0101'0101 * emu::poison_byte;

// An integer of everyday size, read as a real number, is absurdly small or a NaN with a payload.
bool is_plausible(double real) {
  return std::isinf(real) || (std::abs(real) > 1e-12 && std::abs(real) < 1e15);
}

std::string real_text(double real) {
  if (std::isinf(real)) return real < 0 ? "-inf" : "inf";
  return text(std::setprecision(std::abs(real) < 1e4 ? 4 : 9), real);
}

std::string word_text(uint32_t bits) {
  if (bits == static_cast<uint32_t>(poison)) return "?";
  if ((bits << 1) == 0xff80'0000) return "nan";
  if (is_plausible(std::bit_cast<float>(bits))) return real_text(std::bit_cast<float>(bits));
  const auto whole = static_cast<int32_t>(bits);
  return whole > -(1 << 24) && whole < 1 << 24 ? text(whole) : text("0x", std::hex, bits);
}

std::string double_word_text(uint64_t bits) {
  if (bits == poison) return "?";
  if (bits >> 32 == 0) return word_text(bits);
  if ((bits << 1) == 0xfff0'0000'0000'0000) return "nan";
  if (is_plausible(std::bit_cast<double>(bits))) return real_text(std::bit_cast<double>(bits));
  const auto whole = static_cast<int64_t>(bits);
  if (whole < 0 && whole > INT32_MIN) return text(whole);
  return word_text(bits) + '|' + word_text(bits >> 32);
}

}  // namespace

std::string value_text(const emu::recording::Bytes& bytes, size_t size, size_t element_size) {
  constexpr size_t most_numbers = 4;
  size_t piece = size % 8 == 0 ? 8 : size % 4 == 0 ? 4 : size % 2 == 0 ? 2 : 1;
  if (element_size == 2 || element_size == 4) piece = std::min(piece, element_size);
  if (element_size <= 1 && size == 16) piece = 4;  // float4 and its kin

  std::string numbers;
  for (size_t at = 0; at < size; at += piece) {
    if (at == most_numbers * piece) return numbers + " ...";
    uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(bytes.data()) + at, piece);
    numbers += (at == 0 ? "" : " ") + (piece == 8 ? double_word_text(bits) : word_text(bits));
  }
  return numbers;
}

}  // namespace course
