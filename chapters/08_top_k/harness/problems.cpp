#include "problems.hpp"

#include "reference.hpp"

using namespace course;

static void add_scratch(Problem& problem) { problem.call.scratch(32 * problem.size + mebibyte); }

static Problem top_k_call(const Shared<float>& values, size_t k, Placement placement) {
  const size_t count = values->size();
  const size_t room = std::min(k, count);
  Problem problem;
  problem.call.input("values", values, placement);
  problem.call.value("count", count);
  problem.call.value("k", k);
  problem.call.output<unsigned>("indices", room, placement);
  problem.call.output<float>("top_values", room, placement);
  problem.size = count;
  problem.least_bytes = count * sizeof(float) + room * (sizeof(unsigned) + sizeof(float));
  return problem;
}

Problem top_k_of(const Shared<float>& values, size_t k, Placement placement) {
  Problem problem = top_k_call(values, k, placement);
  problem.call.output<size_t>("found", 1);
  add_scratch(problem);
  problem.verify = [expected = reference_top_k(*values, k)](const Outputs& outputs) {
    expect_equal("found", expected.indices.size(), outputs.value<size_t>("found"));
    expect_all_equal("indices", expected.indices, outputs.array<unsigned>("indices"));
    expect_all_equal("top_values", expected.values, outputs.array<float>("top_values"));
  };
  return problem;
}

Problem library_top_k_of(const std::string& job, const Shared<float>& values, size_t k) {
  Problem problem = top_k_call(values, k, {});
  add_scratch(problem);
  problem.verify = [=, expected = reference_top_k(*values, k)](const Outputs& outputs) {
    std::vector<bool> seen(values->size());
    std::vector<float> chosen;
    for (const unsigned index : outputs.array<unsigned>("indices")) {
      if (index >= values->size() || seen[index]) {
        throw Mismatch{fmt::format("the index {} is out of range, or comes twice", index)};
      }
      seen[index] = true;
      chosen.push_back((*values)[index]);
    }
    expect_all_equal("top_values", chosen, outputs.array<float>("top_values"));
    if (job == unordered_job) std::ranges::sort(chosen, std::greater{});
    expect_all_equal("top_values, sorted", expected.values, std::span<const float>(chosen));
  };
  return problem;
}
