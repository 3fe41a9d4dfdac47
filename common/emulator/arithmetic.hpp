// What the compiler tells the runtime about a basic block: the arithmetic that a GPU would do for
// it.
#pragma once

#include <cstdint>
#include <cstring>

namespace emu {

struct Arithmetic {
  float instructions = 0;
  float double_instructions = 0;
  float special_instructions = 0;
  float depth = 0;  // the longest chain of instructions that wait for each other
  // At the end of a loop that is unrolled n times: 1 / n. Each whole round waits for its loads.
  float round = 0;
  float indexed_atomics = 0;  // whose address the compiler cannot know to be the same for all lanes
  float operations = 0;       // without jumps, and a multiply-add as two
};

// That of a long loop with fixed bounds.
constexpr float fixed_loop_round = 1.0F / 32;

// The hook's call is followed by this instruction, which changes nothing that the program uses.
inline constexpr const char* arithmetic_mark = "\tleaq\t.Lemu_arithmetic{}(%rip), %r11\n";

// `code` is where the hook returns to. Null if the block has no arithmetic.
inline const Arithmetic* arithmetic_at(uintptr_t code) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(code);
  if (bytes[0] != 0x4c || bytes[1] != 0x8d || bytes[2] != 0x1d) return nullptr;
  int32_t distance = 0;
  std::memcpy(&distance, bytes + 3, sizeof distance);
  return reinterpret_cast<const Arithmetic*>(bytes + 3 + sizeof distance + distance);
}

}  // namespace emu
