// The parts of step 4.
#include <climits>

#include "harness/judge/values.hpp"
#include "parts.hpp"
#include "whole_numbers.hpp"

using namespace course;

static const std::string join_job = "join";
static const std::string summarise_job = "summarise";
static const std::string carry_job = "carry";

using Summaries = std::vector<Summary>;

// The harness finds this when it prints an input.
static std::string number_text(Summary summary) {
  return fmt::format("({}, {})", summary.run_ends, course::number_text(summary.open_sum));
}

static void extend(Summary& so_far, Summary next) {
  if (next.run_ends > 0) so_far.open_sum = 0;
  so_far.run_ends += next.run_ends;
  so_far.open_sum += next.open_sum;
}

static Summaries joined_in_groups(const Summaries& summaries, size_t group_size, size_t groups) {
  Summaries joined(groups);
  for (size_t index = 0; index < summaries.size(); ++index) {
    extend(joined[index / group_size], summaries[index]);
  }
  return joined;
}

// What comes before each summary, `repeats` times over.
static Summaries joined_before(const Summaries& summaries, size_t repeats) {
  Summaries before;
  Summary so_far{};
  for (const Summary summary : summaries) {
    before.insert(before.end(), repeats, so_far);
    extend(so_far, summary);
  }
  return before;
}

// `describe(index)` says what an element stands for.
static void expect_summaries(const std::string& name, const Summaries& expected,
                             const Outputs& outputs,
                             const std::function<std::string(size_t)>& describe) {
  const std::span<const Summary> actual = outputs.array<Summary>(name);
  for (size_t index = 0; index < expected.size(); ++index) {
    try {
      expect_equal("run_ends", expected[index].run_ends, actual[index].run_ends);
      expect_equal("open_sum", expected[index].open_sum, actual[index].open_sum);
    } catch (const Mismatch& mismatch) {
      throw Mismatch{
          fmt::format("{}[{}].{}\n  {}", name, index, mismatch.message, describe(index))};
    }
  }
}

// Runs end in `ending_percent` of the stretches.
static Summaries random_summaries(size_t count, size_t ending_percent, Random& random) {
  Summaries summaries(count);
  for (Summary& summary : summaries) {
    summary.run_ends = random.below(100) < ending_percent ? random.between(1, 3) : 0;
    summary.open_sum = random.between(-3, 9);
  }
  return summaries;
}

static Problem scan_of_summaries(const Summaries& summaries) {
  Problem problem;
  problem.size = summaries.size();
  problem.call.input("summaries", share(summaries));
  problem.call.value("count", problem.size);
  problem.call.output<Summary>("before", problem.size);
  problem.verify = [expected = joined_before(summaries, 1)](const Outputs& outputs) {
    expect_summaries("before", expected, outputs, [](size_t thread) {
      return fmt::format("That is what lane {} of warp {} got.", thread % 32, thread / 32);
    });
  };
  return problem;
}

static Problem summaries_of_spans(const Rows& rows, size_t span_size, Placement placement = {}) {
  constexpr size_t spans_per_block = 8;
  const size_t count = rows.keys.size();
  const unsigned blocks = count == 0 ? 1 : (count - 1) / (spans_per_block * span_size) + 1;
  Summaries of_rows(count);
  for (size_t row = 0; row < count; ++row) {
    const bool ends_run = row + 1 == count || rows.keys[row] != rows.keys[row + 1];
    of_rows[row] = ends_run ? Summary{1, 0} : Summary{0, rows.values[row]};
  }
  const Summaries of_warps = joined_in_groups(of_rows, span_size, blocks * spans_per_block);
  const Summaries of_blocks = joined_in_groups(of_warps, spans_per_block, blocks);

  Problem problem;
  problem.size = count;
  problem.call.input("keys", share(rows.keys), placement);
  problem.call.input("values", share(rows.values), placement);
  problem.call.value("count", count);
  problem.call.value("span_size", span_size);
  problem.call.value("blocks", blocks);
  problem.call.output<Summary>("of_warps", of_warps.size());
  problem.call.output<Summary>("of_blocks", blocks);
  problem.verify = [=](const Outputs& outputs) {
    expect_summaries("of_warps", of_warps, outputs, [=](size_t span) {
      const size_t first = span * span_size;
      if (first >= count) return std::string("That span has no rows.");
      return fmt::format("That span has rows {} to {}.", first,
                         std::min(first + span_size, count) - 1);
    });
    expect_summaries("of_blocks", of_blocks, outputs, [&](size_t block) {
      return "Its spans have the summaries " +
             list_text(std::span(of_warps).subspan(block * spans_per_block, spans_per_block));
    });
  };
  return problem;
}

static MakeProblem spans_with_runs(size_t span_size, size_t shortest, size_t longest,
                                   Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const Rows rows = with_whole_values(sorted_rows(count, shortest, longest, random), random);
    return summaries_of_spans(rows, span_size, placement);
  };
}

constexpr size_t carrying_warps = 4;  // in a block of step 4c

static Problem carries_of(const Summaries& of_warps) {
  const unsigned blocks = of_warps.size() / carrying_warps;
  Problem problem;
  problem.size = blocks;
  problem.call.input("of_warps", share(of_warps));
  problem.call.input("of_blocks", share(joined_in_groups(of_warps, carrying_warps, blocks)));
  problem.call.value("blocks", blocks);
  problem.call.output<Summary>("before", of_warps.size() * 32);
  problem.verify = [expected = joined_before(of_warps, 32)](const Outputs& outputs) {
    expect_summaries("before", expected, outputs, [](size_t thread) {
      return fmt::format("That is what lane {} of warp {} of block {} got.", thread % 32,
                         thread / 32 % carrying_warps, thread / 32 / carrying_warps);
    });
  };
  return problem;
}

static MakeProblem blocks_with_ends(size_t ending_percent) {
  return [=](size_t blocks, Random& random) {
    return carries_of(random_summaries(blocks * carrying_warps, ending_percent, random));
  };
}

TEST_CASE("the lesson's summaries") {
  check(join_job,
        scan_of_summaries({{0, 1}, {0, 2}, {1, 0}, {1, 0}, {0, 5}, {0, 6}, {0, 7}, {0, 8}}));
  check(carry_job, carries_of({{2, 0}, {0, 4}, {0, 4}, {1, 3}, {0, 4}, {0, 4}, {2, 1}, {1, 0}}));
}

TEST_CASE("runs end in no stretch, in a few, or in all") {
  for (const size_t percent : {0, 3, 30, 100}) {
    check(join_job, boundary_sizes(128), [=](size_t count, Random& random) {
      return scan_of_summaries(random_summaries(count, percent, random));
    });
    check(join_job, {256}, [=](size_t count, Random& random) {
      return scan_of_summaries(random_summaries(count, percent, random));
    });
    check(carry_job, {0, 1, 2, 3, 6}, blocks_with_ends(percent));
  }
}

TEST_CASE("an awkward value in a run that has ended") {
  for (const double awkward : awkward_values) {
    check(join_job, scan_of_summaries({{0, 1}, {0, awkward}, {1, 2}, {0, 3}, {0, 4}}));
    check(carry_job,
          carries_of({{0, 1}, {0, awkward}, {0, 2}, {0, 3}, {0, 4}, {1, 5}, {0, 6}, {0, 7}}));
    // Runs end at rows 249 and 499, so the first span's open rows are 250 to 255.
    for (const size_t row : {249, 250}) {
      Rows rows{std::vector<int>(500, 1), std::vector<double>(500, 1)};
      std::fill_n(rows.keys.begin(), 250, 2);
      rows.values[row] = awkward;
      check(summarise_job, summaries_of_spans(rows, 256));
    }
  }
}

TEST_CASE("spans of one batch") {
  check(summarise_job, boundary_sizes(512), spans_with_runs(256, 1, 6));
  check(summarise_job, {1, 256, 257, 2048, 2049}, spans_with_runs(256, 5000, 5000));
  for (const size_t length : {1, 32, 255, 256, 257}) {
    check(summarise_job, {1100}, spans_with_runs(256, length, length));
  }
}

TEST_CASE("spans of several batches") {
  check(summarise_job, {1, 257, 768, 769, 7001}, spans_with_runs(768, 1, 60));
  check(summarise_job, {13'001}, spans_with_runs(768, 200, 2000));
  check(summarise_job, {1030}, spans_with_runs(512, 1, 60, {.offset = 1}));
}

TEST_CASE("any int is a key of a span") {
  check(summarise_job, few_sizes(), [](size_t count, Random& random) {
    Rows rows = with_whole_values(unsorted_rows(count, 1, random), random);
    rows.keys = drawn_from<int>({0, -1, INT_MIN, INT_MAX})(count, random);
    return summaries_of_spans(rows, 256);
  });
  for (const int key : {0, -1, INT_MIN, INT_MAX}) {
    check(summarise_job, summaries_of_spans({{key}, {1}}, 256));
  }
}

TEST_CASE("more blocks than a warp has lanes") { check(carry_job, {36}, blocks_with_ends(5)); }

TEST_CASE("more blocks than a block has threads") {
  check_budget(carry_job, "160 blocks", 160, blocks_with_ends(5));
}

TEST_CASE("the budgets of steps 4a and 4b") {
  check_budget(join_job, "256 summaries", 256, [](size_t count, Random& random) {
    return scan_of_summaries(random_summaries(count, 10, random));
  });
  check_budget(summarise_job, "spans of 2,048 rows in runs of 50", 1 << 14,
               spans_with_runs(2048, 50, 50));
}
