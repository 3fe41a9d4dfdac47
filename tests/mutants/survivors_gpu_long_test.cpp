#include <iostream>

#include "base/parallel.hpp"
#include "harness/verdict_json.hpp"
#include "mutants/mutants.hpp"

namespace course::test {

TEST_CASE("no mutant that the emulator passes fails on a GPU") {
  require_gpu();
  std::vector<Mutant> survivors = all_mutants();
  std::erase_if(survivors, [](const Mutant& mutant) { return recorded_reason(mutant).empty(); });
  // Most of the time goes to nvcc and to the CPU's reference, so several share the card.
  const CheckSettings settings{.seed = seed(), .on_emulator = false, .on_gpu = true};
  std::vector<Verdict> verdicts(survivors.size());
  sys::in_parallel(
      survivors.size(), 0,
      [&](size_t index) { verdicts[index] = judge(survivors[index], settings); },
      [&](size_t index) {
        const Mutant& mutant = survivors[index];
        std::cout << fmt::format("{}\t{}\t{}\t{} skipped\n", name_of(verdicts[index].status),
                                 mutant.chosen.step->id, mutant.name,
                                 verdicts[index].skipped.size())
                  << std::flush;
        CHECK_MESSAGE(verdicts[index].passed(), explain(verdicts[index]));
      });
}

}  // namespace course::test
