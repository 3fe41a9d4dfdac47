#include <set>

#include "mutants/mutants.hpp"

namespace course::test {

TEST_CASE("each kind of change is made, once for each place, and never in a comment") {
  const std::string source =
      "for (int i = 0; i < f(n); ++i) {  // while (a < b)\n"
      "  if (done<T>(i)) return;\n"
      "  atomicAdd(&sum, x);\n"
      "  __threadfence();\n"
      "  __syncthreads();\n"
      "}\n";
  std::vector<std::string> changed;
  for (const Mutant& mutant : mutants_of({}, source)) {
    const size_t arrow = mutant.name.find("=> ");
    changed.push_back(arrow == std::string::npos ? mutant.name : mutant.name.substr(arrow + 3));
  }
  CHECK(changed == std::vector<std::string>{
                       "barrier: __syncthreads();", "fence: __threadfence();", "if (false) return;",
                       "for (int i = 0; i <= f(n); ++i) {", "for (int i = 1; i < f(n); ++i) {",
                       "plain_Add(&sum, x);", "if (int i = 0; i < f(n)) {"});
}

TEST_CASE("every recorded reason belongs to a mutant") {
  std::set<std::pair<std::string, std::string>> known;
  for (const Mutant& mutant : all_mutants()) known.emplace(mutant.chosen.step->id, mutant.name);
  const nlohmann::json recorded = recorded_reasons();
  for (const auto& [step, reasons] : recorded.items()) {
    for (const auto& entry : reasons.items()) {
      CHECK_MESSAGE(known.contains({step, entry.key()}), entry.key());
    }
  }
}

}  // namespace course::test
