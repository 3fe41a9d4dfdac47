#include "harness/judge/checks.hpp"

#include "harness/judge/judge.hpp"

namespace course {

Sizes boundary_sizes(size_t largest) {
  Sizes sizes = {0, 1, 2, 3, 5, 7, 13, 97, 331, 769, 1543, 3079};
  for (size_t power = 32; power <= largest; power *= 2) {
    sizes.insert(sizes.end(), {power - 1, power, power + 1});
  }
  std::erase_if(sizes, [&](size_t size) { return size > largest + 1; });
  std::ranges::sort(sizes);
  return sizes;
}

Sizes few_sizes() { return {0, 1, 2, 3, 7, 33, 257, 1031}; }

void check(const std::string& job, const Sizes& sizes, const MakeProblem& make) {
  judge().try_sizes(job, sizes, make, true);
}

void check(const std::string& job, const Problem& problem) {
  // A call that must be refused claims a size that it does not have.
  const size_t size = problem.beyond_limit ? 0 : problem.size;
  judge().try_sizes(job, {size}, [&](size_t, Random&) { return problem; }, false);
}

void check_large(const std::string& job, const Sizes& sizes, const MakeProblem& make) {
  if (judge().trial().on_gpu) return check_on_gpu(job, sizes, make);
  judge().try_large(job, sizes, make);
}

void check_on_gpu(const std::string& job, const Sizes& sizes, const MakeProblem& make) {
  if (judge().trial().on_gpu && !judge().trial().under_sanitizer) {
    judge().try_sizes(job, sizes, make, false);
  } else {
    judge().skip(job, "needs a GPU");
  }
}

void check_in_any_block_order(const std::string& job, const Sizes& sizes, const MakeProblem& make) {
  for (const emu::BlockOrder order : {emu::BlockOrder::reverse, emu::BlockOrder::shuffled}) {
    check(job, sizes, [&](size_t size, Random& random) {
      Problem problem = make(size, random);
      problem.call.emulator.order = order;
      if (!judge().trial().on_gpu) {
        problem.note += fmt::format("{}blocks start in {} order", problem.note.empty() ? "" : "; ",
                                    order == emu::BlockOrder::reverse ? "reverse" : "shuffled");
      }
      return problem;
    });
  }
}

void check_on_same_scratch(const std::string& job, const Sizes& sizes, const MakeProblem& make) {
  judge().try_in_sequence(job, sizes, make);
}

void check_refusal(const std::string& job, Problem problem, const std::string& parameter,
                   size_t limit) {
  const auto argument = std::ranges::find(problem.call.arguments, parameter, &Argument::name);
  REQUIRE(argument != problem.call.arguments.end());
  Call claim;
  claim.value(parameter, limit + 1);
  *argument = claim.arguments.front();
  problem.beyond_limit = true;
  check(job, problem);
}

void check_budget(const std::string& job, const std::string& name, size_t size,
                  const MakeProblem& make) {
  judge().try_budget(job, name, size, make);
}

void estimate_on(const std::string& job, const MakeProblem& make) {
  constexpr size_t usual_size = 1 << 12;
  if (judge().trial().projects) judge().project_job(job, usual_size, make);
}

void check_named_budget(const std::string& job, const std::string& name, Card card, size_t size,
                        const MakeProblem& make) {
  judge().try_named_budget(job, name, card, size, make);
}

}  // namespace course
