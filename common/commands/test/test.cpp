#include <thread>

#include "commands/commands.hpp"
#include "course/context.hpp"

namespace course {

int test_command(const Arguments& arguments) {
  const Context context;
  sys::Options given = sys::parse_options(
      {"course test",
       "Builds everything and runs the project's tests. COURSE_SEED fixes their data.",
       {{"--all", "", "Add the long sweeps, whose names end in _long"},
        {"--gpu", "", "Only those that need a GPU, compute-sanitizer's among them"},
        {"--only", "REGEX", "Only the tests whose names match, long or not"}}},
      arguments);
  const Installation& installation = context.installation;
  if (!std::filesystem::exists(installation.root / "tests/CMakeLists.txt")) {
    throw sys::UsageError(
        "the project's own tests are only in its repository. `course check` tests your steps.");
  }
  if (given.has("--gpu")) given.values["--backend"] = {"gpu"};
  const bool on_gpu = context.backend(given) == Backend::gpu;
  installation.build({"all"});

  sys::Command ctest = {"ctest",
                        "--test-dir",
                        installation.build_tree,
                        "--output-on-failure",
                        "--no-tests=error",
                        "-j",
                        std::to_string(std::thread::hardware_concurrency())};
  if (given.has("--gpu") || !on_gpu) ctest.insert(ctest.end(), {on_gpu ? "-L" : "-LE", "gpu"});
  if (given.has("--only")) ctest.insert(ctest.end(), {"-R", given.text("--only")});
  if (!given.has("--all") && !given.has("--only")) ctest.insert(ctest.end(), {"-E", "_long$"});
  return sys::run(ctest, sys::no_deadline, {.capture = false}).succeeded() ? 0 : 1;
}

}  // namespace course
