// CUB's histogram, scan and selection.
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include "steps.hpp"
#include "support/limit.hpp"
#include "support/with_storage.hpp"

// Older versions of CUB count elements with an int.
int length_for_cub(size_t count) {
  refuse_above(INT32_MAX, count, "elements");
  return static_cast<int>(count);
}

void histogram_cub(const uint8_t* samples, size_t count, size_t bins, unsigned* counts,
                   Scratch scratch) {
  const int upper = static_cast<int>(bins);  // bins + 1 edges, from 0 to `upper`
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceHistogram::HistogramEven(storage, bytes, samples, counts, upper + 1, 0, upper,
                                        length_for_cub(count));
  });
}

void scan_cub(const unsigned* values, size_t count, unsigned* sums, Scratch scratch) {
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceScan::ExclusiveSum(storage, bytes, values, sums, length_for_cub(count));
  });
}

struct Above {
  float threshold;
  __device__ bool operator()(float value) const { return value > threshold; }
};

void keep_above_cub(const float* values, size_t count, float threshold, float* kept_values,
                    unsigned* kept, Scratch scratch) {
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceSelect::If(storage, bytes, values, kept_values, kept, length_for_cub(count),
                          Above{threshold});
  });
}
