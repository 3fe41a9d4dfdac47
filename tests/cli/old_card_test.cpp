// A script stands in for the program that asks the card for its compute capability.
#include "course/checker.hpp"
#include "support/course.hpp"

namespace course::test {

static Installation with_card(const Shell& shell, const std::string& capability) {
  const std::string probe = shell.write("gpu_probe", "#!/bin/sh\necho " + capability + '\n');
  std::filesystem::permissions(probe, std::filesystem::perms::owner_all);
  Installation installation = context().installation;
  installation.helpers = shell.folder();
  return installation;
}

TEST_CASE("a step that needs a newer card gets the emulator's verdict, which says so") {
  const Shell shell;
  const ChosenStep chosen = context().catalog.choose("11.6a").front();
  CHECK_FALSE(needs_newer_card(with_card(shell, "8.0"), *chosen.step));

  const Verdict verdict =
      judge_file(with_card(shell, "7.5"), chosen, context().solutions() / chosen.step->file,
                 {.on_gpu = true}, shell.folder());
  CHECK(verdict.passed());
  REQUIRE_FALSE(verdict.unchecked.empty());
  CHECK(contains(verdict.unchecked.back(), "needs compute capability 8.0"));
}

}  // namespace course::test
