#include "harness/judge/checks.hpp"

#include "harness/judge/values.hpp"
#include "problems.hpp"
#include "steps.hpp"

using namespace course;

using Counts = std::vector<unsigned>;

static const std::string& bytes_job = histogram_job<uint8_t>;
static const std::string& words_job = histogram_job<unsigned>;

static MakeProblem uniform_bytes(size_t bins = 256, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return histogram_of(random.values<uint8_t>(count, 0, 255), bins, placement);
  };
}

static MakeProblem words(const MakeValues<unsigned>& make, size_t bins, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return histogram_of(make(count, random), bins, placement);
  };
}

static Counts with_empty_bins(size_t bins, Random& random, unsigned percent_kept) {
  Counts counts(bins);
  for (unsigned& count : counts) {
    // Short inputs are read by people, in traces and failures.
    if (random.below(100) < percent_kept) count = random.between(1U, bins < 20 ? 9 : UINT32_MAX);
  }
  return counts;
}

static MakeProblem dropping(unsigned percent_kept, Placement placement = {}) {
  return [=](size_t bins, Random& random) {
    return drop_empty_of(with_empty_bins(bins, random, percent_kept), placement);
  };
}

static MakeProblem scattering(unsigned percent_kept, Placement placement = {}) {
  return [=](size_t bins, Random& random) {
    const Counts counts = with_empty_bins(bins, random, percent_kept);
    return scatter_of(reference_drop_empty(counts), bins, placement);
  };
}

static MakeProblem above(float threshold, const MakeValues<float>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return keep_above_of(make(count, random), threshold, placement);
  };
}

static MakeProblem half_above(Placement placement = {}) {
  return above(-1, uniform(-9.0f, 7.0f), placement);
}

static MakeProblem wrapping_sums(Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return scan_of(random.values(count, 0U, UINT32_MAX), placement);
  };
}

TEST_CASE("the worked example") {
  const Counts samples = {6, 0, 1, 6, 3, 0, 4, 6, 1, 0, 6, 3, 1, 0, 6};
  const SparseCounts sparse = {{0, 1, 3, 4, 6}, {4, 3, 2, 1, 5}};
  const Counts flags = {1, 1, 0, 1, 1, 0, 1};
  CHECK(reference_histogram(samples, 7) == example_counts);
  CHECK(reference_scan(flags) == Counts{0, 1, 2, 2, 3, 4, 4});
  CHECK(reference_drop_empty(example_counts).bins == sparse.bins);
  CHECK(reference_drop_empty(example_counts).counts == sparse.counts);
  CHECK(reference_scatter(sparse, 7) == example_counts);

  check(words_job, histogram_of(samples, 7));
  check(drop_empty_of_256_job, drop_empty_of(example_counts));
  check(drop_empty_job, drop_empty_of(example_counts));
  check(scan_job, scan_of(flags));
  check(scatter_job, scatter_of(sparse, 7));
  check(replay_job, look_back_over({2, 2, 1, 3, 2}, {true, true, false, false}));
}

TEST_CASE("uniform samples") {
  check(bytes_job, {0, 1, 2, 15, 16, 17, 31, 33, 255, 257, 1023, 1025, 4097, 32'769},
        uniform_bytes());
}

TEST_CASE("skewed samples, and a single value") {
  check(bytes_job, {1031}, [](size_t count, Random& random) {
    return histogram_of(skewed_samples(count, random), 256);
  });
  check(bytes_job, {1, 70'001},  // more than a 16-bit counter holds
        [](size_t count, Random&) { return histogram_of(std::vector<uint8_t>(count, 255), 256); });
}

TEST_CASE("any number of bins, and samples beyond them") {
  for (const unsigned bins : {0, 1, 255, 256, 257, 8192, 8193, 100'003}) {
    MakeValues<unsigned> samples = uniform(0U, bins + 2);
    for (const unsigned edge : {bins - 1, bins, UINT32_MAX}) {
      samples = planted(edge, {anywhere}, samples);
    }
    check(words_job, {3001}, words(samples, bins));
  }
  for (const size_t bins : {100, 300}) check(bytes_job, {1031}, uniform_bytes(bins));
}

TEST_CASE("half kept") {
  check(drop_empty_of_256_job, {0, 1, 2, 3, 31, 32, 33, 97, 127, 128, 129, 255, 256}, dropping(50));
  check(drop_empty_job, few_sizes(), dropping(50));
  check(keep_above_job, boundary_sizes(2048), half_above());
  check(keep_above_job, {11'263, 11'264, 11'265}, half_above());  // around a tile of step 5
  check(keep_above_job, {45'055}, half_above());  // enough for the solution to take such tiles
  check(scatter_job, boundary_sizes(1024), scattering(50));
}

TEST_CASE("none kept, and all kept") {
  for (const unsigned percent : {0, 100}) {
    check(drop_empty_of_256_job, {1, 255, 256}, dropping(percent));
    check(drop_empty_job, {1, 2049}, dropping(percent));
    check(keep_above_job, {1, 11'300}, above(percent == 0 ? 3 : -3, uniform(1.0f, 2.0f)));
    check(scatter_job, {1, 1031}, scattering(percent));
  }
}

TEST_CASE("sums that wrap around") { check(scan_job, {0, 1, 2, 33, 257, 11'300}, wrapping_sums()); }

TEST_CASE("kept bins in any order") {
  check(scatter_job, {331}, [](size_t bins, Random& random) {
    SparseCounts sparse = reference_drop_empty(with_empty_bins(bins, random, 50));
    random.shuffle(sparse.bins);
    return scatter_of(sparse, bins);
  });
}

TEST_CASE("a look-back over tiles that are still at work") {
  for (const size_t one_in : {3, 40, 1000}) {
    check(replay_job, {0, 1, 2, 31, 32, 33, 64, 65, 200}, [=](size_t tile, Random& random) {
      std::vector<bool> complete;
      while (complete.size() < tile) complete.push_back(random.below(one_in) == 0);
      return look_back_over(random.values(tile + 1, 1U, 99U), complete);
    });
  }
}

TEST_CASE("ties, infinities and NaNs" * edge_cases) {
  check(keep_above_job, {331}, above(2, drawn_from<float>({2, 2.5f, INFINITY, -INFINITY, NAN})));
}

TEST_CASE("pointers aligned only to their element") {
  for (const Placement placement : misalignments) {
    check(bytes_job, {3, 522}, uniform_bytes(256, placement));
    check(words_job, {522}, words(uniform(0U, 9U), 10, placement));
    check(drop_empty_of_256_job, {250}, dropping(50, placement));
    check(drop_empty_job, {250}, dropping(50, placement));
    check(scan_job, {250}, wrapping_sums(placement));
    check(keep_above_job, {250}, half_above(placement));
    check(scatter_job, {522}, scattering(50, placement));
  }
}

TEST_CASE("several rounds of the grid") { check(bytes_job, {200'003}, uniform_bytes()); }

TEST_CASE("blocks in any order") {
  check_in_any_block_order(bytes_job, {40'001}, uniform_bytes());
  check_in_any_block_order(keep_above_job, {34'001}, half_above());
  check_in_any_block_order(scatter_job, {3001}, scattering(50));
}

TEST_CASE("a second call on the same scratch") {
  check_on_same_scratch(bytes_job, {9001, 300, 0}, uniform_bytes());
  check_on_same_scratch(drop_empty_job, {12'001, 11'500, 0}, dropping(50));
}

// More tiles than a block has threads, even if a tile holds 4,096 items.
TEST_CASE("a full-size card") {
  check_large(bytes_job, {whole_rounds + 4099}, uniform_bytes());
  check_large(words_job, {2'500'009}, words(uniform(0U, 100'005U), 100'003));
  check_large(keep_above_job, {4'300'003}, half_above());
  check_large(scan_job, {1'100'009}, wrapping_sums());
  check_large(drop_empty_of_256_job, {256}, dropping(50));
  check_large(drop_empty_job, {600'011}, dropping(50));
  check_large(scatter_job, {2'500'009}, scattering(50));
}

TEST_CASE("millions of elements") {
  check_on_gpu(words_job, {10'000'019}, words(uniform<unsigned>(0, max_bins), max_bins));
  check_on_gpu(drop_empty_job, {max_bins}, dropping(50));
  check_on_gpu(keep_above_job, {30'000'001}, half_above());
  check_on_gpu(scan_job, {(1 << 24) + 1}, wrapping_sums());
  check_on_gpu(scatter_job, {max_bins}, scattering(50));
}

TEST_CASE("more than 2^31 elements") {
  constexpr size_t repeats = 2049;
  constexpr size_t period = 1 << 20;
  check_on_gpu(bytes_job, {repeats * period}, [](size_t, Random& random) {
    return histogram_of(skewed_samples(period, random), 256, {}, repeats);
  });
}

TEST_CASE("sizes beyond the limit") {
  check_refusal(bytes_job, histogram_of<uint8_t>({1}, 2), "count", max_count);
  check_refusal(bytes_job, histogram_of<uint8_t>({1}, 2), "bins", max_bins);
  check_refusal(words_job, histogram_of<unsigned>({1}, 2), "count", max_count);
  check_refusal(words_job, histogram_of<unsigned>({1}, 2), "bins", max_bins);
  check_refusal(drop_empty_of_256_job, drop_empty_of({1}), "bins", max_bins_of_one_block);
  check_refusal(drop_empty_job, drop_empty_of({1}), "bins", max_count);
  check_refusal(scan_job, scan_of({1}), "count", max_count);
  check_refusal(keep_above_job, keep_above_of({1}, 0), "count", max_count);
}

TEST_CASE("the budget") {
  check_budget(bytes_job, "uniform bytes", 1 << 17, uniform_bytes());
  check_budget(drop_empty_of_256_job, "half empty", 256, dropping(50));
  check_budget(keep_above_job, "half kept", 1 << 15, half_above());
  check_budget(replay_job, "a look-back after 40 tiles have published", 40,
               [](size_t tile, Random& random) {
                 return look_back_over(random.values(tile + 1, 1U, 99U), std::vector<bool>(tile));
               });
  check_budget(scatter_job, "half empty", 1 << 14, scattering(50));

  const std::string card = "a full-size card";
  check_named_budget(bytes_job, card, Card::full, 1 << 19, uniform_bytes());
  check_named_budget(keep_above_job, card, Card::full, 1 << 17, half_above());
  check_named_budget(scatter_job, card, Card::full, 1 << 17, scattering(50));
  check_named_budget(scan_job, "a short input", Card::small, 1 << 13, wrapping_sums());
  check_named_budget(scatter_job, "a long input", Card::small, 1 << 19, scattering(50));
  check_named_budget(bytes_job, "a long input in 16 bins", Card::small, 1 << 19,
                     [](size_t count, Random& random) {
                       return histogram_of(random.values<uint8_t>(count, 0, 15), 16);
                     });
}
