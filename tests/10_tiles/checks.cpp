#include <cfloat>

#include "harness/judge/judge.hpp"
#include "matrices.hpp"

using namespace course;

static OnShape transposing(Placements placements = {}) {
  return [=](size_t rows, size_t columns, Random& random) {
    return transpose_of(whole_numbers(rows, columns, random), placements);
  };
}

// No two weights need be equal, so a filter that is mirrored or transposed gives other sums.
static OnShape filtering(Placements placements = {}) {
  return [=](size_t rows, size_t columns, Random& random) {
    const Image image = whole_numbers(rows, columns, random);
    return filtered_by(image, *whole_numbers(filter_size, filter_size, random).values, placements);
  };
}

static OnShape filtering_values(const MakeValues<float>& make) {
  return [=](size_t rows, size_t columns, Random& random) {
    const Image image = {rows, columns, share(make(rows * columns, random))};
    return filtered_by(image, random.values(size_t{filter_size} * filter_size, -1.0f, 1.0f));
  };
}

static MakeProblem averaging(unsigned radius, Placements placements = {}) {
  return [=](size_t count, Random& random) {
    return averages_of(whole_numbers(1, count, random), radius, placements);
  };
}

static MakeProblem averaging_values(unsigned radius, const MakeValues<float>& make) {
  return [=](size_t count, Random& random) {
    return averages_of({1, count, share(make(count, random))}, radius);
  };
}

TEST_CASE("the worked examples") {
  const Image matrix = {2, 3, share<float>({1, 2, 3, 4, 5, 6})};
  check(transpose_job, transpose_of(matrix));

  const Image line = {1, 8, share<float>({3, 6, 9, 3, 0, 6, 3, 9})};
  const std::vector<double> averages = {3, 6, 6, 4, 3, 3, 6, 4};
  for (size_t index = 0; index < averages.size(); ++index) {
    CHECK(reference_average(line, 1, index).value == doctest::Approx(averages[index]));
  }
  check(average_job, averages_of(line, 1));

  // The only weight is right of the middle, so each cell takes its right neighbour's value.
  std::vector<float> weights(size_t{filter_size} * filter_size);
  weights[filter_radius * filter_size + filter_radius + 1] = 1;
  CHECK(reference_filter(matrix, weights, 1, 0).value == 5);
  CHECK(reference_filter(matrix, weights, 0, 2).value == 0);
  check(filter_job, filtered_by(matrix, weights));
}

TEST_CASE("matrices of every shape") {
  check_every_shape(transpose_job, transposing());
  check_every_shape(filter_job, filtering());
}

TEST_CASE("empty matrices") {
  check_empty_shapes(transpose_job, transposing());
  check_empty_shapes(filter_job, filtering());
}

TEST_CASE("arrays of every length") { check(average_job, boundary_sizes(2048), averaging(2)); }

TEST_CASE("other radii") {
  for (const unsigned radius : {0, 1, 33}) check(average_job, {1, 7, 40, 1100}, averaging(radius));
}

TEST_CASE("a halo that is wider than a block") {
  check(average_job, {1, 299, 1400}, averaging(max_radius));
}

TEST_CASE("fractions on both sides of 0") {
  check(average_job, {5, 1100}, averaging_values(3, uniform(-1.0f, 1.0f)));
  check_shapes(filter_job, {1, 40}, 70, filtering_values(uniform(-1.0f, 1.0f)));
}

// A running sum, which adds the value that enters and subtracts the one that leaves, fails here.
TEST_CASE("one value that dwarfs its neighbours") {
  const MakeValues<float> values = planted(1e12f, {in_first_half}, uniform(1.0f, 2.0f));
  check(average_job, {20, 1100}, averaging_values(2, values));
  check_shapes(filter_job, {40}, 12, filtering_values(values));
}

TEST_CASE("infinities, NaNs and the ends of a float's range" * edge_cases) {
  const MakeValues<float> extremes =
      drawn_from<float>({INFINITY, -INFINITY, NAN, FLT_MAX, FLT_TRUE_MIN, 0, 0.1f});
  check_shapes(transpose_job, {3, 36}, 8, [&](size_t rows, size_t columns, Random& random) {
    return transpose_of({rows, columns, share(extremes(rows * columns, random))});
  });
  for (const float odd_one : {INFINITY, NAN}) {
    const MakeValues<float> values =
        planted(odd_one, {anywhere, at(0), at_end}, uniform(1.0f, 2.0f));
    check(average_job, {40}, averaging_values(2, values));
    check_shapes(filter_job, {20}, 12, filtering_values(values));
  }
}

TEST_CASE("pointers aligned only to their element") {
  for (const Placements& placements : misplacements) {
    check_shapes(transpose_job, {4, 68}, 68, transposing(placements));
    check_shapes(filter_job, {4, 36}, 72, filtering(placements));
    check(average_job, {4, 1100}, averaging(4, placements));
  }
}

TEST_CASE("blocks in any order") {
  check_in_any_block_order(transpose_job, {size_t{132} * 132}, square(transposing()));
  check_in_any_block_order(filter_job, {size_t{70} * 70}, square(filtering()));
  check_in_any_block_order(average_job, {3001}, averaging(3));
}

TEST_CASE("a full-size card") {
  check_large(transpose_job, {size_t{1500} * 1604}, with_columns(1604, transposing()));
  check_large(transpose_job, {size_t{1001} * 1203}, with_columns(1203, transposing()));
  check_large(filter_job, {size_t{1500} * 1604}, with_columns(1604, filtering()));
  check_large(average_job, {2'500'009}, averaging(2));
}

// The tiles of these matrices are nearly empty, which is slow on the emulator. So it gets only what
// the step's own tiles need. A GPU gets enough for any tiles, in the case after these two.
static size_t usual_tile_side() { return parse_step(judge().trial().manifest).tuned ? 64 : 32; }

TEST_CASE("a very tall matrix") {
  check_large(transpose_job, {beyond_grid_y(usual_tile_side())}, with_columns(1, transposing()));
  check_large(filter_job, {beyond_grid_y(32)}, with_columns(1, filtering()));
}

TEST_CASE("a very wide matrix") {
  check_large(transpose_job, {beyond_grid_y(usual_tile_side())}, with_rows(1, transposing()));
}

TEST_CASE("17 million rows or columns") {
  for (const auto thin : {with_columns, with_rows}) {
    check_on_gpu(transpose_job, {beyond_grid_y(256)}, thin(1, transposing()));
    check_on_gpu(filter_job, {beyond_grid_y(256)}, thin(1, filtering()));
  }
}

TEST_CASE("more than 2^31 elements") {
  constexpr size_t side = 46'400;
  const auto repeating = [](size_t rows, size_t columns, Random& random) {
    return Image{rows, columns, share(random.values(1'000'003, 1.0f, 9.0f))};
  };
  check_on_gpu(transpose_job, {side * side},
               [&](size_t, Random& random) { return transpose_of(repeating(side, side, random)); });
  check_on_gpu(filter_job, {side * side}, [&](size_t, Random& random) {
    return filtered_by(repeating(side, side, random), blur_weights());
  });
  check_on_gpu(average_job, {above_2_to_31}, [&](size_t count, Random& random) {
    return averages_of(repeating(1, count, random), 2);
  });
}

TEST_CASE("the budget") {
  check_budget(transpose_job, "a square matrix", size_t{256} * 256, square(transposing()));
  check_named_budget(filter_job, "one cell", Card::small, 1, square(filtering()));
  check_budget(filter_job, "a square image", size_t{256} * 256, square(filtering()));
  check_budget(average_job, "a radius of 8", 1 << 15, averaging(8));
}
