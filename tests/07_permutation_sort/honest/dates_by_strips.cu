// Two passes in the manner of step 3, which pack each date as they load it.
#include "exercises.hpp"
#include "radix_digits.cuh"
#include "support/block_scan.cuh"

constexpr unsigned strip_size = 1024;

struct Dates {
  const int* years;
  const int* months;
  const int* days;
};

__device__ Entry load_entry(Dates dates, size_t row) {
  const int key = (dates.years[row] - first_year) * 512 + dates.months[row] * 32 + dates.days[row];
  return {static_cast<unsigned>(key), static_cast<unsigned>(row)};
}

template <typename Source>
__global__ void count_strip(Source source, unsigned rows, unsigned pass, unsigned* table) {
  __shared__ unsigned counts[digit_values];
  counts[threadIdx.x] = 0;
  __syncthreads();
  const unsigned stop = min(rows, (blockIdx.x + 1) * strip_size);
  for (unsigned row = blockIdx.x * strip_size + threadIdx.x; row < stop; row += blockDim.x) {
    atomicAdd(&counts[digit_of(load_entry(source, row).key, pass)], 1U);
  }
  __syncthreads();
  table[blockIdx.x * digit_values + threadIdx.x] = counts[threadIdx.x];
}

__global__ void scan_table(unsigned* table, unsigned strips) {
  unsigned total = 0;
  for (unsigned strip = 0; strip < strips; ++strip)
    total += table[strip * digit_values + threadIdx.x];
  unsigned place = block_exclusive_scan(total).before;
  for (unsigned strip = 0; strip < strips; ++strip) {
    const unsigned count = table[strip * digit_values + threadIdx.x];
    table[strip * digit_values + threadIdx.x] = place;
    place += count;
  }
}

template <typename Source, typename Destination>
__global__ void deal_strip(Source source, unsigned rows, unsigned pass, const unsigned* table,
                           Destination* destination) {
  __shared__ unsigned places[digit_values];
  for (unsigned digit = threadIdx.x; digit < digit_values; digit += warp_size) {
    places[digit] = table[blockIdx.x * digit_values + digit];
  }
  const unsigned stop = min(rows, (blockIdx.x + 1) * strip_size);
  for (unsigned first = blockIdx.x * strip_size; first < stop; first += warp_size) {
    const bool inside = first + threadIdx.x < stop;
    const Entry entry = inside ? load_entry(source, first + threadIdx.x) : Entry{~0U, 0};
    const unsigned digit = digit_of(entry.key, pass);
    const unsigned equal = __match_any_sync(all_lanes, digit);
    const unsigned rank = __popc(equal & ((1U << threadIdx.x) - 1));
    __syncwarp();
    if (inside) store_entry(&destination[places[digit] + rank], entry);
    __syncwarp();
    if (rank == 0) places[digit] += __popc(equal);
  }
}

template <typename Source, typename Destination>
void one_pass(Source source, size_t rows, unsigned pass, Destination* destination,
              Scratch scratch) {
  const unsigned strips = ceil_div(rows, strip_size);
  unsigned* table = scratch.take<unsigned>(size_t{strips} * digit_values);
  count_strip<<<strips, digit_values>>>(source, rows, pass, table);
  scan_table<<<1, digit_values>>>(table, strips);
  deal_strip<<<strips, warp_size>>>(source, rows, pass, table, destination);
}

void order_dates(const int* years, const int* months, const int* days, size_t rows, unsigned* order,
                 Scratch scratch) {
  if (rows == 0) return;
  Entry* entries = scratch.take<Entry>(rows);
  one_pass(Dates{years, months, days}, rows, 0, entries, scratch);
  one_pass(static_cast<const Entry*>(entries), rows, 1, order, scratch);
}
