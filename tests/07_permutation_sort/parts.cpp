// The parts of steps 1 and 3. Those of step 4 are in parts_tile.cpp and parts_chain.cpp.
#include <bit>

#include "digits.hpp"
#include "harness/judge/checks.hpp"
#include "reference.hpp"

using namespace course;

// Any map that keeps the order is right, so the bits are compared only with each other.
template <typename Key>
static void expect_order_kept(const std::vector<Key>& values, std::span<const unsigned> bits) {
  const std::vector<unsigned> order = reference_order(values);
  for (size_t place = 1; place < order.size(); ++place) {
    const unsigned low = order[place - 1];
    const unsigned high = order[place];
    const bool tie = matches(values[low], values[high], 0);
    if (tie ? bits[low] == bits[high] : bits[low] < bits[high]) continue;
    throw Mismatch{fmt::format("{} must {} {}, but their ordered bits are {:08x} and {:08x}",
                               values[low], tie ? "tie with" : "come before", values[high],
                               bits[low], bits[high])};
  }
}

template <typename Key>
static Problem bits_of(const std::vector<Key>& values) {
  Problem problem;
  problem.size = values.size();
  problem.call.input("values", share(values));
  problem.call.value("count", values.size());
  problem.call.output<unsigned>("bits", values.size());
  if (std::is_same_v<Key, float>) problem.call.output<float>("restored", values.size());
  problem.verify = [=](const Outputs& outputs) {
    expect_order_kept(values, outputs.array<unsigned>("bits"));
    if constexpr (std::is_same_v<Key, float>) {
      expect_all_equal("restored", values, outputs.array<float>("restored"));
    }
  };
  return problem;
}

// Any bits at all, in pairs that differ only in the lowest.
template <typename Key>
static Problem bits_of_neighbours(size_t count, Random& random) {
  std::vector<Key> values(count);
  unsigned bits = 0;
  for (size_t index = 0; index < count; ++index) {
    bits = index % 2 == 0 ? static_cast<unsigned>(random.bits()) : bits ^ 1;
    values[index] = std::bit_cast<Key>(bits);
  }
  return bits_of(values);
}

TEST_CASE("ordered bits of ints") {
  check("int bits", bits_of<int>({3, -3}));
  check("int bits", bits_of<int>({0, INT32_MAX, -1, INT32_MIN, 1, INT32_MIN + 1, INT32_MAX - 1}));
  check("int bits", {0, 1, 257}, bits_of_neighbours<int>);
}

TEST_CASE("ordered bits of floats") {
  using Limits = std::numeric_limits<float>;
  check("float bits", bits_of<float>({3, -3}));
  check("float bits", bits_of<float>({-2, -3}));
  check("float bits", bits_of<float>({0, -0.0f}));
  check("float bits", bits_of<float>({INFINITY, NAN, -NAN, std::bit_cast<float>(0x7f800001)}));
  check("float bits", bits_of<float>({-INFINITY, Limits::lowest(), -Limits::denorm_min(), -0.0f,
                                      Limits::denorm_min(), Limits::max(), INFINITY}));
  check("float bits", {0, 1, 1031}, bits_of_neighbours<float>);
  check_budget("float bits", "any bits", 1024, bits_of_neighbours<float>);
}

static Problem split_of(const std::vector<unsigned>& keys, unsigned bits) {
  Problem problem;
  problem.size = keys.size();
  problem.call.input("keys", share(keys));
  problem.call.value("rows", static_cast<unsigned>(keys.size()));
  problem.call.value("bits", bits);
  problem.call.output<unsigned>("places", keys.size());
  problem.call.output<unsigned>("order", keys.size());
  problem.verify = [=](const Outputs& outputs) {
    const auto by_lowest = [&](unsigned count) {
      return stable_order(keys.size(),
                          [&](unsigned row) { return keys[row] % (uint64_t{1} << count); });
    };
    expect_all_equal("places", places_in(by_lowest(1)), outputs.array<unsigned>("places"));
    expect_all_equal("order", by_lowest(bits), outputs.array<unsigned>("order"));
  };
  return problem;
}

static MakeProblem split_by(unsigned bits, const MakeValues<unsigned>& make) {
  return [=](size_t rows, Random& random) { return split_of(make(rows, random), bits); };
}

TEST_CASE("a sort by splits") {
  check("split", split_of({3, 2, 1, 0, 2, 1}, 2));
  check("split", {0, 1, 2, 33, 255, 256}, split_by(3, uniform(0U, 7U)));
  for (const unsigned key : {0U, 1U}) check("split", {256}, split_by(1, all_equal(key)));
  for (const unsigned bits : {0, 2, 32}) check("split", {200}, split_by(bits, uniform(0U, ~0U)));
  check_budget("split", "4 bits", 256, split_by(4, uniform(0U, 15U)));
}

static void expect_masks(const std::string& function, const std::vector<unsigned>& digits,
                         std::span<const unsigned> masks, bool (*belongs)(unsigned, unsigned)) {
  for (size_t index = 0; index < digits.size(); ++index) {
    const size_t first = index - index % lanes_per_warp;
    unsigned mask = 0;
    for (unsigned lane = 0; lane < lanes_per_warp; ++lane) {
      if (belongs(digits[first + lane], digits[index])) mask |= 1U << lane;
    }
    if (mask == masks[index]) continue;
    throw Mismatch{
        fmt::format("{} in thread {}, whose digit is {}:\n  expected {:032b}\n  got      {:032b}\n"
                    "  Lane 0 is the rightmost bit. The warp's digits, from lane 0 on:\n  {}",
                    function, index, digits[index], mask, masks[index],
                    list_text(std::span(digits).subspan(first, lanes_per_warp), lanes_per_warp))};
  }
}

// The size is rounded up to whole warps.
static MakeProblem ranks_of(const MakeValues<unsigned>& make) {
  return [=](size_t size, Random& random) {
    Problem problem;
    problem.size = (size + lanes_per_warp - 1) / lanes_per_warp * lanes_per_warp;
    const std::vector<unsigned> digits = make(problem.size, random);
    problem.call.input("digits", share(digits));
    problem.call.value("count", digits.size());
    for (const char* name : {"same", "smaller", "places"}) {
      problem.call.output<unsigned>(name, digits.size());
    }
    problem.verify = [=](const Outputs& outputs) {
      expect_masks("lanes_with_same_digit", digits, outputs.array<unsigned>("same"),
                   [](unsigned other, unsigned own) { return other == own; });
      expect_masks("lanes_with_smaller_digit", digits, outputs.array<unsigned>("smaller"),
                   [](unsigned other, unsigned own) { return other < own; });
      std::vector<unsigned> places = places_in(stable_order(digits.size(), [&](unsigned row) {
        return std::pair(row / lanes_per_warp, digits[row]);
      }));
      for (unsigned& place : places) place %= lanes_per_warp;
      expect_all_equal("places", places, outputs.array<unsigned>("places"));
    };
    return problem;
  };
}

TEST_CASE("ranks within a warp") {
  check("warp ranks", {0, 32, 160}, ranks_of(uniform(0U, 3U)));
  check("warp ranks", {128}, ranks_of(drawn_from<unsigned>({0, 1, 2, 4, 8, 16, 32, 64, 128, 255})));
  check("warp ranks", {32}, ranks_of(all_equal(255U)));
  check_budget("warp ranks", "any digits", 256, ranks_of(uniform(0U, 255U)));
}

constexpr size_t rows_per_strip = 1024;

static MakeProblem place_table(unsigned pass, const MakeValues<int>& make,
                               Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    const std::vector<int> keys = make(rows, random);
    const size_t strips = (rows + rows_per_strip - 1) / rows_per_strip;
    std::vector<unsigned> counts(strips * digits_per_pass);
    for (size_t row = 0; row < rows; ++row) {
      ++counts[digit_in(ordered_int(keys[row]), pass) * strips + row / rows_per_strip];
    }
    std::vector<unsigned> places(counts.size());
    std::exclusive_scan(counts.begin(), counts.end(), places.begin(), 0U);

    Problem problem;
    problem.size = rows;
    problem.call.input("keys", share(keys), placement);
    problem.call.value("rows", rows);
    problem.call.value("pass", pass);
    problem.call.output<unsigned>("counts", counts.size(), placement);
    problem.call.output<unsigned>("table", counts.size(), placement);
    problem.call.scratch(mebibyte);
    problem.verify = [=](const Outputs& outputs) {
      const auto cell = [=](const char* what) {
        return [=](size_t index) {
          return fmt::format("table[{}], the {} of digit {} in strip {}", index, what,
                             index / strips, index % strips);
        };
      };
      expect_each(counts, outputs.array<unsigned>("counts"), cell("count"));
      expect_each(places, outputs.array<unsigned>("table"), cell("first place"));
    };
    return problem;
  };
}

TEST_CASE("a table of places") {
  check("place table", {0, 1, 2, 33, 1023, 1024, 1025, 3079}, place_table(0, uniform(0, 9)));
  check("place table", {2048}, place_table(1, all_equal(-1)));
  check("place table", {2100}, place_table(3, tied_keys, {.offset = 1}));
  // More blocks than the small card holds at once.
  check_in_any_block_order("place table", {20'011}, place_table(2, tied_keys));
  check_budget("place table", "random keys", 8 * rows_per_strip, place_table(0, tied_keys));
}
