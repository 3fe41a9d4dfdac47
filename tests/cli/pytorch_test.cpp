// What chapter 12's script says where it cannot run. With PyTorch and a GPU, it is its own test.
#include "support/tools.hpp"

namespace course::test {

// -S hides all installed packages, so PyTorch is missing on any machine.
static sys::Outcome compare(const sys::Command& arguments) {
  require_program("python3");
  const sys::Path script = context().catalog.chapter("12").folder / "pytorch/compare.py";
  return sys::run(sys::join({{"python3", "-S", "-B", script}, arguments}));
}

TEST_CASE("without PyTorch, the comparison says how to install it") {
  const sys::Outcome outcome = compare({"--solutions"});
  CHECK(outcome.exit_code == 2);
  CHECK(contains(outcome.output, "pip install torch"));
}

TEST_CASE("the comparison names a step file that is missing") {
  const Shell shell;
  shell.write("mine/step2_online.cu", "");
  const sys::Outcome outcome = compare({"--from", shell.folder() / "mine"});
  CHECK(outcome.exit_code == 2);
  CHECK(contains(outcome.output, "mine/step3_layer_norm.cu"));
}

}  // namespace course::test
