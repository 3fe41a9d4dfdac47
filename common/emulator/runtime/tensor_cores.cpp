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

}  // namespace

void multiply_for_lane(const MatrixProduct& product, unsigned lane, const GatheredFactors& factors,
                       const void* c, void* d) noexcept {
  const auto [m, n, k, d_element, a_element, b_element, c_element, saturates] = product;
  if (running != nullptr && current_launch->settings.count) count_product(*running, product);
  const unsigned b_first = product.bytes_per_lane(m * k, a_element);
  for (unsigned index = 0; index < m * n / 32; ++index) {
    const Cell cell = cell_of(m, 2, lane, index);
    const auto a = factor_row(factors, 0, a_element, m, k, cell.row);
    const auto b = factor_row(factors, b_first, b_element, n, k, cell.column);
    double sum = read_element(c_element, c, index);
    for (unsigned term = 0; term < k; ++term) {
      sum = d_element == Element::f64 ? std::fma(a[term], b[term], sum) : sum + a[term] * b[term];
    }
    write_element(d_element, d, index,
                  saturates ? std::clamp<double>(sum, INT32_MIN, INT32_MAX) : sum);
  }
}

void add_multiple(double* sums, double factor, const double* values, size_t count) {
  for (size_t index = 0; index < count; ++index) sums[index] += factor * values[index];
}

}  // namespace emu
