// What the access hooks cannot see, and the checks of -fsanitize=undefined can.
#include <cstdlib>
#include <cstring>

#include "base/text.hpp"
#include "emulator/runtime/device_access.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/probe.hpp"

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

// Support code computes on its own terms, and the host's arithmetic is not a GPU's concern.
void report_undefined(const void* caller, const std::string& deed, const char* cure) {
  if (running == nullptr || is_support_code(address_of(caller))) return;
  const Site site = site_at(address_of(caller));
  if (!current_launch->first_time_at(site)) return;
  current_launch->unset.unless_garbage(
      {"undefined-value",
       Severity::error,
       "",
       {fmt::format("{} {}", current_launch->describe(*running), deed), cure},
       {site}});
}

int64_t number_of(const TypeDescription& type, uintptr_t bits) {
  const unsigned unused = 64 - std::min(1U << (type.info >> 1), 64U);
  return (type.info & 1) != 0 ? static_cast<int64_t>(bits << unused) >> unused
                              : static_cast<int64_t>(bits);
}

void report_overflow(const void* caller, const Violation& violation, uintptr_t left, char sign,
                     uintptr_t right) {
  if (running == nullptr || current_launch->reported_sites.contains(site_at(address_of(caller))))
    return;
  report_undefined(
      caller,
      fmt::format("computes {} {} {} here, which does not fit {}", number_of(*violation.type, left),
                  sign, number_of(*violation.type, right), +violation.type->name),
      "nvcc assumes that signed numbers never overflow. Use size_t or long long, or unsigned to "
      "wrap round.");
}

struct ShiftViolation {
  SourcePosition position;
  const TypeDescription* shifted;
  const TypeDescription* distance;
};

}  // namespace

extern "C" {

void __ubsan_handle_add_overflow(const Violation* violation, uintptr_t left, uintptr_t right) {
  report_overflow(__builtin_return_address(0), *violation, left, '+', right);
}
void __ubsan_handle_sub_overflow(const Violation* violation, uintptr_t left, uintptr_t right) {
  report_overflow(__builtin_return_address(0), *violation, left, '-', right);
}
void __ubsan_handle_mul_overflow(const Violation* violation, uintptr_t left, uintptr_t right) {
  report_overflow(__builtin_return_address(0), *violation, left, '*', right);
}
void __ubsan_handle_negate_overflow(const Violation* violation, uintptr_t value) {
  report_overflow(__builtin_return_address(0), *violation, 0, '-', value);
}

void __ubsan_handle_shift_out_of_bounds(const ShiftViolation* violation, uintptr_t,
                                        uintptr_t distance) {
  report_undefined(
      __builtin_return_address(0),
      fmt::format("shifts a number of {} bits by {} here", 1U << (violation->shifted->info >> 1),
                  number_of(*violation->distance, distance)),
      "The distance must be less than the width, and not negative. Use a wider type, or treat that "
      "case apart.");
}

void __ubsan_handle_type_mismatch_v1(const Violation* violation, uintptr_t address) {
  constexpr size_t widest_access = 16;  // a GPU does not need more, whatever a type asks for
  if (running == nullptr || !in_arena(address) || address % widest_access == 0) return;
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

void __ubsan_handle_divrem_overflow(const Violation* violation, uintptr_t left, uintptr_t right) {
  end_any_probe();
  if (running == nullptr) {
    if (right != 0) return;
    end_program({"division-by-zero",
                 Severity::error,
                 "",
                 {"the host divides an integer by zero here",
                  "That ends the program. Test the divisor first."},
                 {host_calls.user_site(address_of(__builtin_return_address(0)))}});
  }
  if (right != 0) {
    report_overflow(__builtin_return_address(0), *violation, left, '/', right);
    abandon_launch(Failure::illegal_instruction);  // the CPU would trap
  }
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
