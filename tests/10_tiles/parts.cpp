#include "matrices.hpp"

using namespace course;

static size_t tiles_along(size_t cells, size_t side) { return (cells + side - 1) / side; }

// Step 10.2a

static const std::string labels_job = "labels";

static OnShape labelling(unsigned height, unsigned width) {
  return [=](size_t rows, size_t columns, Random&) {
    Problem problem;
    problem.size = rows * columns;
    problem.call.value("rows", rows);
    problem.call.value("columns", columns);
    problem.call.value("height", height);
    problem.call.value("width", width);
    problem.call.output<unsigned>("labels", rows * columns);
    problem.verify = [=](const Outputs& outputs) {
      expect_cells<unsigned>(outputs, "labels", rows, columns, [&](size_t y, size_t x) {
        const size_t number = y / height * tiles_along(columns, width) + x / width;
        return ExpectedCell{static_cast<double>(number)};
      });
    };
    return problem;
  };
}

TEST_CASE("the labels of small tiles") {
  check_empty_shapes(labels_job, labelling(2, 3));
  for (const size_t columns : {1, 3, 7})
    check_shapes(labels_job, {1, 2, 5}, columns, labelling(2, 3));
  check_shapes(labels_job, {1, 3}, 4, labelling(1, 1));
}

TEST_CASE("the labels of tiles that are larger than a block") {
  check_shapes(labels_job, {20, 21, 47}, 150, labelling(20, 70));
  check_shapes(labels_job, {3}, 1030, labelling(1024, 1024));
}

TEST_CASE("the labels of more than 65,535 rows of tiles") {
  check_large(labels_job, {beyond_grid_y(1)}, with_columns(1, labelling(1, 1)));
}

TEST_CASE("the budget of the labels") {
  check_budget(labels_job, "tiles of 32 x 32", size_t{128} * 128, square(labelling(32, 32)));
}

// Step 10.3a

TEST_CASE("one whole tile") {
  constexpr size_t side = 64;
  const MakeProblem make = [](size_t, Random& random) {
    const Image matrix = whole_numbers(side, side, random);
    Problem problem = transpose_of(matrix);
    problem.call = {};  // this function is told no shape
    problem.call.input("matrix", matrix.values);
    problem.call.output<float>("transposed", matrix.size());
    return problem;
  };
  check_budget("one tile", "one tile", side * side, make);
  Random random(side);
  check("one tile", make(side * side, random));
}

// Step 10.3b

static const std::string tile_copy_job = "copy through tiles";

static OnShape copying(Placements placements = {}) {
  return [=](size_t rows, size_t columns, Random& random) {
    return copy_of(whole_numbers(rows, columns, random), placements);
  };
}

TEST_CASE("copies of every shape") {
  check_empty_shapes(tile_copy_job, copying());
  check_every_shape(tile_copy_job, copying());
}

TEST_CASE("copies of a matrix that is aligned only to its element") {
  for (const Placement placement : misalignments) {
    check_shapes(tile_copy_job, {1, 5}, 8, copying({placement}));
  }
}

TEST_CASE("the budget of a copy") {
  check_budget(tile_copy_job, "a square matrix", size_t{128} * 128, square(copying()));
}

// Step 10.5a

static const std::string patches_job = "patches";

static OnShape cutting_patches(Placement placement = {}) {
  constexpr size_t height = 28;
  constexpr size_t width = 128;
  constexpr size_t patch_height = height + filter_size - 1;
  constexpr size_t patch_width = width + filter_size - 1;
  return [=](size_t rows, size_t columns, Random& random) {
    const Image image = whole_numbers(rows, columns, random);
    const size_t across = tiles_along(columns, width);
    const size_t lines = tiles_along(rows, height) * across * patch_height;
    Problem problem = problem_on("image", image, placement);
    problem.call.output<float>("patches", lines * patch_width);
    problem.note = fmt::format("each patch is {} rows of `patches`", patch_height);
    problem.verify = [=](const Outputs& outputs) {
      expect_cells<float>(outputs, "patches", lines, patch_width, [&](size_t line, size_t x) {
        const size_t tile = line / patch_height;
        return ExpectedCell{image.at(tile / across * height + line % patch_height - filter_radius,
                                     tile % across * width + x - filter_radius)};
      });
    };
    return problem;
  };
}

TEST_CASE("the patches of images of every shape") {
  check_empty_shapes(patches_job, cutting_patches());
  check_every_shape(patches_job, cutting_patches());
  check_shapes(patches_job, {1, 5}, 8, cutting_patches({.offset = 1}));
}

TEST_CASE("the budget of the patches") {
  check_budget(patches_job, "a square image", size_t{256} * 256, square(cutting_patches()));
}
