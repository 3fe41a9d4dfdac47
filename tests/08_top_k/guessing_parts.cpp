// The parts that guess the cut and keep what reaches the guess: 8.3h to 8.3j.
#include <map>

#include "entries.hpp"

using namespace course;

// Data that repeat with this period must not show the sample the same value most of the time.
static void expect_spread(const std::vector<unsigned>& indices, unsigned period) {
  std::map<unsigned, size_t> seen;
  for (const unsigned index : indices) {
    if (++seen[index % period] <= indices.size() * 3 / 4) continue;
    throw Mismatch{fmt::format("sample: over 3/4 of the indices leave {} when divided by {}",
                               index % period, period)};
  }
}

static void expect_both_halves(const std::vector<unsigned>& indices, unsigned stretch) {
  const size_t early =
      std::ranges::count_if(indices, [=](unsigned index) { return index % stretch < stretch / 2; });
  if (std::max(early, indices.size() - early) <= indices.size() * 3 / 4) return;
  throw Mismatch{"sample: over 3/4 of the indices lie in the same half of their stretch"};
}

static Problem sampling(size_t size, Random& random) {
  const auto stretch = static_cast<unsigned>(std::max<size_t>(size / small_sample_size, 1));
  const auto values = share(whole_floats(-9999, 9999)(size_t{stretch} * small_sample_size, random));
  Problem problem;
  problem.call.input("values", values);
  problem.call.value("stretch", stretch);
  problem.call.output<Entry>("sample", small_sample_size);
  problem.size = values->size();
  problem.verify = [=](const Outputs& outputs) {
    std::vector<unsigned> indices;
    for (const Entry entry : outputs.array<Entry>("sample")) {
      const unsigned index = ~static_cast<unsigned>(entry);
      if (index / stretch != indices.size() || entry != entry_for((*values)[index], index)) {
        throw Mismatch{fmt::format("sample[{0}]: expected an entry of stretch {0}, got {1}",
                                   indices.size(), entry_text(entry))};
      }
      indices.push_back(index);
    }
    expect_spread(indices, 2);
    if (stretch == 1) return;
    expect_spread(indices, stretch);
    expect_both_halves(indices, stretch);
  };
  return problem;
}

TEST_CASE("drawing a sample") {
  for (const size_t stretch : {1, 2, 7, 64, 1000}) {
    check("sample", {stretch * small_sample_size}, sampling);
  }
}

TEST_CASE("the budget of the sample") {
  check_budget("sample", "stretches of 64", 64 * small_sample_size, sampling);
}

// The chance of `rank` or more rare events where `mean` are expected, by Poisson's formula.
static double chance_of_at_least(unsigned rank, double mean) {
  double fewer = 0;
  for (unsigned events = 0; events < rank; ++events) {
    fewer += std::exp(events * std::log(mean) - mean - std::lgamma(events + 1));
  }
  return 1 - fewer;
}

static Problem ranking_a_guess(unsigned k, unsigned stretch) {
  Problem problem;
  problem.call.value("k", k);
  problem.call.value("stretch", stretch);
  problem.call.output<unsigned>("rank", 1);
  problem.size = k;
  problem.verify = [mean = static_cast<double>(k) / stretch](const Outputs& outputs) {
    const auto rank = outputs.value<unsigned>("rank");
    if (rank > 2 * mean + 12) {
      throw Mismatch{
          fmt::format("rank: {} is too large: m is {:.3g}, and the limit is 2m + 12", rank, mean)};
    }
    if (const double chance = chance_of_at_least(rank, mean); chance >= 0.01) {
      throw Mismatch{fmt::format("rank: {} is too small: {:.1f}% of all guesses would be too high",
                                 rank, 100 * chance)};
    }
  };
  return problem;
}

TEST_CASE("a safe rank") {
  for (const unsigned k : {1'000'000, 100'000, 65'535, 10'000, 1000, 32, 1, 60'000'000}) {
    check("safe rank", ranking_a_guess(k, 65'536));
  }
}

// The guess and the cut are the entries that these shares of all the entries reach.
static MakeProblem filtering(const MakeValues<float>& make, double kept, double collected,
                             Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const auto values = share(make(count, random));
    std::vector<Entry> entries = entries_for(*values);
    std::ranges::sort(entries, std::greater{});
    const auto size_of = [=](double part) {
      return static_cast<unsigned>(std::ceil(part * static_cast<double>(count)));
    };
    const std::vector<unsigned> sizes = {size_of(kept), size_of(collected)};
    Problem problem;
    problem.call.input("values", values, placement);
    problem.call.value("count", count);
    for (const auto& [name, size] : {std::pair{"guess", sizes[0]}, {"cut", sizes[1]}}) {
      const Entry lowest = size == count ? 0 : entries[size - 1];
      problem.call.value(name, lowest);
      problem.call.arguments.back().preview = entry_text(lowest);
    }
    entries.resize(sizes[1]);
    problem.call.output<unsigned>("sizes", sizes.size());
    problem.call.output<Entry>("chosen", entries.size());
    problem.call.scratch(16 * count + mebibyte);
    problem.size = count;
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("sizes", sizes, outputs.array<unsigned>("sizes"));
      const std::span<const Entry> written = outputs.array<Entry>("chosen");
      std::vector<Entry> chosen(written.begin(), written.end());
      std::ranges::sort(chosen, std::greater{});
      expect_entries("chosen, sorted", entries, chosen, entry_text);
    };
    return problem;
  };
}

TEST_CASE("keeping a few entries, or all") {
  check("filter", {0, 1, 4, 20, 1025, 5003}, filtering(whole_floats(-999, 999), 0.05, 0.02));
  check("filter", {2, 64, 65, 2048, 5003}, filtering(whole_floats(-999, 999), 1, 1));
  check("filter", {7, 2054}, filtering(whole_floats(-999, 999), 1, 0.5, {.offset = 1}));
  check_in_any_block_order("filter", {4100}, filtering(any_floats, 0.5, 0.3));
}

TEST_CASE("a guess among ties, zeros and NaNs" * edge_cases) {
  check("filter", {3, 1100}, filtering(all_equal(7.0f), 0.5, 0.2));
  check("filter", {20, 300}, filtering(drawn_from<float>({-0.0f, 0.0f}), 0.5, 0.2));
  for (const double kept : {0.5, 0.9}) check("filter", {300}, filtering(special_floats, kept, 0.4));
}

TEST_CASE("the budget of filtering") {
  check_budget("filter", "one in 20 kept", 1 << 13, filtering(any_floats, 0.05, 0.04));
}

// Distances of every length, many of them at the ends of a power of two.
static Entry any_distance(Random& random) {
  const Entry bits = Entry{random.between(0U, UINT32_MAX)} << 32 | random.between(0U, UINT32_MAX);
  const std::array<Entry, 4> kinds = {bits, bits, Entry{1} << 63, ~Entry{0}};
  return kinds.at(random.below(kinds.size())) >> random.below(64);
}

static MakeProblem binning(int fine_bits, bool counting_up) {
  return [=](size_t count, Random& random) {
    std::vector<Entry> distances(count);
    std::vector<unsigned> bins(count);
    std::vector<Entry> starts(count);
    std::vector<int> shifts(count);
    for (size_t item = 0; item < count; ++item) {
      distances[item] = counting_up ? item : any_distance(random);
      // Walk along the bins until one holds the distance.
      while ((distances[item] - starts[item]) >> shifts[item] != 0) {
        ++bins[item];
        starts[item] += Entry{1} << shifts[item];
        if (starts[item] >> shifts[item] == 2U << fine_bits) ++shifts[item];
      }
    }
    Problem problem;
    problem.call.input("distances", share(std::move(distances)));
    problem.call.value<unsigned>("count", count);
    problem.call.value("fine_bits", fine_bits);
    problem.call.output<unsigned>("bins", count);
    problem.call.output<Entry>("starts", count);
    problem.call.output<int>("shifts", count);
    problem.size = count;
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("bins", bins, outputs.array<unsigned>("bins"));
      expect_all_equal("shifts", shifts, outputs.array<int>("shifts"));
      expect_entries("starts", starts, outputs.array<Entry>("starts"), hex_text);
    };
    return problem;
  };
}

TEST_CASE("bins that grow") {
  for (const int fine_bits : {1, 5}) {
    check("growing bins", {0, 300}, binning(fine_bits, true));
    check("growing bins", {2000}, binning(fine_bits, false));
  }
}

TEST_CASE("the budget of the growing bins") {
  check_budget("growing bins", "1,000 distances", 1000, binning(5, false));
}
