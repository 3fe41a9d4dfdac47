// A parallel reduction or scan needs an associative operator, and a sort a strict order. The
// rewriter plants these checks where CUB and Thrust are entered, and they try the call's own
// values.
#pragma once

#include <cmath>
#include <cstring>
#include <functional>
#include <iterator>
#include <new>

#include "launch.h"

namespace emu {

struct Flaw {
  const char* what;
  const char* cure;
};

inline constexpr Flaw not_associative = {
    "the operator of this call is not associative: op(op(a, b), c) differs from op(a, op(b, c))",
    "A GPU also combines partial results with each other. Transform the elements first, and let "
    "the "
    "operator only combine."};
inline constexpr Flaw not_strict = {
    "the comparison of this call is no strict order: it puts a value before itself, or each of two "
    "before the other",
    "Compare with < or >, not with <= or >=, and look at a second key only if the first are "
    "equal."};
inline constexpr Flaw not_transitive = {
    "the comparison of this call is no strict order: it puts a before c, but neither a before b "
    "nor "
    "b before c",
    "A NaN does that, and so does a tolerance. Give every value one place in the order."};

// Reports what `find_flaw` returns, unless that does anything but read memory that is set.
void probe_operator(const Flaw* (*find_flaw)(void* closure), void* closure);

// Whether the program itself has called the library's function that the thread is in.
bool is_called_by_user();

template <class Search>
void probe(Search search) {
  probe_operator([](void* closure) { return (*static_cast<Search*>(closure))(); }, &search);
}

// Further apart than rounding could explain, for operands as large as those in `scale`.
template <class Real>
bool are_far_apart(const void* left, const void* right, const void* const (&scale)[3], size_t at) {
  const auto read = [&](const void* value) {
    Real number;
    memcpy(&number, static_cast<const char*>(value) + at, sizeof number);
    return static_cast<double>(number);
  };
  double size = fabs(read(left)) + fabs(read(right));
  for (const void* operand : scale) size += fabs(read(operand));
  return fabs(read(left) - read(right)) > size / 100;
}

// A struct is compared word by word. Integers are like tiny floats, and doubles begin like floats.
template <class T>
bool differ(const T& left, const T& right, const void* const (&operands)[3]) {
  if constexpr (std::is_integral_v<T>) {
    return left != right;
  } else if constexpr (std::is_same_v<T, double> || std::is_same_v<T, float>) {
    return are_far_apart<T>(&left, &right, operands, 0);
  } else {
    for (size_t at = 0; at + 4 <= sizeof(T); at += 4) {
      const bool may_be_double = alignof(T) >= 8;
      if (are_far_apart<float>(&left, &right, operands, at) &&
          (!may_be_double || at % 8 != 0 || are_far_apart<double>(&left, &right, operands, at))) {
        return true;
      }
    }
    return false;
  }
}

// Padding is no part of a value. Only g++ can say where it is.
template <class T>
constexpr bool can_compare =
#if __has_builtin(__builtin_clear_padding)
    std::is_trivially_copyable_v<T> && std::is_copy_constructible_v<T>;
#else
    std::is_arithmetic_v<T> || std::has_unique_object_representations_v<T>;
#endif

template <class T>
void clear_padding([[maybe_unused]] T& value) {
#if __has_builtin(__builtin_clear_padding)
  __builtin_clear_padding(&value);
#endif
}

inline constexpr int sample_count = 12;

// `sample(i)` is one of `count` values. One triple of integers is proof. Floats must fail on most,
// since a single result can be all rounding error.
template <class Operator, class Sample>
const Flaw* flaw_of_operator(Operator& combine, Sample sample, int count) {
  using Value = decltype(sample(0));
  if constexpr (std::is_invocable_v<Operator&, Value&, Value&>) {
    using T = std::decay_t<std::invoke_result_t<Operator&, Value&, Value&>>;
    if constexpr (can_compare<T> && std::is_convertible_v<Value, T> &&
                  std::is_invocable_r_v<T, Operator&, T&, T&>) {
      int failures = 0;
      for (int first = 0; first + 2 < count; ++first) {
        T a = sample(first), b = sample(first + 1), c = sample(first + 2);
        T ab = combine(a, b), bc = combine(b, c);
        T left = combine(ab, c), right = combine(a, bc);
        clear_padding(left);
        clear_padding(right);
        failures += differ(left, right, {&a, &b, &c});
      }
      if (failures > (std::is_integral_v<T> ? 0 : count / 2)) return &not_associative;
    }
  }
  return nullptr;
}

template <class Comparison, class Sample>
const Flaw* flaw_of_comparison(Comparison& precedes, Sample sample, int count) {
  using Value = decltype(sample(0));
  if constexpr (std::is_invocable_v<Comparison&, Value&, Value&>) {
    bool before[sample_count][sample_count] = {};
    for (int a = 0; a < count; ++a) {
      Value left = sample(a);
      for (int b = 0; b < count; ++b) {
        Value right = sample(b);
        before[a][b] = precedes(left, right);
        if (b <= a && before[a][b] && before[b][a]) return &not_strict;
      }
    }
    for (int triple = 0; triple < count * count * count; ++triple) {
      const int a = triple % count, b = triple / count % count, c = triple / count / count;
      if (before[a][c] && !before[a][b] && !before[b][c]) return &not_transitive;
    }
  }
  return nullptr;
}

enum class Law : uint8_t { associative, strict_order };

template <Law law, class Operator, class Sample>
void check_law(Operator function, Sample sample, int count) {
  probe([&] {
    if constexpr (law == Law::associative) {
      return flaw_of_operator(function, sample, count);
    } else {
      return flaw_of_comparison(function, sample, count);
    }
  });
}

// For a call on the whole device. The samples are runs of three, spread over the range.
template <Law law, class Operator, class Iterator, class Count, class Transform = std::identity>
void check_range_call(const Operator& function, Iterator first, Count length,
                      Transform transform = {}) {
#ifndef EMU_FAST
  using Element = std::remove_cv_t<typename std::iterator_traits<Iterator>::value_type>;
  const auto count = static_cast<long long>(length);
  const long long stride = count < sample_count ? 3 : count / (sample_count / 3);
  const auto sample = [&](int index) {
    Element element = first[index / 3 * stride + index % 3];
    return transform(element);
  };
  check_law<law>(function, sample, count < sample_count ? count : sample_count);
#endif
}

// For a block's or a warp's call. Its first threads leave their values here, in the first few
// calls.
template <Law law, class Operator, class Input>
[[gnu::no_sanitize_thread]] void check_group_call(const Operator& function, const Input& input,
                                                  int valid = sample_count) {
  using T = std::remove_cv_t<std::remove_all_extents_t<Input>>;
  if constexpr (std::is_trivially_copyable_v<T>) {
    alignas(T) static char samples[sample_count][sizeof(T)];
    static int taken = 0;
    const int rank = rank_in_block();
    if (taken == 4 * sample_count || rank >= valid || rank >= sample_count || !is_called_by_user())
      return;
    for (size_t byte = 0; byte < sizeof(T); ++byte) {
      samples[taken % sample_count][byte] = reinterpret_cast<const char*>(&input)[byte];
    }
    if (++taken % sample_count != 0) return;
    check_law<law>(
        function, [](int index) { return *reinterpret_cast<T*>(samples[index]); }, sample_count);
  }
}

}  // namespace emu
