// The arrays that the chapters' cases are made of, for any size.
#pragma once

#include <functional>

#include "harness/random.hpp"

namespace course {

template <typename T>
using MakeValues = std::function<std::vector<T>(size_t count, Random& random)>;

// Both ends included.
template <typename T>
MakeValues<T> uniform(T low, T high) {
  return [=](size_t count, Random& random) { return random.values(count, low, high); };
}

template <typename T>
MakeValues<T> all_equal(T value) {
  return [=](size_t count, Random&) { return std::vector<T>(count, value); };
}

template <typename T>
MakeValues<T> drawn_from(const std::vector<T>& palette) {
  return [=](size_t count, Random& random) {
    std::vector<T> values(count);
    for (T& value : values) value = palette[random.below(palette.size())];
    return values;
  };
}

// Picks an index into `count` values. One that is out of range stands for none.
using Place = std::function<size_t(size_t count, Random& random)>;

inline Place at(size_t index) {
  return [=](size_t, Random&) { return index; };
}
inline Place from_end(size_t distance) {
  return [=](size_t count, Random&) { return count - distance; };
}
inline size_t at_end(size_t count, Random&) { return count - 1; }
inline size_t anywhere(size_t count, Random& random) { return random.below(count); }
inline size_t after_first(size_t count, Random& random) { return 1 + random.below(count - 1); }
inline size_t in_first_half(size_t count, Random& random) { return random.below(count / 2); }

// `value` in each of the places, and the `others` elsewhere.
template <typename T>
MakeValues<T> planted(T value, const std::vector<Place>& places, const MakeValues<T>& others) {
  return [=](size_t count, Random& random) {
    std::vector<size_t> indices;
    indices.reserve(places.size());
    for (const Place& place : places) indices.push_back(place(count, random));
    std::vector<T> values = others(count, random);
    for (const size_t index : indices) {
      if (index < count) values[index] = value;
    }
    return values;
  };
}

}  // namespace course
