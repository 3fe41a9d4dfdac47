// Judges a seeded sample of the mutants. COURSE_MUTANTS=all takes all of them, and any other value
// those whose step and name begin with it, such as "7." or "7.4 ".
#include <iostream>

#include "base/parallel.hpp"
#include "harness/random.hpp"
#include "mutants/mutants.hpp"

namespace course::test {

static std::vector<Mutant> chosen_mutants() {
  constexpr size_t sample_size = 30;
  std::vector<Mutant> mutants = all_mutants();
  const char* wanted = std::getenv("COURSE_MUTANTS");
  if (wanted == nullptr) {
    Random(seed()).shuffle(mutants);
    mutants.resize(sample_size);
  } else if (std::string_view(wanted) != "all") {
    std::erase_if(mutants, [&](const Mutant& mutant) {
      return !(mutant.chosen.step->id + ' ' + mutant.name).starts_with(wanted);
    });
  }
  return mutants;
}

TEST_CASE("a mutant is rejected, unless it is recorded as equivalent") {
  const std::vector<Mutant> mutants = chosen_mutants();
  REQUIRE_FALSE(mutants.empty());
  const CheckSettings settings{.seed = seed(), .seconds_per_call = 20, .cores = 1};
  std::vector<Status> statuses(mutants.size());
  std::map<std::string, std::map<std::string, int>> tally;
  sys::in_parallel(
      mutants.size(), 0,
      [&](size_t index) { statuses[index] = judge(mutants[index], settings).status; },
      [&](size_t index) {
        const Mutant& mutant = mutants[index];
        const std::string status = name_of(statuses[index]);
        std::cout << fmt::format("{}\t{}\t{}\n", status, mutant.chosen.step->id, mutant.name)
                  << std::flush;
        ++tally[mutant.kind][status];
        CHECK((statuses[index] == Status::passed) == !recorded_reason(mutant).empty());
      });
  std::cout << nlohmann::json(tally).dump(1) << '\n';
}

}  // namespace course::test
