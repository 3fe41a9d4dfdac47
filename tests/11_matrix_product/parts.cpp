// The cases of chapter 11's parts.
#include "cases.hpp"
#include "harness/half.hpp"

using namespace course;

namespace {

// A matrix whose cells are all different, as far as a half can count.
struct Numbered {
  size_t rows;
  size_t columns;

  float at(size_t row, size_t column) const {
    return row < rows && column < columns ? static_cast<float>((row * columns + column) % 2039 + 1)
                                          : 0;
  }
};

using CellAt = std::function<float(size_t row, size_t column)>;

template <typename T = float>
std::vector<T> tabulate(size_t rows, size_t columns, const CellAt& cell_at) {
  std::vector<T> cells(rows * columns);
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    cells[cell] = T(cell_at(cell / columns, cell % columns));
  }
  return cells;
}

CellAt cells_of(Numbered matrix, size_t first_row = 0, size_t first_column = 0) {
  return
      [=](size_t row, size_t column) { return matrix.at(first_row + row, first_column + column); };
}

template <typename T = float>
Shared<T> input_of(Numbered matrix) {
  return share(tabulate<T>(matrix.rows, matrix.columns, cells_of(matrix)));
}

// Adds an output to the call, and its exact cells to the check.
template <typename T = float>
void add_output(Problem& problem, const char* name, size_t rows, size_t columns,
                const CellAt& cell_at, Placement placement = {}) {
  problem.call.output<T>(name, rows * columns, placement);
  problem.size += rows * columns;
  problem.verify = [=, earlier = problem.verify,
                    expected = tabulate(rows, columns, cell_at)](const Outputs& outputs) {
    if (earlier) earlier(outputs);
    const std::span<const T> actual = outputs.array<T>(name);
    for (size_t cell = 0; cell < expected.size(); ++cell) {
      expect_cell(name, cell / columns, cell % columns, expected[cell], actual[cell], 0);
    }
  };
}

template <typename T>
size_t padded_length(size_t columns) {
  constexpr size_t per_vector = 16 / sizeof(T);
  return (columns + per_vector - 1) / per_vector * per_vector;
}

// Steps 11.4a and 11.6c have no depth, and step 11.4c has one slab's.
Shape flat(size_t rows, size_t columns) { return {rows, 0, columns}; }

template <typename T>
MakeForShape wide_reads(Placement placement = {}) {
  return [=](Shape shape, Random&) {
    const Numbered matrix = {shape.rows, shape.columns};
    const size_t length = padded_length<T>(shape.columns);
    Problem problem;
    problem.call.input("matrix", input_of<T>(matrix), placement);
    problem.call.value<unsigned>("rows", shape.rows);
    problem.call.value<unsigned>("columns", shape.columns);
    add_output<T>(problem, "padded", shape.rows + 1, length, cells_of(matrix));
    problem.call.scratch(shape.rows * length * sizeof(T));
    return problem;
  };
}

MakeForShape wide_writes(Placement placement = {}) {
  return [=](Shape shape, Random&) {
    const Numbered padded = {shape.rows, padded_length<float>(shape.columns)};
    Problem problem;
    problem.call.input("padded", input_of(padded));
    problem.call.value<unsigned>("rows", shape.rows);
    problem.call.value<unsigned>("columns", shape.columns);
    add_output(problem, "matrix", shape.rows, shape.columns, cells_of(padded), placement);
    return problem;
  };
}

// As given/slab.cuh has them for LargeTiles.
constexpr size_t tile_rows = 128;
constexpr size_t tile_columns = 128;
constexpr size_t slab_depth = 8;

MakeForShape slab_at(size_t first_row, size_t first_k, size_t first_column) {
  return [=](Shape shape, Random&) {
    const Numbered a = {shape.rows, padded_length<float>(shape.depth)};
    const Numbered b = {a.columns, padded_length<float>(shape.columns)};
    Problem problem;
    problem.call.input("a", input_of(a));
    problem.call.input("b", input_of(b));
    problem.call.value<unsigned>("rows", a.rows);
    problem.call.value<unsigned>("depth", a.columns);
    problem.call.value<unsigned>("columns", b.columns);
    problem.call.value<unsigned>("first_row", first_row);
    problem.call.value<unsigned>("first_k", first_k);
    problem.call.value<unsigned>("first_column", first_column);
    add_output(problem, "slab_a", slab_depth, tile_rows,
               [&](size_t k, size_t row) { return a.at(first_row + row, first_k + k); });
    add_output(problem, "slab_b", slab_depth, tile_columns, cells_of(b, first_k, first_column));
    return problem;
  };
}

CellAt random_digits(size_t rows, size_t columns, Random& random) {
  return [=, cells = digits(rows * columns, random)](size_t row, size_t column) {
    return cells[row * columns + column];
  };
}

CellAt transposed(const CellAt& cell_at) {
  return [=](size_t down, size_t across) { return cell_at(across, down); };
}

// Sums of digits are exact in a float.
CellAt product(const CellAt& a, const CellAt& b, size_t depth, float times = 1) {
  return [=](size_t row, size_t column) {
    float sum = 0;
    for (size_t k = 0; k < depth; ++k) sum += a(row, k) * b(k, column);
    return times * sum;
  };
}

MakeForShape slab_products(Placement placement = {}) {
  return [=](Shape shape, Random& random) {
    const CellAt a = random_digits(tile_rows, slab_depth, random);
    const CellAt b = random_digits(slab_depth, tile_columns, random);
    Problem problem;
    problem.call.input("slab_a", share(tabulate(slab_depth, tile_rows, transposed(a))));
    problem.call.input("slab_b", share(tabulate(slab_depth, tile_columns, b)));
    problem.call.value<unsigned>("rows", shape.rows);
    problem.call.value<unsigned>("columns", shape.columns);
    add_output(problem, "c", shape.rows, shape.columns, product(a, b, slab_depth), placement);
    return problem;
  };
}

// A row for each lane, with its pair of each square. The squares go down first, then across.
CellAt by_lanes(const CellAt& cell_at, size_t squares_down) {
  return [=](size_t lane, size_t index) {
    const size_t square = index / 2;
    return cell_at(square % squares_down * 8 + lane / 4,
                   square / squares_down * 8 + lane % 4 * 2 + index % 2);
  };
}

Problem squares(size_t, Random&) {
  const Numbered stacked = {32, 8};
  Problem problem;
  problem.call.input("squares", input_of<Half>(stacked));
  add_output<Half>(problem, "plain", 32, 8, by_lanes(cells_of(stacked), 4));
  add_output<Half>(problem, "transposed", 32, 8, by_lanes(transposed(cells_of(stacked)), 1));
  problem.note = "each output has a row for each lane";
  return problem;
}

Problem fragments(size_t, Random& random) {
  const CellAt a = random_digits(16, 16, random);
  const CellAt b = random_digits(16, 8, random);
  Problem problem;
  problem.call.input("a", share(tabulate<Half>(32, 8, by_lanes(a, 2))));
  problem.call.input("b", share(tabulate<Half>(32, 4, by_lanes(transposed(b), 1))));
  add_output(problem, "c", 16, 8, product(a, b, 16, 2));
  return problem;
}

Problem warp_product(size_t, Random& random) {
  const CellAt a = random_digits(16, 32, random);
  const CellAt b = random_digits(32, 16, random);
  Problem problem;
  problem.call.input("a", share(tabulate<Half>(16, 32, a)));
  problem.call.input("b", share(tabulate<Half>(32, 16, b)));
  add_output(problem, "c", 16, 16, product(a, b, 32));
  return problem;
}

Problem reversed_tiles(size_t count, Random&) {
  const Numbered vectors = {count, 4};
  Problem problem;
  problem.call.input("vectors", input_of(vectors));
  problem.call.value<unsigned>("count", count);
  add_output(problem, "reversed", (count + 127) / 128 * 128, 4,
             [&](size_t vector, size_t index) { return vectors.at(vector ^ 127, index); });
  return problem;
}

MakeForShape tile_at(size_t width, size_t first_row, size_t first_column) {
  return [=](Shape shape, Random&) {
    const Numbered matrix = {shape.rows, padded_length<Half>(shape.columns)};
    Problem problem;
    problem.call.input("matrix", input_of<Half>(matrix));
    problem.call.value<unsigned>("rows", matrix.rows);
    problem.call.value<unsigned>("columns", matrix.columns);
    problem.call.value<unsigned>("first_row", first_row);
    problem.call.value<unsigned>("first_column", first_column);
    add_output<Half>(problem, "piece", 64, width, cells_of(matrix, first_row, first_column));
    return problem;
  };
}

}  // namespace

TEST_CASE("wide accesses in rows of any length") {
  std::vector<Shape> shapes = {flat(0, 0), flat(0, 5), flat(3, 0), flat(32, 7), flat(37, 301)};
  for (size_t columns = 1; columns <= 12; ++columns) shapes.push_back(flat(5, columns));
  check_shapes("read floats", shapes, wide_reads<float>());
  check_shapes("read halves", shapes, wide_reads<Half>());
  check_shapes("write", shapes, wide_writes());
}

TEST_CASE("wide accesses at any address") {
  for (const size_t offset : {1, 2, 3, 4}) {
    const std::vector<Shape> shapes = {flat(0, 8), flat(3, 8), flat(3, 11)};
    check_shapes("read floats", shapes, wide_reads<float>({offset}));
    check_shapes("read halves", shapes, wide_reads<Half>({offset}));
    check_shapes("write", shapes, wide_writes({offset}));
  }
}

TEST_CASE("the budget of wide accesses") {
  check_budget_on("read floats", "aligned floats", flat(64, 256), wide_reads<float>());
  check_budget_on("read halves", "aligned halves", flat(64, 256), wide_reads<Half>());
  check_budget_on("write", "an aligned output", flat(64, 256), wide_writes());
  check_named_budget("read floats", "rows to pad", Card::small, 256,
                     cut_to_size(flat(64, 255), wide_reads<float>()));
}

TEST_CASE("the first slab") {
  check_shapes("slab", {{1, 4, 4}, {128, 8, 128}, {150, 20, 140}}, slab_at(0, 0, 0));
}

TEST_CASE("a slab further on") {
  check_shapes("slab", {{256, 16, 384}, {133, 12, 260}, {133, 8, 260}}, slab_at(128, 8, 256));
}

TEST_CASE("the budget of a slab") {
  check_budget_on("slab", "a whole slab", {128, 16, 128}, slab_at(0, 0, 0));
}

TEST_CASE("the product of one slab") {
  check_shapes("slab product", {flat(1, 1), flat(0, 0), flat(70, 101), flat(128, 128)},
               slab_products());
  check_shapes("slab product", {flat(9, 20)}, slab_products({1}));
  check_budget_on("slab product", "a whole tile", flat(128, 128), slab_products());
}

// The sizes only put the three pieces into their order.
TEST_CASE("multiply_add, sum_row and sum_column") { check("fragments", {0}, fragments); }

TEST_CASE("load_squares and load_squares_transposed") { check("squares", {0}, squares); }

TEST_CASE("load_a and load_b") {
  check("warp product", {0}, warp_product);
  check_budget("warp product", "16 x 32 times 32 x 16", 0, warp_product);
}

TEST_CASE("tiles in a ring of stages") {
  check("reverse", {0, 1, 127, 128, 129, 256, 384, 385, 1031}, reversed_tiles);
  check_budget("reverse", "32 tiles", 4096, reversed_tiles);
}

TEST_CASE("a swizzled tile") {
  for (const size_t width : {64, 128}) {
    const std::string job = fmt::format("tile of {}", width);
    check_shapes(job, {flat(1, 8), flat(64, width), flat(70, 136)}, tile_at(width, 0, 0));
    check_shapes(job, {flat(128, 256), flat(67, 152), flat(64, 128)}, tile_at(width, 64, 128));
    check_budget_on(job, job, flat(64, width), tile_at(width, 0, 0));
  }
}
