// The parts that make entries and select among them: 8.1a, 8.3a to 8.3c, and 8.3g.
#include <numeric>
#include <set>

#include "entries.hpp"

using namespace course;

static MakeProblem packing(const MakeValues<float>& make, unsigned largest_index) {
  return [=](size_t count, Random& random) {
    const auto values = share(make(count, random));
    const auto indices = share(random.values(count, 0U, largest_index));
    Problem problem;
    problem.call.input("values", values);
    problem.call.input("indices", indices);
    problem.call.value("count", count);
    problem.call.output<Entry>("entries", count);
    problem.size = count;
    problem.verify = [=](const Outputs& outputs) {
      std::vector<Entry> expected(count);
      std::ranges::transform(*values, *indices, expected.begin(), entry_for);
      expect_entries("entries", expected, outputs.array<Entry>("entries"), hex_text);
    };
    return problem;
  };
}

TEST_CASE("packing values and indices") {
  check("pack", {0, 1, 20}, packing(whole_floats(-9, 9), 19));
  check("pack", {100}, packing(special_floats, 19));
  check("pack", {300}, packing(any_floats, INT32_MAX));
}

static void add_cut(Call& call, Entry cut, int shift) {
  call.value("cut", cut);
  call.arguments.back().preview = hex_text(cut);
  call.value("shift", shift);
}

static MakeProblem one_digit(const MakeValues<float>& make, Entry cut, int shift,
                             Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const auto values = share(make(count, random));
    std::vector<unsigned> expected(small_bin_count);
    for (const Entry entry : entries_for(*values)) {
      if (entry >= cut) ++expected[std::min<Entry>((entry - cut) >> shift, small_bin_count - 1)];
    }
    Problem problem;
    problem.call.input("values", values, placement);
    problem.call.value<unsigned>("count", count);
    add_cut(problem.call, cut, shift);
    problem.call.output<unsigned>("counts", small_bin_count);
    problem.call.scratch(mebibyte);
    problem.size = count;
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("counts", expected, outputs.array<unsigned>("counts"));
    };
    return problem;
  };
}

TEST_CASE("the first digit") {
  check("one round", boundary_sizes(512), one_digit(whole_floats(-99, 99), 0, 56));
  check("one round", {700}, one_digit(any_floats, 0, 56, {.offset = 1}));
}

TEST_CASE("a later digit, with entries below the cut and above the top bin") {
  check("one round", {1, 20, 700}, one_digit(whole_floats(1, 40), 0xc100000000000000, 48));
}

TEST_CASE("a digit of the index, with an entry right at the cut") {
  check("one round", {1, 6, 700}, one_digit(all_equal(8.0f), entry_for(8, 5), 0));
  check("one round", {20, 700}, one_digit(whole_floats(7, 9), entry_for(8, 255), 0));
}

TEST_CASE("more tiles than blocks, in any order") {
  check_in_any_block_order("one round", {9001}, one_digit(any_floats, 0, 56));
}

TEST_CASE("the budget of one round") {
  check_budget("one round", "the first digit", 1 << 13, one_digit(any_floats, 0, 56));
}

static Problem cut_problem(const std::vector<unsigned>& histogram, Entry cut, int shift,
                           unsigned k) {
  unsigned bin = small_bin_count;
  unsigned reaching = 0;
  while (reaching < k) reaching += histogram[--bin];

  Problem problem;
  problem.call.input("histogram", share(histogram));
  add_cut(problem.call, cut, shift);
  problem.call.value("k", k);
  problem.call.output<Entry>("lowest", cut_block_size);
  problem.call.output<unsigned>("exact", cut_block_size);
  problem.size = std::reduce(histogram.begin(), histogram.end());
  problem.note =
      fmt::format("entry number k from the top is in bin {}, which holds {}, with {} above", bin,
                  histogram[bin], reaching - histogram[bin]);
  problem.verify = [=](const Outputs& outputs) {
    expect_entries("lowest", std::vector(cut_block_size, cut + (Entry{bin} << shift)),
                   outputs.array<Entry>("lowest"), hex_text);
    expect_all_equal("exact", std::vector<unsigned>(cut_block_size, reaching == k),
                     outputs.array<unsigned>("exact"));
  };
  return problem;
}

TEST_CASE("every k of a few entries, with empty bins between them") {
  std::vector<unsigned> histogram(small_bin_count);
  for (const unsigned bin : {0, 0, 1, 63, 64, 64, 100, 101, 101, 191, 192, 254, 255, 255}) {
    ++histogram[bin];
  }
  for (unsigned k = 1; k <= 14; ++k) {
    check("raise the cut", cut_problem(histogram, 0, 0, k));
    check("raise the cut", cut_problem(histogram, 0xc100000000000000, 48, k));
  }
}

// The bins hold about `size` entries each, and the k-th is near the middle.
static Problem full_histogram(size_t size, Random& random) {
  const std::vector<unsigned> histogram =
      random.values<unsigned>(small_bin_count, size + 1, size + 9);
  return cut_problem(histogram, 0, 56, std::reduce(histogram.begin(), histogram.end()) / 2);
}

TEST_CASE("no empty bin") { check("raise the cut", {20, 1'000'000}, full_histogram); }

TEST_CASE("the budget of raising the cut") {
  check_budget("raise the cut", "no empty bin", 20, full_histogram);
}

// Chooses `share_of_count` of the entries, rounded up. Their indices have up to `index_bits` bits.
static MakeProblem choosing(const MakeValues<float>& make, double share_of_count, int index_bits) {
  return [=](size_t count, Random& random) {
    std::set<unsigned> indices;
    std::vector<Entry> entries;
    for (const float value : make(count, random)) {
      // Every other index is a small one, so that some differ only in their last digit.
      const size_t bound = size_t{1} << (entries.size() % 2 ? std::min(index_bits, 7) : index_bits);
      unsigned index = random.below(bound);
      while (!indices.insert(index).second) index = random.below(bound);
      entries.push_back(entry_for(value, index));
    }
    const auto k = static_cast<unsigned>(std::ceil(share_of_count * static_cast<double>(count)));
    Problem problem;
    add_entries(problem.call, "entries", entries);
    problem.call.value<unsigned>("count", count);
    problem.call.value("used_index_bits", index_bits);
    problem.call.value("k", k);
    problem.call.output<Entry>("chosen", k);
    problem.size = count;
    std::ranges::sort(entries, std::greater{});
    entries.resize(k);
    problem.verify = [=](const Outputs& outputs) {
      const std::span<const Entry> chosen = outputs.array<Entry>("chosen");
      for (const Entry winner : entries) {
        if (std::ranges::count(chosen, winner) > 0) continue;
        throw Mismatch{
            fmt::format("chosen: {} is one of the k largest, but is missing", entry_text(winner))};
      }
    };
    return problem;
  };
}

TEST_CASE("choosing one, half or all") {
  for (const double part : {0.001, 0.5, 1.0}) {
    check("choose", {0, 1, 2, 33, most_candidates}, choosing(whole_floats(-999, 999), part, 7));
  }
  check("choose", {1}, choosing(all_equal(7.0f), 1, 0));
}

TEST_CASE("choosing among ties") {
  for (const int index_bits : {7, 11, 12, 23, 31}) {
    check("choose", {3, 100}, choosing(all_equal(7.0f), 0.3, index_bits));
    check("choose", {100}, choosing(whole_floats(-1, 1), 0.5, index_bits));
  }
  check("choose", {9, 100}, choosing(special_floats, 0.9, 7));
}

TEST_CASE("choosing among values that differ in their last bits") {
  for (const float last : {1.0000005f, 1.0002f}) {
    for (const double part : {0.2, 0.5, 0.8}) {
      check("choose", {100}, choosing(uniform(1.0f, last), part, 7));
    }
  }
}

TEST_CASE("the budget of choosing") {
  check_budget("choose", "all values equal", 100, choosing(all_equal(7.0f), 0.5, 7));
  check_named_budget("choose", "one value far above the others", Card::small, 100,
                     choosing(planted(1e9f, {anywhere}, whole_floats(1, 9)), 0.001, 7));
}

static std::vector<float> maxima_of_groups(const std::vector<float>& values) {
  std::vector<float> maxima((values.size() + values_per_group - 1) / values_per_group, NAN);
  for (size_t index = 0; index < values.size(); ++index) {
    float& maximum = maxima[index / values_per_group];
    if (std::isnan(maximum) || values[index] > maximum) maximum = values[index];
  }
  return maxima;
}

static MakeProblem grouping(const MakeValues<float>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const auto values = share(make(count, random));
    const std::vector<float> expected = maxima_of_groups(*values);
    Problem problem;
    problem.call.input("values", values, placement);
    problem.call.value("count", count);
    problem.call.output<float>("maxima", expected.size());
    problem.size = count;
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("maxima", expected, outputs.array<float>("maxima"));
    };
    return problem;
  };
}

TEST_CASE("the maxima of groups") {
  const MakeValues<float> below_zero = whole_floats(-9999, -2);
  check("group maxima", boundary_sizes(2048), grouping(below_zero));
  check("group maxima", {1, 33, 256, 257, 2100}, grouping(planted(-1.0f, {at_end}, below_zero)));
  check("group maxima", {700}, grouping(below_zero, {.offset = 1}));
}

TEST_CASE("groups of NaNs" * edge_cases) {
  check("group maxima", {1, 300}, grouping(all_equal(NAN)));
  check("group maxima", {2, 700}, grouping(planted(-INFINITY, {anywhere}, all_equal(NAN))));
  check("group maxima", {2100}, grouping(planted(NAN, {at(0), at_end}, whole_floats(-999, 999))));
}

// The last group, and up to two others.
static Problem chosen_groups(size_t count, Random& random) {
  const auto values = share(whole_floats(-99, 99)(count, random));
  std::vector<Entry> groups = entries_for(maxima_of_groups(*values));
  while (groups.size() > 3) groups.erase(groups.begin() + random.between<int>(0, 2));
  std::ranges::reverse(groups);
  std::vector<Entry> expected;
  for (const Entry group : groups) {
    const unsigned first = ~static_cast<unsigned>(group) * values_per_group;
    for (unsigned index = first; index < first + values_per_group; ++index) {
      expected.push_back(index < count ? entry_for((*values)[index], index) : 0);
    }
  }
  Problem problem;
  problem.call.input("values", values);
  problem.call.value<unsigned>("count", count);
  add_entries(problem.call, "groups", groups);
  problem.call.value<unsigned>("k", groups.size());
  problem.call.output<Entry>("entries", expected.size());
  problem.size = count;
  problem.verify = [=](const Outputs& outputs) {
    expect_entries("entries", expected, outputs.array<Entry>("entries"), entry_text);
  };
  return problem;
}

TEST_CASE("reading the chosen groups") {
  check("chosen groups", {0, 1, 256, 257, 700, 2047}, chosen_groups);
}

TEST_CASE("the budget of the groups") {
  check_budget("group maxima", "32 groups", 1 << 13, grouping(whole_floats(-999, 999)));
}
