#include "problems.hpp"

#include "base/parallel.hpp"

using namespace course;

static void add_order_output(Problem& problem, size_t rows, Placement placement) {
  problem.call.value("rows", rows);
  problem.call.output<unsigned>("order", rows, placement);
  problem.size = rows;
}

static void add_scratch(Problem& problem) {
  problem.call.scratch(problem.size * scratch_bytes_per_row + mebibyte);
}

// A stable sort has one right answer, so the whole order is compared.
static void expect_order(const std::vector<unsigned>& expected, const Outputs& outputs) {
  expect_all_equal("order", expected, outputs.array<unsigned>("order"));
}

Columns random_columns(size_t count, size_t rows, Random& random) {
  Columns columns(count);
  for (std::vector<float>& column : columns) column = random.values(rows, -1e6f, 1e6f);
  return columns;
}

template <typename Key>
static Problem order_call(const Shared<Key>& keys, Placement placement) {
  Problem problem;
  problem.call.input("keys", keys, placement);
  add_order_output(problem, keys->size(), placement);
  add_scratch(problem);
  problem.least_bytes = problem.size * (sizeof(Key) + sizeof(unsigned));
  return problem;
}

template <typename Key>
Problem order_of(const SortedKeys<Key>& sorted, Placement placement) {
  Problem problem = order_call(sorted.keys, placement);
  problem.verify = [sorted](const Outputs& outputs) { expect_order(*sorted.order, outputs); };
  return problem;
}

template Problem order_of(const SortedKeys<float>&, Placement);
template Problem order_of(const SortedKeys<int>&, Placement);

// If the pairs of key and row rise strictly, no row comes twice, and this is the one stable order.
Problem large_order_of(std::vector<float> keys) {
  const Shared<float> input = share(std::move(keys));
  Problem problem = order_call(input, {});
  problem.verify = [input](const Outputs& outputs) {
    const std::span<const unsigned> order = outputs.array<unsigned>("order");
    const auto pair_at = [&](size_t place) {
      if (order[place] >= order.size()) throw Mismatch{fmt::format("order[{}] is no row", place)};
      return std::pair((*input)[order[place]], order[place]);
    };
    constexpr size_t parts = 16;
    sys::in_parallel(parts, 0, [&](size_t part) {
      const size_t end = order.size() * (part + 1) / parts;
      for (size_t place = order.size() * part / parts; place < end; ++place) {
        const auto own = pair_at(place);
        if (place > 0 && own <= pair_at(place - 1)) {
          throw Mismatch{
              fmt::format("order[{}] does not belong after order[{}]", place, place - 1)};
        }
      }
    });
  };
  return problem;
}

Problem table_sorted_by(const SortedKeys<float>& sorted, Columns columns, Placement placement) {
  const size_t rows = sorted.keys->size();
  const auto sorted_name = [](size_t column) { return fmt::format("sorted_columns[{}]", column); };
  Problem problem;
  Columns gathered;
  problem.call.input("keys", sorted.keys, placement);
  problem.call.table("columns", columns.size());
  for (size_t column = 0; column < columns.size(); ++column) {
    gathered.push_back(reference_gather(columns[column], *sorted.order));
    problem.call.input(fmt::format("columns[{}]", column), share(std::move(columns[column])),
                       placement);
  }
  problem.call.value("column_count", static_cast<unsigned>(columns.size()));
  add_order_output(problem, rows, placement);
  problem.call.table("sorted_columns", columns.size());
  for (size_t column = 0; column < columns.size(); ++column) {
    problem.call.output<float>(sorted_name(column), rows, placement);
  }
  add_scratch(problem);

  problem.least_bytes = 2 * rows * (columns.size() + 1) * sizeof(float);
  problem.verify = [=, expected = share(std::move(gathered))](const Outputs& outputs) {
    expect_order(*sorted.order, outputs);
    for (size_t column = 0; column < expected->size(); ++column) {
      const std::string name = sorted_name(column);
      expect_all_equal(name, (*expected)[column], outputs.array<float>(name));
    }
  };
  return problem;
}

Problem totals_of(std::vector<float> column, const Shared<unsigned>& order, Placement placement) {
  const Shared<double> expected = share(reference_running_totals(column, *order));
  double magnitude = 0;
  for (const float cell : column) magnitude += std::abs(cell);

  Problem problem;
  problem.size = order->size();
  problem.call.input("column", share(std::move(column)), placement);
  problem.call.input("order", order, placement);
  problem.call.value("rows", problem.size);
  problem.call.output<double>("totals", problem.size, placement);
  add_scratch(problem);
  problem.least_bytes = problem.size * (sizeof(float) + sizeof(unsigned) + sizeof(double));
  problem.verify = [=](const Outputs& outputs) {
    // Total i has been through at most i additions, in the step and again in the reference.
    expect_all_near("totals", *expected, outputs.array<double>("totals"), [=](size_t place) {
      return 2 * sum_tolerance<double>(static_cast<double>(place), magnitude);
    });
  };
  return problem;
}

Problem lexicographic_order_of(KeyColumns key_columns, size_t rows, Placement placement) {
  const Shared<unsigned> expected = share(reference_lexicographic(key_columns, rows));
  Problem problem;
  problem.call.table("key_columns", key_columns.size());
  for (size_t key = 0; key < key_columns.size(); ++key) {
    problem.call.input(fmt::format("key_columns[{}]", key), share(std::move(key_columns[key])),
                       placement);
  }
  problem.call.value("key_count", static_cast<unsigned>(key_columns.size()));
  add_order_output(problem, rows, placement);
  add_scratch(problem);
  problem.least_bytes = rows * (key_columns.size() * sizeof(int) + sizeof(unsigned));
  problem.verify = [expected](const Outputs& outputs) { expect_order(*expected, outputs); };
  return problem;
}
