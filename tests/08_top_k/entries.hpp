// Entries on the CPU, and how the cases of the parts show them.
#pragma once

#include <bit>
#include <cfloat>

#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"
#include "parts.hpp"

inline Entry entry_for(float value, unsigned index) {
  const unsigned magnitude = std::bit_cast<unsigned>(std::abs(value));
  const unsigned ordered = value < 0 ? 0x80000000 - magnitude : 0x80000000 + magnitude;
  return Entry{std::isnan(value) ? 0 : ordered} << 32 | ~index;
}

inline std::vector<Entry> entries_for(const std::vector<float>& values) {
  std::vector<Entry> entries(values.size());
  for (unsigned index = 0; index < values.size(); ++index) {
    entries[index] = entry_for(values[index], index);
  }
  return entries;
}

inline std::string hex_text(Entry entry) {
  return fmt::format("{:08x} {:08x}", entry >> 32, entry & UINT32_MAX);
}

// As in "8 at 5".
inline std::string entry_text(Entry entry) {
  if (entry == 0) return "no_entry";
  if (entry == 0x7f7f7f7f7f7f7f7f) return "nothing written";
  const unsigned ordered = entry >> 32;
  const float value = ordered >= 0x80000000 ? std::bit_cast<float>(ordered - 0x80000000)
                                            : -std::bit_cast<float>(0x80000000 - ordered);
  return fmt::format("{} at {}", course::number_text(ordered == 0 ? NAN : value),
                     ~static_cast<unsigned>(entry));
}

inline void add_entries(course::Call& call, const std::string& name,
                        const std::vector<Entry>& entries) {
  constexpr size_t most_shown = 12;
  call.input(name, course::share(entries));
  std::string preview = entries.empty() ? "(none)" : entry_text(entries[0]);
  for (size_t item = 1; item < std::min(entries.size(), most_shown); ++item) {
    preview += ", " + entry_text(entries[item]);
  }
  if (entries.size() > most_shown) preview += fmt::format(" ... ({} entries)", entries.size());
  call.arguments.back().preview = preview;
}

inline void expect_entries(const std::string& name, const std::vector<Entry>& expected,
                           std::span<const Entry> actual, std::string (*show)(Entry)) {
  for (size_t item = 0; item < expected.size(); ++item) {
    if (expected[item] == actual[item]) continue;
    throw course::Mismatch{fmt::format("{}[{}]: expected {}, got {}", name, item,
                                       show(expected[item]), show(actual[item]))};
  }
}

// Floats of every size and sign, and now and then a NaN.
inline std::vector<float> any_floats(size_t count, course::Random& random) {
  std::vector<float> values(count);
  for (float& value : values) value = std::bit_cast<float>(random.between(0U, UINT32_MAX));
  return values;
}

// Whole numbers, which are easy to read and often tie.
inline course::MakeValues<float> whole_floats(int low, int high) {
  return [=](size_t count, course::Random& random) {
    const std::vector<int> numbers = random.values(count, low, high);
    return std::vector<float>(numbers.begin(), numbers.end());
  };
}

inline std::vector<float> special_floats(size_t count, course::Random& random) {
  return course::drawn_from<float>({NAN, -NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 0.0f, -0.0f,
                                    FLT_TRUE_MIN, -FLT_TRUE_MIN})(count, random);
}
