// What the cases of the parts share: a key's digits, and keys that exercise them.
#pragma once

#include <algorithm>
#include <numeric>

#include "harness/judge/values.hpp"
#include "harness/problem.hpp"

constexpr unsigned passes_per_sort = 4;
constexpr unsigned digits_per_pass = 256;
constexpr unsigned lanes_per_warp = 32;
constexpr size_t rows_per_tile = 4608;

inline unsigned ordered_int(int key) { return static_cast<unsigned>(key) ^ 0x80000000U; }

inline unsigned digit_in(unsigned ordered_bits, unsigned pass) {
  return (ordered_bits >> (8 * pass)) % digits_per_pass;
}

// The stable order of `rows` rows by key_of(row).
template <typename KeyOf>
std::vector<unsigned> stable_order(size_t rows, KeyOf key_of) {
  std::vector<unsigned> order(rows);
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, key_of);
  return order;
}

// The place of each row in `order`.
inline std::vector<unsigned> places_in(const std::vector<unsigned>& order) {
  std::vector<unsigned> places(order.size());
  for (unsigned place = 0; place < order.size(); ++place) places[order[place]] = place;
  return places;
}

// All four digits vary, and most keys occur more than once.
inline std::vector<int> tied_keys(size_t rows, course::Random& random) {
  return course::drawn_from(random.values(rows / 3 + 1, INT32_MIN, INT32_MAX))(rows, random);
}

// Names an element by what it means, which says more than its index does.
template <typename Name>
void expect_each(const std::vector<unsigned>& expected, std::span<const unsigned> actual,
                 Name name) {
  for (size_t index = 0; index < expected.size(); ++index) {
    if (expected[index] != actual[index])
      course::expect_equal(name(index), expected[index], actual[index]);
  }
}
