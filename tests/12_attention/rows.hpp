// The rows and the calls that several of this chapter's files of cases use.
#pragma once

#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"
#include "problems.hpp"

constexpr float masked = -INFINITY;

inline const course::MakeValues<float> ordinary_scores = course::uniform(-5.0f, 3.0f);

// Each thread, chunk and tile has another maximum and another mean.
inline std::vector<float> rising_scores(size_t count, course::Random& random) {
  std::vector<float> scores = random.values(count, -1.0f, 0.0f);
  for (size_t index = 0; index < count; ++index) scores[index] += 6.0f * index / count;
  return scores;
}

inline std::vector<float> draw_rows(size_t rows, size_t columns,
                                    const course::MakeValues<float>& make, course::Random& random) {
  std::vector<float> cells;
  for (size_t row = 0; row < rows; ++row) {
    const std::vector<float> drawn = make(columns, random);
    cells.insert(cells.end(), drawn.begin(), drawn.end());
  }
  return cells;
}

// The same problems, outside the default stream.
inline course::MakeProblem elsewhere(const course::MakeProblem& make) {
  return [=](size_t size, course::Random& random) { return in_another_stream(make(size, random)); };
}
