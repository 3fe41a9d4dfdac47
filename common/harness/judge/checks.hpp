// What a chapter's doctest cases call. One run of the cases judges one step, and each function
// here does nothing if that step does not do the job named.
#pragma once

#include <doctest/doctest.h>

#include "harness/problem.hpp"
#include "harness/random.hpp"

namespace course {

using Sizes = std::vector<size_t>;

// TEST_CASE("name" * edge_cases) puts a case into the group "edges" for grading. Inputs of at most
// one element, misaligned pointers, refusals and calls on used scratch belong to it anyway.
inline const doctest::test_suite edge_cases("edges");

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

// A multiple of the elements that one round of a full grid takes on a full-size card, for blocks
// and tiles that are powers of two. So the last element falls to the last block.
constexpr size_t whole_rounds = size_t{emu::full_card_multiprocessors} * 2048 * 32;

// For millions of elements: in the emulator's fast mode on a full-size card, and on a GPU.
void check_large(const std::string& job, const Sizes& sizes, const MakeProblem& make);

// For sizes that would keep even the fast mode too long. It lists them as skipped.
void check_on_gpu(const std::string& job, const Sizes& sizes, const MakeProblem& make);

// On the emulator, with blocks started in reverse and in shuffled order.
void check_in_any_block_order(const std::string& job, const Sizes& sizes, const MakeProblem& make);

// One call after another, each on the scratch memory as the one before left it. The first should
// need the most of it.
void check_on_same_scratch(const std::string& job, const Sizes& sizes, const MakeProblem& make);

// One of the five above that take sizes, for posing the same values to several jobs.
using Check = void (*)(const std::string& job, const Sizes& sizes, const MakeProblem& make);

// The problem's call, with the size_t `parameter` one above `limit`. The step must refuse it before
// it touches an array.
void check_refusal(const std::string& job, Problem problem, const std::string& parameter,
                   size_t limit);

// Counts the cost on the emulator, and holds it against the step's budget. A rule can single this
// case out by `name`.
void check_budget(const std::string& job, const std::string& name, size_t size,
                  const MakeProblem& make);

// Says which problems a job's time is estimated on. Without it, or if it comes later, they are
// those of the job's first budget case. `make` gets sizes from 2^12 on, and its problems must grow
// with them.
void estimate_on(const std::string& job, const MakeProblem& make);

enum class Card : uint8_t {
  small,
  full,
  full_and_fast  // only launches, blocks, warps and threads are counted
};

// A budget case for only those rules that name it. It is left out of the counts that a pass shows.
void check_named_budget(const std::string& job, const std::string& name, Card card, size_t size,
                        const MakeProblem& make);

}  // namespace course
