// Each family of Thrust's algorithms against the standard library's, and the ways to misuse them.
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/swap.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "../cases/case.cuh"

namespace {

using Numbers = std::vector<int>;
using OnDevice = thrust::device_vector<int>;

// Enough for several tiles of every kernel.
Numbers scrambled(int count = 12001, int range = 1000) {
  Numbers values(count);
  for (int index = 0; index < count; ++index) values[index] = index * 2654435761u % 100003 % range;
  return values;
}

void expect_start(const OnDevice& actual, Numbers::const_iterator first,
                  Numbers::const_iterator last) {
  const thrust::host_vector<int> copy = actual;
  expect(std::mismatch(first, last, copy.begin()).first - first, last - first);
}

void expect_same(const OnDevice& actual, const Numbers& wanted) {
  expect_start(actual, wanted.begin(), wanted.end());
}

struct IsOdd {
  __host__ __device__ bool operator()(int value) const { return value % 2 != 0; }
};

}  // namespace

namespace reductions {
struct Moments {
  int count;
  double mean, squares;
};
struct Single {
  __device__ Moments operator()(int value) const { return {1, 1e6 + value, 0}; }
};
struct Merge {
  __host__ __device__ Moments operator()(Moments a, Moments b) const {
    const int count = a.count + b.count;
    const double gap = b.mean - a.mean;
    return {count, a.mean + gap * b.count / count,
            a.squares + b.squares + gap * gap * a.count * b.count / count};
  }
};
void run() {
  const Numbers host = scrambled();
  const OnDevice values(host.begin(), host.end());
  const int sum = std::accumulate(host.begin(), host.end(), 0);
  expect(thrust::reduce(values.begin(), values.end()), sum);
  expect(thrust::count_if(values.begin(), values.end(), IsOdd()),
         std::count_if(host.begin(), host.end(), IsOdd()));
  expect(thrust::max_element(values.begin(), values.end()) - values.begin(),
         std::max_element(host.begin(), host.end()) - host.begin());
  expect(thrust::find(values.begin(), values.end(), 7) - values.begin(),
         std::find(host.begin(), host.end(), 7) - host.begin());
  const Moments all =
      thrust::transform_reduce(values.begin(), values.end(), Single(), Moments{}, Merge());
  expect(std::round((all.mean - 1e6) * all.count), sum);
}
const Case added("reductions", run);
}  // namespace reductions

namespace scans {
void run() {
  Numbers host = scrambled();
  OnDevice values(host.begin(), host.end());
  thrust::exclusive_scan(values.begin(), values.end(), values.begin(), 5);
  std::exclusive_scan(host.begin(), host.end(), host.begin(), 5);
  expect_same(values, host);
  thrust::adjacent_difference(values.begin(), values.end(), values.begin());
  std::adjacent_difference(host.begin(), host.end(), host.begin());
  expect_same(values, host);
}
const Case added("scans", run);
}  // namespace scans

namespace selections {
void run() {
  Numbers host = scrambled(12001, 4);
  OnDevice values(host.begin(), host.end()), odd(host.size());
  Numbers wanted(host.size());
  const auto end = std::copy_if(host.begin(), host.end(), wanted.begin(), IsOdd());
  expect(thrust::copy_if(values.begin(), values.end(), odd.begin(), IsOdd()) - odd.begin(),
         end - wanted.begin());
  expect_start(odd, wanted.begin(), end);
  thrust::unique(values.begin(), values.end());
  expect_start(values, host.begin(), std::unique(host.begin(), host.end()));
}
const Case added("selections", run);
}  // namespace selections

namespace keyed_sums {
void run() {
  Numbers host = scrambled(12001, 50);
  OnDevice keys(host.begin(), host.end()), distinct(50);
  thrust::device_vector<double> values(host.begin(), host.end()), sums(50);
  thrust::sort_by_key(keys.begin(), keys.end(), values.begin());
  thrust::reduce_by_key(keys.begin(), keys.end(), values.begin(), distinct.begin(), sums.begin());
  for (int key = 0; key < 50; ++key)
    expect(sums[key], key * std::count(host.begin(), host.end(), key));
  std::sort(host.begin(), host.end());
  expect_same(keys, host);
}
const Case added("keyed_sums", run);
}  // namespace keyed_sums

namespace orders {
struct ByLastDigit {
  __host__ __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};
void run() {
  Numbers host = scrambled(6001), wanted(2 * host.size());
  OnDevice values(host.begin(), host.end()), merged(wanted.size());
  thrust::stable_sort(values.begin(), values.end(), ByLastDigit());
  std::stable_sort(host.begin(), host.end(), ByLastDigit());
  expect_same(values, host);
  thrust::merge(values.begin(), values.end(), values.begin(), values.end(), merged.begin(),
                ByLastDigit());
  std::merge(host.begin(), host.end(), host.begin(), host.end(), wanted.begin(), ByLastDigit());
  expect_same(merged, wanted);
  expect(thrust::lower_bound(values.begin(), values.end(), 4, ByLastDigit()) - values.begin(),
         std::lower_bound(host.begin(), host.end(), 4, ByLastDigit()) - host.begin());
}
const Case added("orders", run);
}  // namespace orders

namespace single_elements {
void run() {
  OnDevice values(3, 1);
  values[1] = 5;
  values[2] = values[1];
  values[0] += 2;
  values.push_back(9);
  thrust::swap_ranges(values.begin(), values.begin() + 1, values.begin() + 3);
  expect_same(values, {9, 5, 5, 3});
}
const Case added("single_elements", run);
}  // namespace single_elements

namespace transform_without_a_policy {
void run() {
  int* values = device_array(8, 1);
  thrust::transform(values, values + 8, values, thrust::negate<int>());  // fault: device-pointer
}
const Case added("transform_without_a_policy", run);
}  // namespace transform_without_a_policy

namespace input_on_the_host {
void run() {
  const Numbers host = scrambled(100);
  thrust::reduce(thrust::device, host.data(), host.data() + 100);  // fault: host-pointer
}
const Case added("input_on_the_host", run);
}  // namespace input_on_the_host

namespace racing_functor {
void run() {
  int* total = device_array(1);
  thrust::for_each_n(thrust::device, thrust::counting_iterator<int>(1), 100,
                     [=] __device__(int value) {
                       *total += value;  // fault: global-race
                     });
}
const Case added("racing_functor", run);
}  // namespace racing_functor

namespace scatter_to_one_place {
void run() {
  OnDevice places(100, 3), targets(4);
  const thrust::counting_iterator<int> numbers(0);
  thrust::scatter(numbers, numbers + 100, places.begin(), targets.begin());  // fault: global-race
}
const Case added("scatter_to_one_place", run);
}  // namespace scatter_to_one_place

namespace reduce_with_a_difference {
void run() {
  const Numbers host = scrambled(100);
  const thrust::device_vector<float> values(host.begin(), host.end());
  const thrust::minus<float> minus;
  thrust::reduce(values.begin(), values.end(), 0.0f, minus);  // fault: invalid-operator
}
const Case added("reduce_with_a_difference", run);
}  // namespace reduce_with_a_difference

namespace sort_with_less_or_equal {
void run() {
  const Numbers host = scrambled(10);
  OnDevice values(host.begin(), host.end());
  thrust::sort(values.begin(), values.end(), thrust::less_equal<int>());  // fault: invalid-operator
}
const Case added("sort_with_less_or_equal", run);
}  // namespace sort_with_less_or_equal

namespace operator_with_an_effect {
void run() {
  int* calls = device_array(1);
  const auto counted = [calls] __host__ __device__(int value) {
#ifdef __CUDA_ARCH__
    atomicAdd(calls, 1);
#endif
    return value;
  };
  const thrust::counting_iterator<int> numbers(0);
  expect(thrust::transform_reduce(thrust::device, numbers, numbers + 100, counted, 0,
                                  thrust::plus<int>()),
         4950);
  expect(fetch(calls), 100);
}
const Case added("operator_with_an_effect", run);
}  // namespace operator_with_an_effect
