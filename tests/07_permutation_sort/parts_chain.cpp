// Parts 4c and 4d: how a tile finds its places in the whole output.
#include <bit>

#include "digits.hpp"
#include "harness/judge/checks.hpp"
#include "parts.hpp"

using namespace course;

constexpr size_t all_bins = size_t{passes_per_sort} * digits_per_pass;

static unsigned ordered_float(float key) {
  if (std::isnan(key)) return ~0U;
  const auto magnitude = std::bit_cast<unsigned>(std::abs(key));
  return key < 0 ? 0x80000000U - magnitude : 0x80000000U + magnitude;
}

static MakeProblem digit_totals_of(const MakeValues<float>& make, Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    const std::vector<float> keys = make(rows, random);
    std::vector<unsigned> totals(all_bins);
    for (const float key : keys) {
      for (unsigned pass = 0; pass < passes_per_sort; ++pass) {
        ++totals[pass * digits_per_pass + digit_in(ordered_float(key), pass)];
      }
    }
    Problem problem;
    problem.size = rows;
    problem.call.input("keys", share(keys), placement);
    problem.call.value("rows", rows);
    problem.call.output<unsigned>("digit_totals", all_bins, placement);
    problem.verify = [=](const Outputs& outputs) {
      expect_each(totals, outputs.array<unsigned>("digit_totals"), [](size_t bin) {
        return fmt::format("digit_totals[{}], for pass {} and digit {}", bin, bin / digits_per_pass,
                           bin % digits_per_pass);
      });
    };
    return problem;
  };
}

TEST_CASE("the totals of all digits") {
  const MakeValues<float> spread = uniform(-1e6f, 1e6f);
  const MakeValues<float> few =
      drawn_from<float>({-INFINITY, -3, -0.0f, 0, 0.1f, 3, INFINITY, NAN});
  check("digit totals", {0, 1, 2, 33, 1025, 40'009}, digit_totals_of(spread));
  for (const Placement placement : misalignments) {
    check("digit totals", {97}, digit_totals_of(few, placement));
  }
  check_in_any_block_order("digit totals", {9001}, digit_totals_of(spread));
  check_large("digit totals", {1'100'009}, digit_totals_of(spread));
  check_budget("digit totals", "eight different keys", 32'768, digit_totals_of(few));
}

constexpr unsigned says_all = 1U << 31;
constexpr unsigned says_own = 1U << 30;

static std::string status_text(unsigned word) {
  if (word == 0) return "nothing";
  const unsigned marks = word & (says_all | says_own);
  const char* state = marks == says_all   ? "all"
                      : marks == says_own ? "own"
                      : marks == 0        ? "no mark"
                                          : "both marks";
  return fmt::format("{}:{}", state, word - marks);
}

// The counts and places of one pass, by tile and digit.
struct PassTable {
  PassTable(size_t tiles, unsigned largest_count, Random& random)
      : counts(random.values(tiles * digits_per_pass, 0U, largest_count)),
        places(counts.size()),
        totals(digits_per_pass) {
    unsigned place = 0;
    for (size_t digit = 0; digit < digits_per_pass; ++digit) {
      for (size_t cell = digit; cell < counts.size(); cell += digits_per_pass) {
        places[cell] = place;
        place += counts[cell];
        totals[digit] += counts[cell];
      }
    }
  }

  std::vector<unsigned> counts;
  std::vector<unsigned> places;
  std::vector<unsigned> totals;  // by digit
};

// What the tiles before `tile` have published, and what they publish while it looks back.
struct ChainMoment {
  // Each digit has its nearest complete count at its own distance, of at most `farthest` tiles.
  ChainMoment(const PassTable& table, size_t own_tile, size_t farthest, bool has_slow_tiles,
              Random& random)
      : tile(own_tile), early(tile * digits_per_pass), late(early.size()) {
    for (size_t digit = 0; digit < digits_per_pass && tile > 0; ++digit) {
      const size_t complete = tile - 1 - digit % std::min(tile, farthest);
      for (size_t earlier = 0; earlier < tile; ++earlier) {
        const size_t cell = earlier * digits_per_pass + digit;
        const bool is_complete =
            earlier == 0 || earlier == complete || (earlier < complete && random.below(2) == 0);
        const bool is_slow = has_slow_tiles && earlier >= complete &&
                             earlier + slow_tiles >= tile && random.below(2) == 0;
        (is_slow ? late : early)[cell] = is_complete
                                             ? says_all | (table.places[cell] + table.counts[cell])
                                             : says_own | table.counts[cell];
      }
    }
  }

  std::string chain_text(size_t digit) const {
    constexpr size_t most_shown = 12;
    const size_t first = tile - std::min(tile, most_shown);
    std::string words;
    for (size_t earlier = first; earlier < tile; ++earlier) {
      const size_t cell = earlier * digits_per_pass + digit;
      words += early[cell] != 0 ? " " + status_text(early[cell])
                                : " (" + status_text(late[cell]) + ", late)";
    }
    return tile == 0 ? ""
                     : fmt::format("\n  this digit's statuses, from tile {} on:{}", first, words);
  }

  size_t tile;
  std::vector<unsigned> early;
  std::vector<unsigned> late;
};

static void expect_replayed(const PassTable& table, const ChainMoment& moment,
                            const Outputs& outputs) {
  for (size_t digit = 0; digit < digits_per_pass; ++digit) {
    const unsigned count = table.counts[moment.tile * digits_per_pass + digit];
    const unsigned place = table.places[moment.tile * digits_per_pass + digit];
    const auto expect = [&](const char* what, const std::string& expected, const std::string& got) {
      if (expected == got) return;
      throw Mismatch{fmt::format("{}, for digit {} of tile {}: expected {}, got {}{}", what, digit,
                                 moment.tile, expected, got, moment.chain_text(digit))};
    };
    expect("the status after announce", status_text(moment.tile == 0 ? 0 : says_own | count),
           status_text(outputs.array<unsigned>("announced")[digit]));
    expect("the result of find_place", number_text(place),
           number_text(outputs.array<unsigned>("places")[digit]));
    expect("the status after find_place", status_text(says_all | (place + count)),
           status_text(outputs.array<unsigned>("published")[digit]));
  }
}

// The size is the number of the tile that looks back.
static MakeProblem replay_of(unsigned pass, size_t farthest, bool has_slow_tiles,
                             unsigned largest_count = 9) {
  return [=](size_t tile, Random& random) {
    const PassTable table(tile + 2, largest_count, random);
    const ChainMoment moment(table, tile, farthest, has_slow_tiles, random);
    std::vector<unsigned> totals = random.values(all_bins, 0U, 99U);
    std::ranges::copy(table.totals, &totals[size_t{pass} * digits_per_pass]);
    const unsigned* own = &table.counts[tile * digits_per_pass];

    Problem problem;
    problem.size = tile;
    problem.call.value("pass", pass);
    problem.call.value("tile", static_cast<unsigned>(tile));
    problem.call.input("counts", share(std::vector(own, own + digits_per_pass)));
    problem.call.input("digit_totals", share(totals));
    for (const auto& [name, words] : {std::pair{"early", &moment.early}, {"late", &moment.late}}) {
      problem.call.input(name, share(*words));
      problem.call.arguments.back().preview.clear();  // a failure shows one digit's chain instead
    }
    for (const char* name : {"announced", "places", "published"}) {
      problem.call.output<unsigned>(name, digits_per_pass);
    }
    problem.call.scratch(mebibyte);
    problem.verify = [=](const Outputs& outputs) { expect_replayed(table, moment, outputs); };
    return problem;
  };
}

static MakeProblem chains_of(unsigned passes) {
  return [=](size_t tiles, Random& random) {
    std::vector<unsigned> counts;
    std::vector<unsigned> totals;
    std::vector<unsigned> places;
    for (unsigned pass = 0; pass < passes; ++pass) {
      const PassTable table(tiles, 9, random);
      counts.insert(counts.end(), table.counts.begin(), table.counts.end());
      totals.insert(totals.end(), table.totals.begin(), table.totals.end());
      places.insert(places.end(), table.places.begin(), table.places.end());
    }
    Problem problem;
    problem.size = tiles;
    problem.call.value("tiles", static_cast<unsigned>(tiles));
    problem.call.value("passes", passes);
    problem.call.input("counts", share(counts));
    problem.call.input("digit_totals", share(totals));
    problem.call.output<unsigned>("places", places.size());
    problem.call.scratch(mebibyte);
    problem.verify = [=](const Outputs& outputs) {
      expect_each(places, outputs.array<unsigned>("places"), [=](size_t cell) {
        const size_t line = cell / digits_per_pass;
        return fmt::format("the result of find_place, for digit {} of tile {} in pass {}",
                           cell % digits_per_pass, line % tiles, line / tiles);
      });
    };
    return problem;
  };
}

TEST_CASE("prepared chains") {
  check("chain moment", {0, 1, 2, 3, 5, 9, 21}, replay_of(0, 21, false));
  // The places need all 30 bits.
  check("chain moment", {0, 2}, replay_of(3, 2, false, 1 << 20 | 1 << 19));
  check_budget("chain moment", "a complete count within 8 tiles", 80, replay_of(1, 8, false));
}

TEST_CASE("chains in which some tiles publish late") {
  check("chain moment", {1, 2, 5, 9}, replay_of(2, 9, true));
}

TEST_CASE("whole chains") {
  check("whole chains", {1, 3}, chains_of(passes_per_sort));
  // More blocks than the small card holds at once.
  check_in_any_block_order("whole chains", {20}, chains_of(1));
}
