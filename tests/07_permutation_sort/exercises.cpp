#include "exercises.hpp"

#include <set>
#include <tuple>

#include "digits.hpp"
#include "harness/judge/checks.hpp"
#include "problems.hpp"

using namespace course;

static Problem batch_order_of(const std::vector<short>& readings, Placement placement = {}) {
  Problem problem;
  problem.size = readings.size();
  problem.call.input("readings", share(readings), placement);
  problem.call.value("count", readings.size());
  problem.call.output<unsigned>("order", readings.size(), placement);
  problem.verify = [=](const Outputs& outputs) {
    const auto key_of = [&](unsigned row) { return std::pair(row / batch_size, readings[row]); };
    expect_all_equal("order", stable_order(readings.size(), key_of),
                     outputs.array<unsigned>("order"));
  };
  return problem;
}

static MakeProblem batches_of(const MakeValues<short>& make, Placement placement = {}) {
  return
      [=](size_t count, Random& random) { return batch_order_of(make(count, random), placement); };
}

TEST_CASE("batches of readings") {
  check("batch order", batch_order_of({12, -3, 7, -3, 0}));
  check("batch order", {0, 1, 2, 32, 33, 255, 256, 257}, batches_of(uniform<short>(-20, 40)));
}

TEST_CASE("readings of any size") {
  const MakeValues<short> any = uniform<short>(INT16_MIN, INT16_MAX);
  // The largest reading has the same code as the padding.
  check("batch order", {300}, batches_of(drawn_from<short>({INT16_MIN, -1, 0, INT16_MAX})));
  check("batch order", {331}, batches_of(any, {.offset = 1}));
  check_in_any_block_order("batch order", {600}, batches_of(any));
  check_large("batch order", {70'001}, batches_of(any));
  check_on_gpu("batch order", {1'000'003}, batches_of(any));
  check_budget("batch order", "four batches", 1024, batches_of(any));
}

static Problem date_order_of(const std::vector<int>& years, const std::vector<int>& months,
                             const std::vector<int>& days, Placement placement = {}) {
  Problem problem;
  problem.size = years.size();
  problem.call.input("years", share(years), placement);
  problem.call.input("months", share(months), placement);
  problem.call.input("days", share(days), placement);
  problem.call.value("rows", problem.size);
  problem.call.output<unsigned>("order", problem.size, placement);
  problem.call.scratch(problem.size * scratch_bytes_per_row + mebibyte);
  problem.verify = [=](const Outputs& outputs) {
    const auto key_of = [&](unsigned row) {
      return std::tuple(years[row], months[row], days[row]);
    };
    expect_all_equal("order", stable_order(years.size(), key_of), outputs.array<unsigned>("order"));
  };
  return problem;
}

static MakeProblem dates_in(const MakeValues<int>& make_years, Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    const std::vector<int> years = make_years(rows, random);
    const std::vector<int> months = random.values(rows, 1, 12);
    return date_order_of(years, months, random.values(rows, 1, 31), placement);
  };
}

TEST_CASE("dates") {
  const MakeValues<int> any_year = uniform(first_year, last_year);
  const MakeValues<int> few_years = drawn_from<int>({first_year, 2047, 2048, last_year});
  check("date order", date_order_of({2024, 1999, 2024, 1999}, {3, 12, 1, 12}, {9, 31, 20, 31}));
  check("date order", {0, 1}, dates_in(any_year));
  check("date order", {1031}, dates_in(few_years, {.offset = 1}));
  check_in_any_block_order("date order", {rows_per_tile + 1}, dates_in(few_years));
  check_on_same_scratch("date order", {300, 257}, dates_in(any_year));
  check_large("date order", {70'001}, dates_in(any_year));
  check_on_gpu("date order", {3'000'017}, dates_in(any_year));
  check_budget("date order", "random dates", 2 * rows_per_tile, dates_in(any_year));
}

static std::vector<unsigned> reference_unique(const std::vector<int>& senders,
                                              const std::vector<int>& receivers) {
  std::set<std::pair<int, int>> seen;
  std::vector<unsigned> kept;
  for (unsigned row = 0; row < senders.size(); ++row) {
    if (seen.emplace(senders[row], receivers[row]).second) kept.push_back(row);
  }
  return kept;
}

static Problem unique_of(const std::vector<int>& senders, const std::vector<int>& receivers,
                         Placement placement = {}) {
  Problem problem;
  problem.size = senders.size();
  problem.call.input("senders", share(senders), placement);
  problem.call.input("receivers", share(receivers), placement);
  problem.call.value("rows", problem.size);
  problem.call.output<unsigned>("kept_rows", problem.size, placement);
  problem.call.output<unsigned>("kept_count", 1, placement);
  problem.call.scratch(problem.size * scratch_bytes_per_row + mebibyte);
  problem.verify = [kept = share(reference_unique(senders, receivers))](const Outputs& outputs) {
    expect_equal("kept_count", static_cast<unsigned>(kept->size()),
                 outputs.value<unsigned>("kept_count"));
    expect_all_equal("kept_rows", *kept, outputs.array<unsigned>("kept_rows"));
  };
  return problem;
}

// Both columns come from one set of people, so a pair often occurs the other way round too.
static MakeProblem messages_among(const std::vector<int>& people, Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    const std::vector<int> senders = drawn_from(people)(rows, random);
    return unique_of(senders, drawn_from(people)(rows, random), placement);
  };
}

// There are about as many possible pairs as rows, so about a third of the rows are repeats.
static Problem some_repeats(size_t rows, Random& random) {
  const auto people = static_cast<size_t>(std::sqrt(rows)) + 1;
  return messages_among(random.values(people, INT32_MIN, INT32_MAX))(rows, random);
}

TEST_CASE("the worked example of unique rows") {
  const std::vector<int> senders = {7, 2, 7, 7, 2, 5};
  const std::vector<int> receivers = {5, 9, 1, 5, 9, 7};
  CHECK(reference_unique(senders, receivers) == std::vector<unsigned>{0, 1, 2, 5});
  check("unique rows", unique_of(senders, receivers));
}

TEST_CASE("few and many repeats") {
  check("unique rows", {0, 1}, some_repeats);
  check("unique rows", {256}, messages_among({-1}));
  check_on_same_scratch("unique rows", {600, 257},
                        messages_among({INT32_MIN, -1, 0, 1 << 16, INT32_MAX}, {.offset = 1}));
  // With blocks of 256, there are more than the small card holds at once.
  check_in_any_block_order("unique rows", {4400}, some_repeats);
}

TEST_CASE("unique rows of a large table") {
  check_large("unique rows", {70'001}, some_repeats);
  check_on_gpu("unique rows", {2'000'003}, some_repeats);
  check_budget("unique rows", "some repeats", 6007, some_repeats);
}
