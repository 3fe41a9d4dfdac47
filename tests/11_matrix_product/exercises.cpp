// The cases of chapter 11's exercises.
#include "cases.hpp"

using namespace course;

namespace {

const Values signed_digits = drawn_from<float>({-4, -3, -2, -1, 1, 2, 3, 4, 5, 6});

// Checks an output of `columns` columns against sums that have been rounded so many times.
void expect_sums(Problem& problem, const char* name, size_t columns,
                 const ReferenceProduct& expected, double roundings) {
  problem.verify = [=](const Outputs& outputs) {
    const std::span<const float> actual = outputs.array<float>(name);
    for (size_t cell = 0; cell < expected.sums.size(); ++cell) {
      expect_cell(name, cell / columns, cell % columns, expected.sums[cell], actual[cell],
                  product_tolerance(roundings, expected.magnitudes[cell]));
    }
  };
}

// The shape is {samples, features, neurons}.
MakeForShape layers(const Values& values, Placement placement = {}) {
  return [=](Shape shape, Random& random) {
    const auto [samples, features, neurons] = shape;
    const Shared<float> inputs = share(values(samples * features, random));
    const Shared<float> weights = share(values(neurons * features, random));
    const Shared<float> biases = share(values(neurons, random));
    std::vector<float> transposed(weights->size());
    for (size_t cell = 0; cell < transposed.size(); ++cell) {
      transposed[cell] = (*weights)[cell % neurons * features + cell / neurons];
    }
    ReferenceProduct expected = reference_product(shape, *inputs, transposed);
    for (size_t cell = 0; cell < expected.sums.size(); ++cell) {
      expected.sums[cell] = std::max(expected.sums[cell] + (*biases)[cell % neurons], 0.0);
      expected.magnitudes[cell] += std::abs((*biases)[cell % neurons]);
    }

    Problem problem;
    problem.call.input("inputs", inputs, placement);
    problem.call.input("weights", weights, placement);
    problem.call.input("biases", biases, placement);
    problem.call.output<float>("outputs", samples * neurons, placement);
    problem.call.value<unsigned>("samples", samples);
    problem.call.value<unsigned>("features", features);
    problem.call.value<unsigned>("neurons", neurons);
    problem.size = samples * neurons;
    expect_sums(problem, "outputs", neurons, expected, static_cast<double>(features + 2));
    return problem;
  };
}

// The shape is {rows, columns, 1}.
MakeForShape vector_products(const Values& values, Placements placements = {}) {
  return [=](Shape shape, Random& random) {
    const Shared<float> matrix = share(values(shape.rows * shape.depth, random));
    const Shared<float> x = share(values(shape.depth, random));
    Problem problem;
    problem.call.input("matrix", matrix, placements.a);
    problem.call.input("x", x, placements.b);
    problem.call.output<float>("y", shape.rows, placements.c);
    problem.call.value<unsigned>("rows", shape.rows);
    problem.call.value<unsigned>("columns", shape.depth);
    problem.size = matrix->size();
    problem.verify = [=, expected = reference_product({shape.rows, shape.depth, 1}, *matrix, *x)](
                         const Outputs& outputs) {
      expect_all_near("y", expected.sums, outputs.array<float>("y"), [&](size_t row) {
        return product_tolerance(static_cast<double>(shape.depth + 1), expected.magnitudes[row]);
      });
    };
    return problem;
  };
}

// The shape is {origins, hubs, destinations}. One addition is rounded in one way, so this is exact.
MakeForShape routes(const Values& prices, Placement placement = {}) {
  return [=](Shape shape, Random& random) {
    const auto [origins, hubs, destinations] = shape;
    const Shared<float> first = share(prices(origins * hubs, random));
    const Shared<float> second = share(prices(hubs * destinations, random));
    ReferenceProduct expected = {std::vector<double>(origins * destinations, INFINITY),
                                 std::vector<double>(origins * destinations)};
    for (size_t cell = 0; cell < expected.sums.size(); ++cell) {
      const size_t origin = cell / destinations;
      const size_t destination = cell % destinations;
      for (size_t hub = 0; hub < hubs; ++hub) {
        const float total =
            (*first)[origin * hubs + hub] + (*second)[hub * destinations + destination];
        expected.sums[cell] = std::min<double>(expected.sums[cell], total);
      }
    }

    Problem problem;
    problem.call.input("first_leg", first, placement);
    problem.call.input("second_leg", second, placement);
    problem.call.output<float>("cheapest", origins * destinations, placement);
    problem.call.value<unsigned>("origins", origins);
    problem.call.value<unsigned>("hubs", hubs);
    problem.call.value<unsigned>("destinations", destinations);
    problem.size = origins * destinations;
    expect_sums(problem, "cheapest", destinations, expected, 0);
    return problem;
  };
}

const std::vector<Shape> tiled_shapes = {{16, 16, 16}, {64, 64, 64}, {131, 3, 67}, {5, 133, 130}};
const std::vector<Shape> large_shapes = {{261, 203, 389}, {70'001, 2, 1}};
const std::vector<Shape> long_shapes = {{8'400'001, 2, 1}, {1, 2, 8'400'001}};

}  // namespace

TEST_CASE("a layer") {
  check_shapes("layer", small_shapes, layers(digits));
  check_shapes("layer", tiled_shapes, layers(signed_digits));
  check_shapes("layer", {{9, 24, 9}}, layers(fractions));
}

TEST_CASE("a layer's edge cases" * edge_cases) {
  check_shapes("layer", empty_shapes, layers(signed_digits));
  check_shapes("layer", {{3, 8, 8}}, layers(digits, {1}));
}

TEST_CASE("a large layer") {
  check_shapes("layer", large_shapes, layers(fractions), check_large);
  check_shapes("layer", long_shapes, layers(fractions), check_on_gpu);
}

TEST_CASE("the budget of a layer") {
  check_budget_on("layer", "64 of each", {64, 64, 64}, layers(digits));
}

TEST_CASE("a matrix times a vector") {
  check_shapes("vector", {{1, 1, 1}, {2, 3, 1}, {32, 32, 1}, {131, 33, 1}, {3, 1031, 1}},
               vector_products(digits));
  check_shapes("vector", {{9, 2, 1}, {9, 70, 1}}, vector_products(fractions));
  check_shapes("vector", {{37, 300, 1}}, vector_products(digits), check_in_any_block_order);
}

TEST_CASE("a vector's edge cases" * edge_cases) {
  check_shapes("vector", {{0, 0, 1}, {0, 3, 1}, {3, 0, 1}}, vector_products(digits));
  for (const Placement placement : misalignments) {
    check_shapes("vector", {{3, 136, 1}}, vector_products(digits, {.a = placement}));
    check_shapes("vector", {{3, 136, 1}},
                 vector_products(digits, {.b = placement, .c = placement}));
  }
}

TEST_CASE("a large matrix times a vector") {
  check_shapes("vector", {{1031, 2053, 1}, {70'001, 2, 1}, {2, 100'003, 1}},
               vector_products(digits), check_large);
}

TEST_CASE("the budget of a matrix times a vector") {
  check_budget_on("vector", "64 x 2048", {64, 2048, 1}, vector_products(digits));
}

TEST_CASE("routes") {
  check_shapes("routes", small_shapes, routes(digits));
  check_shapes("routes", tiled_shapes, routes(uniform(50.0f, 900.0f)));
}

TEST_CASE("missing flights, and negative prices") {
  check_shapes("routes", {{20, 3, 20}}, routes(drawn_from<float>({INFINITY, INFINITY, 4, 7})));
  check_shapes("routes", {{20, 19, 20}}, routes(fractions));
}

TEST_CASE("the routes' edge cases" * edge_cases) {
  check_shapes("routes", empty_shapes, routes(digits));
  check_shapes("routes", {{3, 8, 8}}, routes(digits, {1}));
}

TEST_CASE("many routes") {
  check_shapes("routes", large_shapes, routes(fractions), check_large);
  check_shapes("routes", long_shapes, routes(fractions), check_on_gpu);
}

TEST_CASE("the budget of the routes") {
  check_budget_on("routes", "128 x 64 and 64 x 128", {128, 64, 128}, routes(digits));
}
