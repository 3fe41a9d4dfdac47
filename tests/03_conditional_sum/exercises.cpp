// The cases of the closing exercises, each after its CPU reference.
#include "exercises.hpp"

#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"

using namespace course;

static const std::string climb_job = "total climb";
static const std::string columns_job = "column sums";
static const std::string masked_job = "masked mean";

static const MakeValues<float> small_numbers = uniform(-10.0f, 10.0f);

// A sum in double, with what it takes to bound its rounding error.
struct RunningSum {
  double sum = 0;
  double magnitude = 0;
  size_t terms = 0;

  void add(double term) {
    sum += term;
    magnitude += std::abs(term);
    ++terms;
  }

  // The reference rounds as much as the step may. Making a term, or dividing, rounds once more.
  double tolerance() const {
    return 2 * sum_tolerance<double>(static_cast<double>(terms + 1), magnitude);
  }
};

static Problem climb_of(std::vector<float> track, Placement placement = {}) {
  RunningSum climb;
  for (size_t height = 5; height < track.size(); height += 3) {
    climb.add(std::max(double{track[height]} - track[height - 3], 0.0));
  }
  Problem problem;
  problem.size = track.size() / 3;
  problem.call.input("track", share(std::move(track)), placement);
  problem.call.value("points", problem.size);
  problem.call.output<double>("climb", 1);
  problem.call.scratch(mebibyte);
  problem.verify = [climb](const Outputs& outputs) {
    expect_near("climb", climb.sum, outputs.value<double>("climb"), climb.tolerance());
  };
  return problem;
}

static MakeProblem tracks(const MakeValues<float>& make, Placement placement = {}) {
  return
      [=](size_t points, Random& random) { return climb_of(make(3 * points, random), placement); };
}

TEST_CASE("the track of the lesson") {
  check(climb_job, climb_of({0, 0, 10, 1, 0, 14, 1, 1, 11, 2, 1, 13}));
}

TEST_CASE("tracks of any length") { check(climb_job, few_sizes(), tracks(small_numbers)); }

TEST_CASE("a level track") { check(climb_job, {1, 2, 40}, tracks(all_equal(7.0f))); }

TEST_CASE("a great climb and a small one") {
  check(climb_job, climb_of({0, 0, 0, 0, 0, 0x1p24f, 0, 0, 0, 0, 0, 1}));
}

TEST_CASE("a track aligned only to its element") {
  check(climb_job, {2, 523}, tracks(small_numbers, {.offset = 1}));
}

TEST_CASE("a long track") {
  check_in_any_block_order(climb_job, {5003}, tracks(small_numbers));
  check_large(climb_job, {100'003}, tracks(small_numbers));
  check_on_gpu(climb_job, {5'000'011}, tracks(small_numbers));
}

TEST_CASE("the budget of the climb") {
  check_budget(climb_job, "a long track", 1 << 15, tracks(small_numbers));
}

static Problem column_sums_of(std::vector<float> table, float threshold, Placement placement = {}) {
  std::vector<RunningSum> columns(table_columns);
  for (size_t cell = 0; cell < table.size(); ++cell) {
    if (table[cell] > threshold) columns[cell % table_columns].add(table[cell]);
  }
  const size_t rows = table.size() / table_columns;
  Problem problem;
  problem.size = table.size();
  problem.call.input("table", share(std::move(table)), placement);
  problem.call.value("rows", rows);
  problem.call.value("threshold", threshold);
  problem.call.output<double>("sums", table_columns);
  problem.call.scratch(rows * sizeof(float) + mebibyte);
  problem.verify = [columns](const Outputs& outputs) {
    std::vector<double> sums(table_columns);
    std::ranges::transform(columns, sums.begin(), &RunningSum::sum);
    expect_all_near("sums", sums, outputs.array<double>("sums"),
                    [&](size_t column) { return columns[column].tolerance(); });
  };
  return problem;
}

static MakeProblem tables(float threshold, const MakeValues<float>& make = small_numbers,
                          Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    return column_sums_of(make(rows * table_columns, random), threshold, placement);
  };
}

TEST_CASE("the table of the lesson") {
  check(columns_job, column_sums_of({5, 1, 9, 0, 7, 2, 6, 3, 6, 8, 2, 4, 5, 1, 0, 9}, 4));
}

TEST_CASE("tables of any height") {
  check(columns_job, {0, 1, 2, 3, 5, 31, 32, 33, 255, 256, 257, 1031}, tables(-INFINITY));
  check(columns_job, {1, 7, 257}, tables(2.5f));
}

TEST_CASE("a table with ties, infinities and NaNs" * edge_cases) {
  check(columns_job, {1, 33}, tables(2, drawn_from<float>({2, 3, NAN, -INFINITY})));
  check(columns_job, {2}, tables(2, drawn_from<float>({INFINITY, 3e38f, 3e38f})));
}

TEST_CASE("a column of ones after 2^24") {
  check(columns_job, {2, 1031}, tables(0, planted(0x1p24f, {at(0)}, all_equal(1.0f))));
}

TEST_CASE("a table aligned only to its element") {
  for (const Placement placement : misalignments) {
    check(columns_job, {1, 67}, tables(-8, small_numbers, placement));
  }
}

TEST_CASE("a table of several rounds, with blocks in any order") {
  check_in_any_block_order(columns_job, {4501}, tables(-8));
}

TEST_CASE("a second table on the same scratch") {
  check_on_same_scratch(columns_job, {1500, 40, 0}, tables(-8));
}

TEST_CASE("a table for a full-size card") {
  check_large(columns_job, {300'007}, tables(-8));
  check_on_gpu(columns_job, {4'000'037}, tables(-8));
}

TEST_CASE("the budget of the column sums") {
  check_budget(columns_job, "16,384 rows", 1 << 14, tables(-8));
}

static Problem expecting_mean(Call call, size_t count, RunningSum chosen) {
  call.value("count", count);
  call.output<double>("mean", 1);
  call.output<size_t>("selected", 1);
  call.scratch(mebibyte);
  Problem problem;
  problem.call = std::move(call);
  problem.size = count;
  problem.verify = [chosen](const Outputs& outputs) {
    const auto terms = static_cast<double>(chosen.terms);
    expect_equal("selected", chosen.terms, outputs.value<size_t>("selected"));
    expect_near("mean", chosen.terms > 0 ? chosen.sum / terms : NAN, outputs.value<double>("mean"),
                chosen.tolerance() / std::max(terms, 1.0));
  };
  return problem;
}

static bool has_bit(const std::vector<uint8_t>& mask, size_t index) {
  return (mask[index / 8] >> (index % 8) & 1) != 0;
}

static Problem masked_mean_of(std::vector<float> values, std::vector<uint8_t> mask,
                              Placement placement = {}) {
  const size_t count = values.size();
  RunningSum chosen;
  for (size_t index = 0; index < count; ++index) {
    if (has_bit(mask, index)) chosen.add(values[index]);
  }
  Call call;
  call.input("values", share(std::move(values)), placement);
  call.input("mask", share(std::move(mask)), placement);
  return expecting_mean(std::move(call), count, chosen);
}

static const MakeValues<uint8_t> any_bits = uniform<uint8_t>(0, 255);
static const MakeValues<uint8_t> all_bits = all_equal<uint8_t>(255);

static MakeProblem masked(const MakeValues<uint8_t>& bytes,
                          const MakeValues<float>& make = small_numbers, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    std::vector<float> values = make(count, random);
    return masked_mean_of(std::move(values), bytes((count + 7) / 8, random), placement);
  };
}

TEST_CASE("the mask of the lesson") {
  check(masked_job, masked_mean_of({3, 10, NAN, 9, 2, 8, 3, 4, 8, 2}, {0b00101010, 0b11110001}));
}

TEST_CASE("a random mask") { check(masked_job, boundary_sizes(4096), masked(any_bits)); }

TEST_CASE("everything selected, and nothing") {
  check(masked_job, few_sizes(), masked(all_bits));
  check(masked_job, {1, 9, 5003}, masked(all_equal<uint8_t>(0)));
}

// Most threads and blocks select nothing, and those that do select different numbers.
TEST_CASE("very few selected") {
  const std::vector<Place> places = {at(0), at(1), anywhere, at_end};
  check(masked_job, {257, 20'011}, masked(planted<uint8_t>(0b101, places, all_equal<uint8_t>(0))));
}

TEST_CASE("NaNs and infinities that are not selected" * edge_cases) {
  check(masked_job, {1, 7, 257}, [](size_t count, Random& random) {
    std::vector<uint8_t> mask = any_bits((count + 7) / 8, random);
    std::vector<float> values = drawn_from<float>({NAN, INFINITY, -INFINITY})(count, random);
    for (size_t index = 0; index < count; ++index) {
      if (has_bit(mask, index)) values[index] = random.between(-10.0f, 10.0f);
    }
    return masked_mean_of(std::move(values), std::move(mask));
  });
}

TEST_CASE("selected zeros, and sums that a float cannot hold") {
  check(masked_job, {33}, masked(all_bits, drawn_from<float>({0, 1})));
  check(masked_job, {2, 33}, masked(all_bits, all_equal(3e38f)));
  check(masked_job, {2, 1031}, masked(all_bits, planted(0x1p24f, {at(0)}, all_equal(1.0f))));
}

TEST_CASE("values and mask aligned only to their element") {
  for (const Placement placement : misalignments) {
    check(masked_job, {1, 5, 523}, masked(any_bits, small_numbers, placement));
  }
}

TEST_CASE("a mask of several rounds, with blocks in any order") {
  check(masked_job, {70'001}, masked(any_bits));
  check_in_any_block_order(masked_job, {20'011}, masked(any_bits));
}

TEST_CASE("a second mask on the same scratch") {
  check_on_same_scratch(masked_job, {20'011, 300, 0}, masked(any_bits));
}

TEST_CASE("a mask for a full-size card") {
  check_large(masked_job, {whole_rounds / 4 + 4099}, masked(any_bits));
  check_on_gpu(masked_job, {20'000'003}, masked(any_bits));
}

TEST_CASE("more than 2^31 selected values") {
  check_on_gpu(masked_job, {above_2_to_31}, [](size_t count, Random&) {
    Call call;
    call.repeated_input<float>("values", share(std::vector(1 << 20, 1.0f)), count,
                               {{count - 1, 1e6f}});
    call.repeated_input<uint8_t>("mask", share(std::vector<uint8_t>(1 << 20, 255)),
                                 (count + 7) / 8);
    // Whole numbers this small add up exactly, so only the division rounds: by far less than this.
    constexpr double magnitude = 4;
    return expecting_mean(std::move(call), count,
                          {static_cast<double>(count - 1) + 1e6, magnitude, count});
  });
}

TEST_CASE("the budget of the masked mean") {
  check_budget(masked_job, "a random mask", 1 << 17, masked(any_bits));
}
