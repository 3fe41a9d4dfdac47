#include "exercises.hpp"

#include "matrices.hpp"

using namespace course;

// Step 10.fix

static const std::string turn_job = "turn";

static OnShape turning(Placements placements = {}) {
  return [=](size_t rows, size_t columns, Random& random) {
    const Image image = whole_numbers(rows, columns, random);
    Problem problem = problem_on("image", image, placements.input);
    problem.call.output<float>("turned", image.size(), placements.output);
    problem.verify = [=](const Outputs& outputs) {
      expect_cells<float>(outputs, "turned", image.columns, image.rows, [&](size_t y, size_t x) {
        return ExpectedCell{image.at(rows - 1 - x, y)};
      });
    };
    return problem;
  };
}

TEST_CASE("turning images of every shape") {
  check_empty_shapes(turn_job, turning());
  check_every_shape(turn_job, turning());
  check_shapes(turn_job, {4, 20}, 20, turning(misplacements.back()));
}

TEST_CASE("turning large images") {
  check_large(turn_job, {size_t{701} * 803}, with_columns(803, turning()));
  check_large(turn_job, {beyond_grid_y(16)}, with_columns(1, turning()));
}

TEST_CASE("the budget of a turn") {
  check_budget(turn_job, "a square image", size_t{256} * 256, square(turning()));
}

// Step 10.fast

static const std::string split_job = "split";

// A size is a number of pixels.
static MakeProblem splitting(unsigned channels, Placements placements = {}) {
  return [=](size_t count, Random& random) {
    const Image pixels = whole_numbers(count, channels, random);
    Problem problem;
    problem.size = pixels.size();
    problem.call.input("pixels", pixels.values, placements.input);
    problem.call.value("count", count);
    problem.call.value("channels", channels);
    problem.call.output<float>("planes", pixels.size(), placements.output);
    problem.verify = [=](const Outputs& outputs) {
      expect_cells<float>(outputs, "planes", channels, count, [&](size_t channel, size_t pixel) {
        return ExpectedCell{pixels.at(pixel, channel)};
      });
    };
    return problem;
  };
}

TEST_CASE("splitting any number of channels") {
  check(split_job, boundary_sizes(1024), splitting(3));
  for (unsigned channels = 1; channels <= max_channels; ++channels) {
    check(split_job, {2, 1031}, splitting(channels));
  }
}

TEST_CASE("splitting pixels that are aligned only to a float") {
  for (const Placements& placements : misplacements)
    check(split_job, {4, 260}, splitting(4, placements));
}

TEST_CASE("splitting a large image") { check_large(split_job, {1'200'007}, splitting(3)); }

TEST_CASE("the budget of a split") {
  check_budget(split_job, "3 channels", 1 << 14, splitting(3));
  check_budget(split_job, "8 channels", 1 << 13, splitting(8));
}

// Step 10.own

static const std::string life_job = "life";

using Board = std::vector<unsigned char>;

static bool lives_next(const Board& board, size_t rows, size_t columns, size_t row, size_t column) {
  unsigned alive = 0;
  for (const size_t y : {row + rows - 1, row, row + 1}) {
    for (const size_t x : {column + columns - 1, column, column + 1}) {
      alive += board[y % rows * columns + x % columns];
    }
  }
  const unsigned own = board[row * columns + column];
  return alive - own == 3 || (own == 1 && alive - own == 2);
}

static Problem generation_after(const Shared<unsigned char>& board, size_t rows, size_t columns,
                                Placements placements = {}) {
  Problem problem;
  problem.size = board->size();
  problem.call.input("board", board, placements.input);
  problem.call.value("rows", rows);
  problem.call.value("columns", columns);
  problem.call.output<unsigned char>("next", board->size(), placements.output);
  problem.verify = [=](const Outputs& outputs) {
    expect_cells<unsigned char>(outputs, "next", rows, columns, [&](size_t y, size_t x) {
      return ExpectedCell{lives_next(*board, rows, columns, y, x) ? 1.0 : 0.0};
    });
  };
  return problem;
}

// With a third of the cells alive, most cells' fates hang on a single neighbour.
static OnShape living(Placements placements = {}) {
  return [=](size_t rows, size_t columns, Random& random) {
    const Board board = drawn_from<unsigned char>({0, 0, 1})(rows * columns, random);
    return generation_after(share(board), rows, columns, placements);
  };
}

TEST_CASE("a bar of three cells across the edge") {
  const Board board = {0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  for (size_t cell = 0; cell < board.size(); ++cell) {
    CHECK(lives_next(board, 4, 5, cell / 5, cell % 5) == (cell == 0 || cell == 5 || cell == 10));
  }
  check(life_job, generation_after(share(board), 4, 5));
}

TEST_CASE("boards of every shape") {
  check_empty_shapes(life_job, living());
  check_every_shape(life_job, living());
}

// One live cell decides whether a corner's cell is born, and it lies across both edges.
TEST_CASE("neighbours in the opposite corner") {
  constexpr size_t side = 70;
  for (const size_t empty_corner : {size_t{0}, side - 1, side * (side - 1), side * side - 1}) {
    Board board(side * side);
    for (const size_t corner : {size_t{0}, side - 1, side * (side - 1), side * side - 1}) {
      board[corner] = corner != empty_corner;
    }
    check(life_job, generation_after(share(board), side, side));
  }
}

TEST_CASE("boards that are aligned only to a byte") {
  for (const Placements& placements : misplacements)
    check_shapes(life_job, {5}, 64, living(placements));
}

TEST_CASE("large boards") {
  check_large(life_job, {size_t{1001} * 1203}, with_columns(1203, living()));
  check_large(life_job, {beyond_grid_y(32)}, with_columns(1, living()));
}

TEST_CASE("the budget of a generation") {
  check_budget(life_job, "a square board", size_t{256} * 256, square(living()));
}
