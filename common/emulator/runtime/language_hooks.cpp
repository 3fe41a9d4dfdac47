// What the access hooks cannot see, and -fsanitize=alignment,bounds,integer-divide-by-zero can.
#include <cstdlib>
#include <cstring>

#include "base/text.hpp"
#include "emulator/runtime/device_access.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {
namespace {

// These layouts are the same in both compilers.
struct SourcePosition {
  const char* file;
  uint32_t line;
  uint32_t column;
};

struct TypeDescription {
  uint16_t kind;
  uint16_t info;
  char name[1];  // goes on to a terminating zero
};

struct Violation {
  SourcePosition position;
  const TypeDescription* type;
  uint8_t log_alignment;  // only in a type mismatch
};

}  // namespace

extern "C" {

void __ubsan_handle_type_mismatch_v1(const Violation* violation, uintptr_t address) {
  if (running == nullptr || !in_arena(address)) return;
  report_misaligned(*running, address, size_t{1} << violation->log_alignment,
                    running->calls.user_site(address_of(__builtin_return_address(0))));
}

// clang also checks what the aligned operator new returns, which is the emulator's own doing.
void __ubsan_handle_alignment_assumption(const Violation*, uintptr_t, uintptr_t, uintptr_t) {}

void __ubsan_handle_out_of_bounds(const Violation* violation, uintptr_t index) {
  const char* bracket = std::strchr(violation->type->name, '[');
  const size_t extent = bracket != nullptr ? std::strtoull(bracket + 1, nullptr, 10) : 0;
  if (running == nullptr || extent == 0) return;
  const Site site = running->calls.user_site(address_of(__builtin_return_address(0)));
  if (!current_launch->first_time_at(site)) return;
  const Observation finding{
      "out-of-bounds",
      Severity::error,
      "",
      {fmt::format("{} takes element {} of an array of type {}", current_launch->describe(*running),
                   static_cast<int>(index), +violation->type->name),
       "Compare the index with the length first, and check the size of the array."},
      {site}};
  if (!is_variable_extent(extent)) abandon_launch(Failure::illegal_address, finding);
  // If the access leaves a shared or device variable, its own check comes next and knows the name.
  current_launch->bad_indices.push_back(finding);
}

void __ubsan_handle_divrem_overflow(const Violation*, uintptr_t, uintptr_t) {
  if (running == nullptr) return;
  abandon_launch(Failure::illegal_instruction,
                 {"division-by-zero",
                  Severity::error,
                  "",
                  {current_launch->describe(*running) + " divides an integer by zero here",
                   "A GPU carries on with a meaningless quotient. Test the divisor first."},
                  {running->calls.user_site(address_of(__builtin_return_address(0)))}});
}

}  // extern "C"
}  // namespace emu
