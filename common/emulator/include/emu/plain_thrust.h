// A device system for Thrust that is quick to compile and to run. CUB's kernels are neither, so it
// serves where only the verdict matters, and where CCCL is too old. Thrust builds most algorithms
// from the few that are here, and prefers these to those for OpenMP, since they match more exactly.
#pragma once

#include <thrust/detail/seq.h>

#include <algorithm>
#include <concepts>
#include <string_view>
#include <tuple>

#include "operator_checks.h"
#include "plain_kernels.h"
#include "stable_order.h"

THRUST_NAMESPACE_BEGIN
// It turns references to the device into plain ones. Its header cannot be included this early.
namespace detail {
template <typename Function, typename Result>
struct wrapped_function;
}

namespace system::omp::detail {

template <class Policy>
concept OnDevice = std::derived_from<Policy, execution_policy<Policy>>;

template <class Iterator>
using ValueOf = std::remove_cv_t<typename std::iterator_traits<Iterator>::value_type>;

// Memory.
template <OnDevice Policy>
void* malloc(Policy&, size_t bytes) {
  return emu::on_device() ? ::malloc(bytes) : emu::allocate_or_throw(bytes);
}

template <class T>
T* address_in(T* raw) {
  return raw;
}
template <class Pointer>
auto address_in(const Pointer& pointer) -> decltype(pointer.get()) {
  return pointer.get();
}

template <OnDevice Policy, class Pointer>
void free(Policy&, Pointer memory) {
  emu::on_device() ? ::free(address_in(memory)) : void(cudaFree(address_in(memory)));
}

template <OnDevice Policy, class Pointer>
ValueOf<Pointer> get_value(Policy&, Pointer element) {
  return emu::on_device() ? *address_in(element) : emu::download(address_in(element));
}

template <OnDevice Policy, class To, class From>
void assign_value(Policy&, To to, From from) {
  emu::on_one_thread([=] { *address_in(to) = *address_in(from); });
}

template <OnDevice Policy, class A, class B>
void iter_swap(Policy&, A a, B b) {
  emu::on_one_thread([=] { std::swap(*address_in(a), *address_in(b)); });
}

// A call with iterators of both sides. Only copies know what to do then.
template <bool to_device>
struct Crossing : cpp::detail::execution_policy<Crossing<to_device>> {};

template <class Policy>
concept OnHost =
    std::derived_from<Policy, cpp::detail::execution_policy<Policy>> && !OnDevice<Policy>;

template <OnHost From, OnDevice To>
Crossing<true> select_system(From&, To&) {
  return {};
}
template <OnDevice From, OnHost To>
Crossing<false> select_system(From&, To&) {
  return {};
}

template <bool to_device, class To, class From>
void assign_value(Crossing<to_device>&, To to, From from) {
  if (emu::on_device()) {
    *address_in(to) = *address_in(from);
    return;
  }
  // Thrust names the target's side first here.
  if constexpr (to_device) {
    *address_in(to) = emu::download(address_in(from));
  } else {
    const ValueOf<To> value = *address_in(from);
    emu::throw_on_error(cudaMemcpy(address_in(to), &value, sizeof value, cudaMemcpyHostToDevice));
  }
}

template <bool to_device, class Input, class Size, class Output>
Output copy_n(Crossing<to_device>&, Input input, Size count, Output output) {
  using T = ValueOf<Input>;
  const emu::DeviceArray<T> staged(count);
  const std::unique_ptr<T, decltype(&::free)> on_host(static_cast<T*>(::malloc(count * sizeof(T))),
                                                      ::free);
  if constexpr (to_device) {
    for (Size index = 0; index < count; ++index, ++input) new (on_host.get() + index) T(*input);
    emu::throw_on_error(
        cudaMemcpy(staged.first, on_host.get(), count * sizeof(T), cudaMemcpyHostToDevice));
    emu::for_each_index(
        count, [output, from = staged.first](size_t index) { *(output + index) = from[index]; });
    return output + count;
  } else {
    emu::for_each_index(
        count, [input, to = staged.first](size_t index) { new (to + index) T(*(input + index)); });
    emu::throw_on_error(
        cudaMemcpy(on_host.get(), staged.first, count * sizeof(T), cudaMemcpyDeviceToHost));
    return std::copy_n(on_host.get(), count, output);
  }
}

template <bool to_device, class Input, class Output>
Output copy(Crossing<to_device>& sides, Input first, Input last, Output output) {
  return detail::copy_n(sides, first, std::distance(first, last), output);
}

// The algorithms that are worth several threads.
template <OnDevice Policy, class Iterator, class Size, class Function>
Iterator for_each_n(Policy&, Iterator first, Size count, Function function) {
  emu::for_each_index(count > 0 ? count : 0, [first, function](size_t index) {
    thrust::detail::wrapped_function<Function, void>{function}(*(first + index));
  });
  return first + count;
}

template <OnDevice Policy, class Iterator, class Function>
Iterator for_each(Policy& policy, Iterator first, Iterator last, Function function) {
  return detail::for_each_n(policy, first, last - first, function);
}

template <OnDevice Policy, class Iterator, class T, class Operator>
T reduce(Policy&, Iterator first, Iterator last, T initial, Operator combine) {
  const size_t count = last - first;
  const auto fold = [combine](T total, auto from, auto to) {
    const thrust::detail::wrapped_function<Operator, T> wrapped{combine};
    for (; from != to; ++from) total = wrapped(total, *from);
    return total;
  };
  if (count == 0 || emu::on_device()) return fold(initial, first, last);
  emu::check_range_call<emu::Law::associative>(combine, first, count);
  const size_t parts = count < 64 ? count : 64;
  const emu::DeviceArray<T> totals(parts);
  T* const total = totals.first;
  emu::for_each_index(parts, [=](size_t part) {
    const Iterator own = first + part * count / parts;
    const ValueOf<Iterator> value = *own;
    new (total + part) T(fold(value, own + 1, first + (part + 1) * count / parts));
  });
  return emu::on_one_thread([=] { return fold(initial, total, total + parts); });
}

// For the others, one thread of the device runs Thrust's sequential version. `check` sees the
// arguments, by their positions.
#define EMU_ON_ONE_THREAD(name, check)                                            \
  template <OnDevice Policy, class... Arguments>                                  \
    requires requires(thrust::detail::seq_t sequential, Arguments... arguments) { \
      name(sequential, arguments...);                                             \
    }                                                                             \
  auto name(Policy&, Arguments... arguments) {                                    \
    check(arguments...);                                                          \
    return emu::on_one_thread([=] {                                               \
      thrust::detail::seq_t sequential;                                           \
      return name(sequential, arguments...);                                      \
    });                                                                           \
  }

void check_nothing(const auto&... /*arguments*/) {}

// The operator comes last. The values are argument number `values`, and as many as the first two
// span.
template <emu::Law law, size_t values = 0, class Iterator, class... Rest>
void check_last(Iterator first, Iterator last, Rest... rest) {
  const std::tuple arguments(first, last, rest...);
  if (emu::on_device()) return;
  emu::check_range_call<law>(std::get<sizeof...(Rest) + 1>(arguments), std::get<values>(arguments),
                             last - first);
}

// By its name, since it is not declared yet, and not the same type in all versions of Thrust.
template <class Comparison>
constexpr bool is_named(std::string_view name) {
  return std::string_view(__PRETTY_FUNCTION__).find(name) != std::string_view::npos;
}

// On a GPU these get a radix sort, for which a NaN is no fault.
template <class Iterator, class Comparison>
concept SortsByRadix = std::is_arithmetic_v<ValueOf<Iterator>> && sizeof(ValueOf<Iterator>) <= 8 &&
                       (is_named<Comparison>("::less<") || is_named<Comparison>("::greater<"));

template <class Iterator>
void put_in_order(Iterator first, const uint64_t* order, size_t count) {
  using T = ValueOf<Iterator>;
  const emu::DeviceArray<T> sorted(count);
  T* const to = sorted.first;
  emu::for_each_index(count, [=](size_t index) { new (to + index) T(*(first + order[index])); });
  emu::for_each_index(count, [=](size_t index) { *(first + index) = to[index]; });
}

template <class Comparison, class Keys, class... Values>
void radix_sort(Keys first, size_t count, Values... values) {
  if (emu::on_device()) emu::refuse("a sort with thrust::device inside a kernel");
  const emu::DeviceArray<uint64_t> order(count);
  constexpr uint64_t flip = is_named<Comparison>("::greater<") ? UINT64_MAX : 0;
  emu::for_each_index(count, [first, to = order.first](size_t index) {
    to[index] = emu::radix_key<ValueOf<Keys>>(*(first + index)) ^ flip;
  });
  emu::replace_with_stable_order(order.first, count);
  detail::put_in_order(first, order.first, count);
  (detail::put_in_order(values, order.first, count), ...);
}

template <OnDevice Policy, class Keys, class Comparison>
  requires SortsByRadix<Keys, Comparison>
void stable_sort(Policy&, Keys first, Keys last, Comparison) {
  detail::radix_sort<Comparison>(first, last - first);
}

template <OnDevice Policy, class Keys, class Values, class Comparison>
  requires SortsByRadix<Keys, Comparison>
void stable_sort_by_key(Policy&, Keys first, Keys last, Values values, Comparison) {
  detail::radix_sort<Comparison>(first, last - first, values);
}

EMU_ON_ONE_THREAD(inclusive_scan, check_last<emu::Law::associative>)
EMU_ON_ONE_THREAD(exclusive_scan, check_last<emu::Law::associative>)
EMU_ON_ONE_THREAD(inclusive_scan_by_key, (check_last<emu::Law::associative, 2>))
EMU_ON_ONE_THREAD(exclusive_scan_by_key, (check_last<emu::Law::associative, 2>))
EMU_ON_ONE_THREAD(reduce_by_key, (check_last<emu::Law::associative, 2>))
EMU_ON_ONE_THREAD(copy_if, check_nothing)
EMU_ON_ONE_THREAD(unique, check_nothing)
EMU_ON_ONE_THREAD(unique_copy, check_nothing)
EMU_ON_ONE_THREAD(unique_by_key, check_nothing)
EMU_ON_ONE_THREAD(unique_by_key_copy, check_nothing)
EMU_ON_ONE_THREAD(stable_sort, check_last<emu::Law::strict_order>)
EMU_ON_ONE_THREAD(stable_sort_by_key, check_last<emu::Law::strict_order>)
EMU_ON_ONE_THREAD(merge, check_last<emu::Law::strict_order>)
EMU_ON_ONE_THREAD(merge_by_key, check_last<emu::Law::strict_order>)
EMU_ON_ONE_THREAD(set_difference, check_last<emu::Law::strict_order>)
EMU_ON_ONE_THREAD(set_intersection, check_last<emu::Law::strict_order>)
EMU_ON_ONE_THREAD(set_symmetric_difference, check_last<emu::Law::strict_order>)
EMU_ON_ONE_THREAD(set_union, check_last<emu::Law::strict_order>)

}  // namespace system::omp::detail
THRUST_NAMESPACE_END
