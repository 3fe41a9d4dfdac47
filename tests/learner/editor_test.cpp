#include "learner.hpp"
#include "support/tools.hpp"

namespace course::test {

static sys::Outcome ask_clangd(const sys::Path& file) {
  // Trying the editor's features on every line would take minutes. Errors come from all lines.
  return sys::run({"clangd", "--check=" + file.string(), "--check-lines=1", "--log=error"});
}

TEST_CASE("clangd accepts kernels, launches and Thrust, and finds a real mistake") {
  require_program("clangd");
  const Shell shell;
  shell.course({"check", "1.1"});
  for (const char* id : {"1.4", "2.3", "3.2"}) {
    const std::string name = context().catalog.choose(id).front().step->file;
    const sys::Outcome outcome =
        ask_clangd(shell.write("workspace/" + name, sys::read_file(context().solutions() / name)));
    CHECK_MESSAGE(outcome.succeeded(), outcome.output);
  }
  const std::string wrong = first_solution() + "__global__ void f(int* p) { *p = threadIdx.w; }";
  CHECK(contains(ask_clangd(shell.write("workspace/" + first_file, wrong)).output,
                 "no member named 'w'"));
}

}  // namespace course::test
