// The parts that put the winners in order and write them out: 8.1a, and 8.3d to 8.3f.
#include <numeric>

#include "entries.hpp"
#include "reference.hpp"

using namespace course;

// The k largest entries of k + 2 values, for a function whose k is of type Size.
template <typename Size>
static MakeProblem answering(const MakeValues<float>& make, bool in_any_order) {
  return [=](size_t k, Random& random) {
    if (in_any_order) k = std::max<size_t>(k, 1);
    const auto values = share(make(k + 2, random));
    std::vector<Entry> entries = entries_for(*values);
    std::ranges::sort(entries, std::greater{});
    entries.resize(k);
    if (in_any_order) random.shuffle(entries);

    Problem problem;
    problem.call.input("values", values);
    add_entries(problem.call, in_any_order ? "entries" : "sorted", entries);
    problem.call.value<Size>("k", k);
    problem.call.output<unsigned>("indices", k);
    problem.call.output<float>("top_values", k);
    problem.call.output<size_t>("found", 1);
    problem.size = k;
    problem.verify = [expected = reference_top_k(*values, k)](const Outputs& outputs) {
      expect_equal("found", expected.indices.size(), outputs.value<size_t>("found"));
      expect_all_equal("indices", expected.indices, outputs.array<unsigned>("indices"));
      const std::span<const float> top_values = outputs.array<float>("top_values");
      expect_all_equal("top_values", expected.values, top_values);
      for (size_t place = 0; place < expected.values.size(); ++place) {
        if (std::signbit(expected.values[place]) == std::signbit(top_values[place])) continue;
        throw Mismatch{fmt::format("top_values[{}]: the zero has the wrong sign", place)};
      }
    };
    return problem;
  };
}

static MakeProblem unpacking(const MakeValues<float>& make) {
  return answering<size_t>(make, false);
}

static MakeProblem ranking(const MakeValues<float>& make) {
  return answering<unsigned>(make, true);
}

TEST_CASE("unpacking numbers") {
  check("unpack", boundary_sizes(512), unpacking(whole_floats(-9, 9)));
}

TEST_CASE("unpacking values of every size, and both zeros") {
  check("unpack", {300}, unpacking(any_floats));
  check("unpack", {100}, unpacking(special_floats));
}

TEST_CASE("unpacking NaNs" * edge_cases) {
  check("unpack", {1, 300}, unpacking(all_equal(NAN)));
  check("unpack", {2, 20, 700}, unpacking(drawn_from<float>({NAN, NAN, -INFINITY, 3})));
}

TEST_CASE("the budget of unpacking") {
  check_budget("unpack", "4,000 entries", 4000, unpacking(whole_floats(-999, 999)));
}

TEST_CASE("ranking numbers") {
  check("rank", {1, 2, 3, 8, 9, 32, 33, 257, most_winners}, ranking(whole_floats(-99, 99)));
  check_in_any_block_order("rank", {20}, ranking(whole_floats(-9, 9)));
}

TEST_CASE("ranking NaNs" * edge_cases) {
  check("rank", {1, 9}, ranking(all_equal(NAN)));
  check("rank", {2, 70}, ranking(drawn_from<float>({NAN, NAN, -INFINITY, 3})));
}

TEST_CASE("the budget of ranking") {
  check_budget("rank", "200 entries", 200, ranking(whole_floats(-99, 99)));
}

// To a sort, an entry is just a number, and small ones are easier to read.
static std::vector<Entry> ascending_entries(size_t count, Random&) {
  std::vector<Entry> entries(count);
  std::iota(entries.begin(), entries.end(), 1);
  return entries;
}

static std::vector<Entry> descending_entries(size_t count, Random& random) {
  std::vector<Entry> entries = ascending_entries(count, random);
  std::ranges::reverse(entries);
  return entries;
}

static std::vector<Entry> shuffled_entries(size_t count, Random& random) {
  std::vector<Entry> entries = ascending_entries(count, random);
  random.shuffle(entries);
  return entries;
}

static std::vector<Entry> real_entries(size_t count, Random& random) {
  return entries_for(whole_floats(-99, 99)(count, random));
}

static std::vector<Entry> in_sorted_runs(std::vector<Entry> entries, size_t width) {
  for (size_t first = 0; first < entries.size(); first += width) {
    const std::span run =
        std::span(entries).subspan(first, std::min(width, entries.size() - first));
    std::ranges::sort(run, std::greater{});
  }
  return entries;
}

static MakeProblem tile_sorting(const MakeValues<Entry>& make) {
  return [=](size_t count, Random& random) {
    const auto entries = share(make(count, random));
    Problem problem;
    problem.call.input("entries", entries);
    problem.call.value("count", count);
    problem.call.output<Entry>("sorted", count);
    problem.size = count;
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("sorted", in_sorted_runs(*entries, bitonic_tile_size),
                       outputs.array<Entry>("sorted"));
    };
    return problem;
  };
}

TEST_CASE("sorting tiles") {
  check("sort tiles", {0, 1, 2, 8, 33, 511, 512, 513}, tile_sorting(shuffled_entries));
  check("sort tiles", {2, 512}, tile_sorting(ascending_entries));
  check("sort tiles", {1100}, tile_sorting(real_entries));
}

TEST_CASE("the budget of sorting a tile") {
  check_budget("sort tiles", "one tile", bitonic_tile_size, tile_sorting(shuffled_entries));
}

static MakeProblem merging(const MakeValues<Entry>& make, size_t width, bool to_the_end) {
  return [=](size_t count, Random& random) {
    const auto runs = share(in_sorted_runs(make(count, random), width));
    Problem problem;
    problem.call.input("runs", runs);
    problem.call.value("count", count);
    problem.call.value("width", width);
    problem.call.output<Entry>("merged", count);
    if (to_the_end) problem.call.scratch(16 * count + mebibyte);
    problem.size = count;
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("merged", in_sorted_runs(*runs, to_the_end ? count : 2 * width),
                       outputs.array<Entry>("merged"));
    };
    return problem;
  };
}

TEST_CASE("merging once") {
  for (const size_t width : {4, 1}) {
    check("merge once", {0, 1, 2, 4, 5, 8, 11, 14, 257}, merging(shuffled_entries, width, false));
  }
  check("merge once", {8, 15}, merging(ascending_entries, 4, false));
  check("merge once", {8, 15}, merging(descending_entries, 4, false));
  check_in_any_block_order("merge once", {1700}, merging(real_entries, 512, false));
}

TEST_CASE("merging until one run is left") {
  check("merge all", {0, 1, 2, 3, 4, 5, 8, 9, 17, 600}, merging(shuffled_entries, 2, true));
  check("merge all", {100, 1025}, merging(real_entries, 256, true));
}

TEST_CASE("the budget of merging") {
  check_budget("merge all", "four runs of 256", 1024, merging(shuffled_entries, 256, true));
}
