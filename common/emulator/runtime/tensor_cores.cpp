// PTX leaves the order and the rounding of a product's sums open. Here they are made in double.
#include <algorithm>
#include <array>
#include <cmath>

#include "emulator/runtime/elements.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {
namespace {

// One row of a factor, from the four lanes that hold it. Their pieces begin at byte `first`.
std::array<double, 32> factor_row(const GatheredFactors& factors, unsigned first, Element element,
                                  unsigned rows, unsigned columns, unsigned row) {
  std::array<double, 32> values{};
  const unsigned run = run_of(element);
  for (unsigned column = 0; column < columns; ++column) {
    const unsigned lane = row % 8 * 4 + column / run % 4;
    const unsigned tile = column / (4 * run) * (rows / 8) + row / 8;
    const unsigned byte = first + (tile * run + column % run) * size_of(element);
    values[column] = read_element(element, &factors[byte / 8][lane], byte % 8 / size_of(element));
  }
  return values;
}

// In products of halves that take as long.
void count_product(Thread& thread, const MatrixProduct& product) {
  const unsigned bytes = product.a == Element::f64 ? 32 : size_of(product.a);
  thread.log.add(Event::rank_of(thread.calls.depth(), thread.site, EventKind::matrix_product),
                 product.m * product.n * product.k * bytes / 2);
}

// Both factors as doubles. The 32 lanes of a warp come with the same bits one after another, so
// only the first converts them.
struct Factors {
  MatrixProduct product{};
  GatheredFactors bits{};
  std::array<std::array<double, 32>, 32> rows_of_a{};
  std::array<std::array<double, 32>, 32> columns_of_b{};

  void convert(const MatrixProduct& wanted, const GatheredFactors& gathered) {
    const unsigned b_first = wanted.bytes_per_lane(wanted.m * wanted.k, wanted.a);
    const unsigned words = (b_first + wanted.bytes_per_lane(wanted.n * wanted.k, wanted.b) + 7) / 8;
    if (wanted == product && std::memcmp(bits, gathered, words * sizeof bits[0]) == 0) return;
    product = wanted;
    std::memcpy(bits, gathered, words * sizeof bits[0]);
    for (unsigned row = 0; row < product.m; ++row) {
      rows_of_a[row] = factor_row(bits, 0, product.a, product.m, product.k, row);
    }
    for (unsigned column = 0; column < product.n; ++column) {
      columns_of_b[column] = factor_row(bits, b_first, product.b, product.n, product.k, column);
    }
  }
};

}  // namespace

void multiply_for_lane(const MatrixProduct& product, unsigned lane, const GatheredFactors& factors,
                       const void* c, void* d) noexcept {
  const auto [m, n, k, d_element, a_element, b_element, c_element, saturates] = product;
  if (running != nullptr && current_launch->settings.count) count_product(*running, product);
  thread_local Factors latest;
  latest.convert(product, factors);
  for (unsigned index = 0; index < m * n / 32; ++index) {
    const Cell cell = cell_of(m, 2, lane, index);
    const auto& a = latest.rows_of_a[cell.row];
    const auto& b = latest.columns_of_b[cell.column];
    double sum = read_element(c_element, c, index);
    for (unsigned term = 0; term < k; ++term) {
      sum = d_element == Element::f64 ? std::fma(a[term], b[term], sum) : sum + a[term] * b[term];
    }
    write_element(d_element, d, index,
                  saturates ? std::clamp<double>(sum, INT32_MIN, INT32_MAX) : sum);
  }
}

void copy_lanes(const uint64_t* gathered, uint64_t* by_lane) noexcept {
  std::copy_n(gathered, 32, by_lane);
}

void add_multiple(double* sums, double factor, const double* values, size_t count) {
  for (size_t index = 0; index < count; ++index) sums[index] += factor * values[index];
}

}  // namespace emu
