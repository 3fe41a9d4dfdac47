// Parts 4a and 4b: what one block does with its tile.
#include <optional>

#include "digits.hpp"
#include "harness/judge/checks.hpp"

using namespace course;

constexpr unsigned items_per_thread = 18;
constexpr unsigned warps_per_tile = 8;
constexpr size_t rows_per_warp = rows_per_tile / warps_per_tile;
constexpr unsigned padding_key = ~0U;

static unsigned key_or_padding(const std::vector<int>& keys, size_t row) {
  return row < keys.size() ? ordered_int(keys[row]) : padding_key;
}

static void expect_loaded(const std::vector<int>& keys, size_t first,
                          std::span<const unsigned> held) {
  for (size_t index = 0; index < rows_per_tile; ++index) {
    const size_t thread = index / items_per_thread;
    const size_t item = index % items_per_thread;
    const size_t row = first + thread / lanes_per_warp * rows_per_warp + item * lanes_per_warp +
                       thread % lanes_per_warp;
    const bool is_padding = row >= keys.size();
    const auto name = [&](const char* member) {
      return fmt::format("entries[{}].{} of thread {}{}", item, member, thread,
                         is_padding ? ", which is padding" : "");
    };
    if (!is_padding) expect_equal(name("row"), static_cast<unsigned>(row), held[2 * index + 1]);
    expect_equal(name("key"), key_or_padding(keys, row), held[2 * index]);
  }
}

static void expect_planned(const std::vector<int>& keys, size_t first, unsigned pass,
                           const Outputs& outputs) {
  std::vector<unsigned> table(size_t{warps_per_tile} * digits_per_pass);
  for (size_t offset = 0; offset < rows_per_tile; ++offset) {
    const unsigned digit = digit_in(key_or_padding(keys, first + offset), pass);
    ++table[offset / rows_per_warp * digits_per_pass + digit];
  }
  std::vector<unsigned> runs;
  unsigned place = 0;
  for (size_t digit = 0; digit < digits_per_pass; ++digit) {
    const unsigned start = place;
    for (size_t cell = digit; cell < table.size(); cell += digits_per_pass) {
      place += std::exchange(table[cell], place);
    }
    runs.insert(runs.end(), {start, place - start});
  }
  expect_each(runs, outputs.array<unsigned>("runs"), [](size_t index) {
    return fmt::format("the {} of digit {}'s run", index % 2 == 0 ? "start" : "length", index / 2);
  });
  expect_each(table, outputs.array<unsigned>("next_place"), [](size_t index) {
    return fmt::format("tile.next_place[{}][{}]", index / digits_per_pass, index % digits_per_pass);
  });
}

// The size counts the rows from `first` on.
static MakeProblem plan_of(size_t first, unsigned pass, const MakeValues<int>& make,
                           Placement placement = {}) {
  return [=](size_t size, Random& random) {
    const std::vector<int> keys = make(first + size, random);
    Problem problem;
    problem.size = size;
    problem.call.input("keys", share(keys), placement);
    problem.call.value("first", first);
    problem.call.value("rows", keys.size());
    problem.call.value("pass", pass);
    problem.call.output<unsigned>("held", 2 * rows_per_tile);
    problem.call.output<unsigned>("runs", size_t{2} * digits_per_pass);
    problem.call.output<unsigned>("next_place", size_t{warps_per_tile} * digits_per_pass);
    problem.verify = [=](const Outputs& outputs) {
      expect_loaded(keys, first, outputs.array<unsigned>("held"));
      expect_planned(keys, first, pass, outputs);
    };
    return problem;
  };
}

TEST_CASE("the plan of the first tile") {
  check("tile plan", {0, 1, 33, rows_per_warp + 1, rows_per_tile - 1},
        plan_of(0, 0, uniform(0, 9)));
  check("tile plan", {rows_per_tile}, plan_of(0, 1, all_equal(INT32_MIN)));
  check_budget("tile plan", "random keys", rows_per_tile, plan_of(0, 0, tied_keys));
}

TEST_CASE("the plan of a later tile") {
  check("tile plan", {1, 1031}, plan_of(rows_per_tile, 2, tied_keys, {.offset = 1}));
  check("tile plan", {rows_per_tile + 40}, plan_of(rows_per_tile, 3, tied_keys));
}

// By the digit of one pass, or without a pass by the whole key.
static MakeProblem tile_order(std::optional<unsigned> pass, const MakeValues<int>& make) {
  return [=](size_t rows, Random& random) {
    const std::vector<int> keys = make(rows, random);
    Problem problem;
    problem.size = rows;
    problem.call.input("keys", share(keys));
    problem.call.value("rows", rows);
    if (pass) problem.call.value("pass", *pass);
    problem.call.output<unsigned>("order", rows);
    problem.verify = [=](const Outputs& outputs) {
      const std::vector<unsigned> order = stable_order(rows, [&](unsigned row) {
        return pass ? digit_in(ordered_int(keys[row]), *pass) : ordered_int(keys[row]);
      });
      expect_all_equal("order", order, outputs.array<unsigned>("order"));
    };
    return problem;
  };
}

TEST_CASE("one pass over a tile") {
  check("tile pass", {0, 1, 6, 33, rows_per_warp + 33}, tile_order(0, uniform(0, 3)));
  check("tile pass", {rows_per_tile}, tile_order(3, tied_keys));
}

TEST_CASE("all passes over a tile") {
  check("tile order", {0, 7, 257}, tile_order({}, tied_keys));
  // For each pass, two keys differ only in its digit.
  check("tile order", {40}, tile_order({}, drawn_from<int>({0, 1, 1 << 8, 1 << 16, 1 << 24})));
  // The largest key has the same bits as the padding.
  check("tile order", {1031}, tile_order({}, drawn_from<int>({INT32_MIN, -1, 0, INT32_MAX})));
  check_budget("tile order", "random keys", rows_per_tile, tile_order({}, tied_keys));
}
