#include <cfloat>

#include "exercises.hpp"
#include "rows.hpp"

using namespace course;

// Step 12.fix. A size is a number of columns, and 0 stands for 1.

static double reference_loss(std::span<const float> scores, size_t answer) {
  const double maximum = std::ranges::max(scores);
  double sum = 0;
  for (const float score : scores) sum += std::exp(score - maximum);
  return std::log(sum) + (maximum - scores[answer]);
}

static MakeProblem losses_in(size_t rows, const MakeValues<float>& make,
                             const Place& answer = anywhere, Placement placement = {}) {
  return [=](size_t size, Random& random) {
    const size_t columns = std::max<size_t>(size, 1);
    const Shared<float> scores = share(draw_rows(rows, columns, make, random));
    std::vector<unsigned> answers;
    std::vector<float> expected;
    for (size_t row = 0; row < rows; ++row) {
      answers.push_back(answer(columns, random));
      expected.push_back(
          reference_loss(std::span(*scores).subspan(row * columns, columns), answers.back()));
    }
    Problem problem;
    problem.size = scores->size();
    problem.call.input("scores", scores, placement);
    problem.call.value("rows", rows);
    problem.call.value("columns", columns);
    problem.call.input("answers", share(std::move(answers)));
    problem.call.output<float>("losses", rows);
    problem.verify = [=](const Outputs& outputs) {
      expect_all_near("losses", expected, outputs.array<float>("losses"),
                      [&](size_t row) { return softmax_tolerance(columns, expected[row]); });
    };
    return problem;
  };
}

TEST_CASE("the loss of one row") {
  check("cross-entropy", boundary_sizes(128), losses_in(1, ordinary_scores));
  check("cross-entropy", {2, 1031}, losses_in(1, rising_scores));
}

TEST_CASE("the losses of several rows") {
  for (const size_t rows : {0, 4, 5, 37}) {
    check("cross-entropy", {2, 97},
          losses_in(rows, ordinary_scores, anywhere, {.offset = rows % 2}));
  }
}

TEST_CASE("the loss of scores that are far from 0") {
  check("cross-entropy", {1, 2, 97}, losses_in(1, uniform(-100'008.0f, -100'000.0f)));
  check("cross-entropy", {1, 2, 97}, losses_in(1, uniform(100'000.0f, 100'008.0f)));
}

TEST_CASE("the loss of a very unlikely answer") {
  check("cross-entropy", {2, 97},
        losses_in(1, planted(-300.0f, {at_end}, ordinary_scores), at_end));
}

TEST_CASE("the loss among masked scores") {
  check("cross-entropy", {2, 97},
        losses_in(1, planted(1.0f, {at_end, anywhere}, all_equal(masked)), at_end));
}

TEST_CASE("losses on a full-size card") {
  check_large("cross-entropy", {37}, losses_in(2003, ordinary_scores));
}

TEST_CASE("the budget of losses") {
  check_budget("cross-entropy", "16 rows", 1024, losses_in(16, ordinary_scores));
}

// Step 12.fast. A size is a number of columns.

static MakeProblem updates_in(size_t rows, const MakeValues<float>& make,
                              Placement placement = {}) {
  return [=](size_t columns, Random& random) {
    const Shared<float> matrix = share(draw_rows(rows, columns, make, random));
    const Shared<float> update = share(draw_rows(rows, columns, make, random));
    const auto sum_at = [&](size_t cell) { return double{(*matrix)[cell]} + (*update)[cell]; };
    std::vector<float> expected;
    for (size_t first = 0; first < matrix->size(); first += columns) {
      double squares = 0;
      for (size_t cell = first; cell < first + columns; ++cell)
        squares += sum_at(cell) * sum_at(cell);
      for (size_t cell = first; cell < first + columns; ++cell)
        expected.push_back(sum_at(cell) / std::sqrt(squares / columns + 1e-6));
    }
    Problem problem;
    problem.size = matrix->size();
    problem.call.input("matrix", matrix, placement);
    problem.call.input("update", update);
    problem.call.value("rows", rows);
    problem.call.value("columns", columns);
    problem.call.output<float>("normalised", problem.size, placement);
    problem.call.scratch(3 * problem.size * sizeof(float) + mebibyte);
    problem.verify = [=](const Outputs& outputs) {
      expect_all_near("normalised", expected, outputs.array<float>("normalised"),
                      [&](size_t cell) { return 1e-4 * std::abs(expected[cell]); });
    };
    return problem;
  };
}

TEST_CASE("an update of one row") {
  check("add and normalise", {0, 1, 2, 31, 33, 257, 1024, 1025, 4095, 4096},
        updates_in(1, ordinary_scores));
}

TEST_CASE("updates of several rows") {
  for (const size_t rows : {0, 2, 9})
    check("add and normalise", {0, 1, 300}, updates_in(rows, ordinary_scores));
  check("add and normalise", {4, 1024}, updates_in(2, ordinary_scores, {.offset = 1}));
  check_large("add and normalise", {67}, updates_in(1201, ordinary_scores));
}

TEST_CASE("updates of tiny rows") {
  check("add and normalise", {1, 33}, updates_in(1, all_equal(0.0f)));
  check("add and normalise", {1, 33}, updates_in(1, uniform(0.0f, 1e-3f)));
}

TEST_CASE("the budget of updates") {
  check_budget("add and normalise", "6 rows", 4096, updates_in(6, ordinary_scores));
}

// Step 12.own. A size is a number of keys.

// `extra` is added to each key's score, through the first column.
static MakeProblem decoding(const MakeValues<float>& extra = all_equal(0.0f),
                            Placement placement = {}) {
  return [=](size_t count, Random& random) {
    Heads head =
        random_heads({1, 1, static_cast<unsigned>(count), decode_head_size, false}, random);
    const std::vector<float> extras = extra(count, random);
    head.queries[0] = std::sqrt(decode_head_size);
    for (size_t key = 0; key < count; ++key) head.keys[key * decode_head_size] = extras[key];

    Problem problem;
    problem.size = count;
    problem.call.input("query", share(head.queries), placement);
    problem.call.input("keys", share(head.keys), placement);
    problem.call.input("values", share(head.values), placement);
    problem.call.value("count", count);
    problem.call.output<float>("outputs", decode_head_size, placement);
    problem.call.scratch(64 * count + 4 * mebibyte);
    problem.verify = [head = std::move(head)](const Outputs& outputs) {
      expect_attention<float>(head, outputs);
    };
    return problem;
  };
}

TEST_CASE("decoding with few keys") {
  check("decode", {0, 1, 2, 3, 31, 33, 127, 128, 129, 257, 513}, decoding());
}

TEST_CASE("decoding with a growing maximum") { check("decode", {2, 700}, decoding(rising_scores)); }

TEST_CASE("decoding with large scores") {
  check("decode", {1, 2, 300}, decoding(uniform(-204.0f, -200.0f)));
  check("decode", {2, 300}, decoding(planted(200.0f, {at_end}, ordinary_scores)));
  check("decode", {2, 300}, decoding(planted(200.0f, {at(0)}, ordinary_scores)));
}

TEST_CASE("decoding from arrays that are aligned only to their element") {
  check("decode", {1, 70}, decoding(ordinary_scores, {.offset = 1}));
}

TEST_CASE("decoding in many blocks") {
  check_in_any_block_order("decode", {400}, decoding(ordinary_scores));
  check_on_same_scratch("decode", {600, 200, 0}, decoding(ordinary_scores));
  check_large("decode", {20'011}, decoding(rising_scores));
  check_on_gpu("decode", {300'007}, decoding(planted(20.0f, {at_end, anywhere}, ordinary_scores)));
}

TEST_CASE("the budget of decoding") {
  estimate_on("decode", [](size_t size, Random& random) {
    Problem problem = decoding()(size / decode_head_size, random);
    problem.size = size;  // the cells of the keys
    return problem;
  });
  check_named_budget("decode", "a full-size card", Card::full, 4096, decoding());
}
