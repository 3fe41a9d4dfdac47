#include "problems.hpp"

#include <cfloat>

using namespace course;

static Problem with_input(const std::string& name, const Image& image, Placement placement) {
  Problem problem;
  problem.size = image.size();
  problem.least_bytes = 2 * image.size() * sizeof(float);
  if (image.values->size() == image.size()) {
    problem.call.input(name, image.values, placement);
  } else {
    problem.call.repeated_input(name, image.values, image.size());
  }
  return problem;
}

Problem problem_on(const std::string& name, const Image& image, Placement placement) {
  Problem problem = with_input(name, image, placement);
  problem.call.value("rows", image.rows);
  problem.call.value("columns", image.columns);
  return problem;
}

// In any order of adding, a term is rounded at most once for each of the `terms`, and twice more if
// its weight is 1 / terms. Below FLT_MIN a float has fewer digits, so each may be off by that much.
static ExpectedCell within_rounding(WeightedSum sum, unsigned terms) {
  if (sum.magnitude == 0) return {0};
  return {sum.value, sum_tolerance<float>(terms + 2, sum.magnitude) + terms * double{FLT_MIN}};
}

Problem transpose_of(const Image& matrix, Placements placements) {
  Problem problem = problem_on("matrix", matrix, placements.input);
  problem.call.output<float>("transposed", matrix.size(), placements.output);
  problem.verify = [=](const Outputs& outputs) {
    expect_cells<float>(outputs, "transposed", matrix.columns, matrix.rows,
                        [&](size_t y, size_t x) { return ExpectedCell{matrix.at(x, y)}; });
  };
  return problem;
}

Problem copy_of(const Image& matrix, Placements placements) {
  Problem problem = problem_on("matrix", matrix, placements.input);
  problem.call.output<float>("copy", matrix.size(), placements.output);
  problem.verify = [=](const Outputs& outputs) {
    expect_cells<float>(outputs, "copy", matrix.rows, matrix.columns,
                        [&](size_t y, size_t x) { return ExpectedCell{matrix.at(y, x)}; });
  };
  return problem;
}

Problem averages_of(const Image& line, unsigned radius, Placements placements) {
  Problem problem = with_input("values", line, placements.input);
  problem.call.value("count", line.size());
  problem.call.value("radius", radius);
  problem.call.output<float>("averages", line.size(), placements.output);
  problem.verify = [=](const Outputs& outputs) {
    const std::span<const float> actual = outputs.array<float>("averages");
    for_each_checked(line.size(), [&](size_t index) {
      const ExpectedCell expected =
          within_rounding(reference_average(line, radius, index), 2 * radius + 1);
      if (matches<double>(expected.value, actual[index], expected.tolerance)) return;
      expect_near(fmt::format("averages[{}]", index), expected.value, actual[index],
                  expected.tolerance);
    });
  };
  return problem;
}

Problem filtered_by(const Image& image, const std::vector<float>& weights, Placements placements) {
  Problem problem = problem_on("image", image, placements.input);
  problem.call.input("weights", share(weights), {.pageable = true});
  problem.call.output<float>("filtered", image.size(), placements.output);
  problem.verify = [=](const Outputs& outputs) {
    expect_cells<float>(outputs, "filtered", image.rows, image.columns, [&](size_t y, size_t x) {
      return within_rounding(reference_filter(image, weights, y, x), filter_size * filter_size);
    });
  };
  return problem;
}

std::vector<float> blur_weights() {
  constexpr float binomial[filter_size] = {1, 4, 6, 4, 1};
  std::vector<float> weights;
  for (const float down : binomial) {
    for (const float across : binomial) weights.push_back(down * across / 256);
  }
  return weights;
}
