// The parts that scan: 5.4a, 5.4b and 5.5d.
#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"
#include "problems.hpp"

using namespace course;

static const std::string warp_scan_job = "scan each warp";
static const std::string weight_rows_job = "rows of weights";
static const std::string flag_rows_job = "rows of flags";
static const std::string block_scan_job = "scan each block";
static const std::string tile_scan_job = "scan in registers";
static const std::string tile_keep_job = "keep above in registers";

constexpr unsigned lanes_of_a_warp = 32;

// For each value, the sums over the group that it belongs to.
struct GroupSums {
  std::vector<unsigned> before;
  std::vector<unsigned> through;
  std::vector<unsigned> total;
};

static GroupSums sums_in_groups(const std::vector<unsigned>& values, size_t group) {
  GroupSums sums;
  for (size_t first = 0; first < values.size(); first += group) {
    const size_t end = std::min(first + group, values.size());
    unsigned running = 0;
    for (size_t index = first; index < end; ++index) {
      sums.before.push_back(running);
      running += values[index];
      sums.through.push_back(running);
    }
    sums.total.resize(end, running);
  }
  return sums;
}

static Problem on_values(const std::vector<unsigned>& values) {
  Problem problem;
  problem.call.input("values", share(values));
  problem.call.value("count", values.size());
  problem.size = values.size();
  return problem;
}

static MakeProblem warp_scans(const MakeValues<unsigned>& make) {
  return [=](size_t count, Random& random) {
    const std::vector<unsigned> values = make(count, random);
    Problem problem = on_values(values);
    problem.call.output<unsigned>("sums", count);
    problem.note = "warp_inclusive_scan, on each group of 32 values";
    problem.verify = [expected = sums_in_groups(values, lanes_of_a_warp)](const Outputs& outputs) {
      expect_all_equal("sums", expected.through, outputs.array<unsigned>("sums"));
    };
    return problem;
  };
}

static void expect_before_and_total(Problem& problem, const GroupSums& expected) {
  problem.call.output<unsigned>("before", problem.size);
  problem.call.output<unsigned>("total", problem.size);
  problem.verify = [=](const Outputs& outputs) {
    expect_all_equal("before", expected.before, outputs.array<unsigned>("before"));
    expect_all_equal("total", expected.total, outputs.array<unsigned>("total"));
  };
}

static MakeProblem row_scans(const std::string& type, const MakeValues<unsigned>& make) {
  return [=](size_t count, Random& random) {
    const std::vector<unsigned> values = make(count, random);
    Problem problem = on_values(values);
    problem.note = fmt::format("scan_row({}), on each group of 32 values", type);
    expect_before_and_total(problem, sums_in_groups(values, lanes_of_a_warp));
    return problem;
  };
}

static MakeProblem block_scans(unsigned block_size, const MakeValues<unsigned>& make) {
  return [=](size_t count, Random& random) {
    const std::vector<unsigned> values = make(count, random);
    Problem problem = on_values(values);
    problem.call.value("block_size", block_size);
    expect_before_and_total(problem, sums_in_groups(values, block_size));
    return problem;
  };
}

static MakeProblem tile_scans(const MakeValues<unsigned>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) { return scan_of(make(count, random), placement); };
}

// A thread past the end that weighs an item of 0 finds it above the threshold.
static MakeProblem tile_compactions(int low, int high, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const std::vector<int> whole = random.values(count, low, high);
    return keep_above_of({whole.begin(), whole.end()}, -1, placement);
  };
}

TEST_CASE("small numbers in each warp") {
  const Sizes sizes = {0, 1, 2, 3, 8, 17, 31, 32, 33, 64, 65, 200};
  check(warp_scan_job, sizes, warp_scans(uniform(1U, 9U)));
  check(weight_rows_job, sizes, row_scans("unsigned", uniform(1U, 9U)));
  check(flag_rows_job, sizes, row_scans("bool", uniform(0U, 1U)));
}

TEST_CASE("no flag set, and all set") {
  for (const unsigned flag : {0, 1}) check(flag_rows_job, {64}, row_scans("bool", all_equal(flag)));
}

TEST_CASE("blocks of 1 to 32 warps") {
  for (const unsigned threads : {32, 64, 96, 256, 992, 1024}) {
    check(block_scan_job, {0, 2, threads, 2 * threads + 5}, block_scans(threads, uniform(1U, 9U)));
  }
}

TEST_CASE("one tile in registers") {
  const Sizes sizes = {0, 1, 2, 31, 32, 33, 127, 128, 129, 300, 511, 512};
  check(tile_scan_job, sizes, tile_scans(uniform(1U, 9U)));
  check(tile_keep_job, sizes, tile_compactions(-9, 8));
}

TEST_CASE("several tiles in registers") {
  check(tile_scan_job, {513, 1024, 1700}, tile_scans(uniform(1U, 9U)));
  check(tile_keep_job, {513, 1023, 1024, 1700}, tile_compactions(-9, 8));
  check(tile_keep_job, {600}, tile_compactions(-9, -1));
  check(tile_keep_job, {600}, tile_compactions(1, 9));
  check(tile_keep_job, {600}, tile_compactions(-9, 8, {.offset = 1}));
  check_in_any_block_order(tile_keep_job, {2100}, tile_compactions(-9, 8));
}

TEST_CASE("sums that use all 32 bits") {
  const MakeValues<unsigned> any = uniform(0U, UINT32_MAX);
  check(warp_scan_job, {64}, warp_scans(any));
  check(weight_rows_job, {64}, row_scans("unsigned", any));
  check(block_scan_job, {256}, block_scans(256, any));
  check(tile_scan_job, {1100}, tile_scans(any, {.offset = 3}));
}

TEST_CASE("the budgets of the parts that scan") {
  check_budget(warp_scan_job, "an inclusive scan", 256, warp_scans(uniform(1U, 9U)));
  check_budget(weight_rows_job, "rows of weights", 256, row_scans("unsigned", uniform(1U, 9U)));
  check_budget(flag_rows_job, "rows of flags", 256, row_scans("bool", uniform(0U, 1U)));
  check_budget(block_scan_job, "a block of 1,024", 1024, block_scans(1024, uniform(1U, 9U)));
  check_budget(tile_scan_job, "one tile of sums", 512, tile_scans(uniform(1U, 9U)));
  check_budget(tile_keep_job, "one tile, half kept", 512, tile_compactions(-9, 8));
}
