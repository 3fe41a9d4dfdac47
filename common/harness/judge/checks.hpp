// What a chapter's doctest cases call. One run of the cases judges one step, and each function
// here does nothing if that step does not do the job named.
#pragma once

#include <doctest/doctest.h>

#include "harness/problem.hpp"
#include "harness/random.hpp"

namespace course {

using Sizes = std::vector<size_t>;

// Must work for any size, since a failure is shrunk to the smallest size that still fails.
using MakeProblem = std::function<Problem(size_t size, Random& random)>;

// 0, 1, 2, 3, some primes, and both sides of each power of two from 32 up to `largest`.
Sizes boundary_sizes(size_t largest);

// A handful of sizes from 0 to about a thousand, for cases that are about the values.
Sizes few_sizes();

// An index this large does not fit an int.
constexpr size_t above_2_to_31 = (size_t{1} << 31) + 1003;

// Every way for an array of 4-byte elements to miss a 16-byte boundary.
constexpr Placement misalignments[] = {{.offset = 1}, {.offset = 2}, {.offset = 3}};

void check(const std::string& job, const Sizes& sizes, const MakeProblem& make);
void check(const std::string& job, const Problem& problem);

// For sizes that would keep the emulator too long. It lists them as skipped.
void check_on_gpu(const std::string& job, const Sizes& sizes, const MakeProblem& make);

// On the emulator, with blocks started in reverse and in shuffled order.
void check_in_any_block_order(const std::string& job, const Sizes& sizes, const MakeProblem& make);

// One call after another, each on the scratch memory as the one before left it. The first should
// need the most of it.
void check_on_same_scratch(const std::string& job, const Sizes& sizes, const MakeProblem& make);

// One of the four above that take sizes, for posing the same values to several jobs.
using Check = void (*)(const std::string& job, const Sizes& sizes, const MakeProblem& make);

// The problem's call, with the size_t `parameter` one above `limit`. The step must refuse it before
// it touches an array.
void check_refusal(const std::string& job, Problem problem, const std::string& parameter,
                   size_t limit);

// Counts the cost on the emulator, and holds it against the step's budget. A rule can single this
// case out by `name`.
void check_budget(const std::string& job, const std::string& name, size_t size,
                  const MakeProblem& make);

}  // namespace course
