#include <algorithm>
#include <numeric>
#include <random>

#include "fixture.hpp"
#include "npy_bytes.hpp"

namespace {

class Dice {
 public:
  size_t below(size_t count) { return engine_() % count; }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

 private:
  std::mt19937 engine_{4127};
};

struct SavedTable {
  std::string bytes;
  Values values;
};

// A column of text and one to three of numbers, in a random dialect.
SavedTable random_table(Dice& dice, size_t rows) {
  const std::string delimiter = dice.pick({",", ", ", ";", "\t", " ", "|"});
  const std::string mark = delimiter[0] == ',' ? "." : dice.pick({".", ","});
  const std::string line_end = dice.pick({"\n", "\r\n", "\r"});
  const std::string quote = dice.pick({"", "", "\""});
  const size_t columns = 1 + dice.below(3);

  SavedTable table{dice.pick({"", "\xEF\xBB\xBF"}), {}};
  const auto add = [&](std::initializer_list<std::string> parts) {
    for (const std::string& part : parts) table.bytes += part;
  };
  if (dice.below(3) == 0) add({"Results", line_end, dice.pick({"", line_end})});
  add({"name"});
  for (size_t column = 0; column < columns; ++column) add({delimiter, "c", std::to_string(column)});
  for (size_t row = 0; row < rows; ++row) {
    add({line_end, dice.below(8) == 0 ? line_end : ""});
    add({dice.pick(
        {"plain", "caf\u00E9", "\"a, b; c\"", "\"two\r\nlines\"", "\"say \"\"hi\"\"\""})});
    for (size_t column = 0; column < columns; ++column) {
      const size_t whole = dice.below(5000);
      const size_t quarters = dice.below(4);
      const std::string sign = dice.pick({"", "-"});
      const std::string decimals = quarters == 0 ? "" : mark + std::to_string(25 * quarters);
      add({delimiter, quote, sign, std::to_string(whole), decimals, quote});
      table.values.push_back((sign.empty() ? 1 : -1) * (whole + quarters / 4.0));
    }
  }
  add({dice.pick({"", line_end})});
  return table;
}

void damage(Dice& dice, std::string& bytes) {
  for (size_t edits = 1 + dice.below(4); edits > 0; --edits) {
    const std::string scrap =
        dice.pick({"", "\"", ",", ";", "\t", " ", "\n", "\r", ".", "-", "e", "9", "# ", "nan",
                   "1e400", "(", ")", "Total", std::string(1, dice.below(256))});
    bytes.replace(dice.below(bytes.size() + 1), dice.below(4), scrap);
  }
}

}  // namespace

TEST_CASE_FIXTURE(InputFixture, "random tables in random dialects are read exactly") {
  Dice dice;
  for (int round = 0; round < 500; ++round) {
    const bool several_buffers = round % 125 == 0;
    const SavedTable table = random_table(dice, several_buffers ? 10'000 : 1 + dice.below(8));
    CAPTURE(table.bytes.substr(0, 400));
    REQUIRE(open(table.bytes).matrix<double>().values == table.values);
  }
}

TEST_CASE_FIXTURE(InputFixture, "a damaged file is refused by name, or is read consistently") {
  Dice dice;
  int refused = 0;
  int accepted = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string bytes = round % 4 == 0 ? npy_bytes<int16_t>("<i2", "(2, 2)", {1, -2, 3, 4})
                                       : random_table(dice, 1 + dice.below(4)).bytes;
    damage(dice, bytes);
    CAPTURE(bytes);
    try {
      const course::Table table = open(bytes);
      const Values values = table.column<double>("2");
      const std::vector<uint32_t> ranks = table.sort_keys("2").ranks;
      REQUIRE(values.size() == table.row_count());
      for (size_t row = 1; row < values.size(); ++row) {
        if (values[row - 1] < values[row]) REQUIRE(ranks[row - 1] < ranks[row]);
      }
      if (++accepted % 16 != 0) continue;  // writing waits for the disk
      std::vector<uint32_t> unchanged(table.row_count());
      std::iota(unchanged.begin(), unchanged.end(), 0);
      table.write_rows(unchanged, folder + "/copy");
      REQUIRE(load("copy") == bytes);
    } catch (const course::InputError& refusal) {
      REQUIRE(std::string(refusal.what()).starts_with(folder + "/data.csv"));
      ++refused;
    }
  }
  CHECK(accepted > 200);
  CHECK(refused > 200);
}
