// Orders rows by date, in two passes instead of twelve.
// A date fits into 16 bits, with the year in the highest ones, so one sort serves all three keys.
// The two upper digits of that key are the same in every row, and their passes would move nothing.
#include "exercises.hpp"
#include "find_order.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned day_bits = 5;
constexpr unsigned month_bits = 4;
constexpr unsigned year_bits = 2 * digit_bits - month_bits - day_bits;
static_assert(last_year - first_year < (1 << year_bits));

__global__ void pack_dates(const int* years, const int* months, const int* days, size_t rows,
                           int* dates) {
  const size_t row = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (row >= rows) return;
  const int year_and_month = ((years[row] - first_year) << month_bits) + months[row];
  dates[row] = (year_and_month << day_bits) + days[row];
}

void order_dates(const int* years, const int* months, const int* days, size_t rows, unsigned* order,
                 Scratch scratch) {
  if (rows == 0) return;
  int* dates = scratch.take<int>(rows);
  pack_dates<<<ceil_div(rows, block_size), block_size>>>(years, months, days, rows, dates);

  const unsigned tiles = ceil_div(rows, tile_size);
  const DigitChain date_chain(dates, rows, tiles, scratch);
  Entry* by_low_digit = scratch.take<Entry>(rows);
  sweep<0><<<tiles, sort_block_size>>>(dates, rows, date_chain, by_low_digit);
  sweep<1><<<tiles, sort_block_size>>>(by_low_digit, rows, date_chain, order);
}
