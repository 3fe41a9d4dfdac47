#include "base/parallel.hpp"
#include "release/released.hpp"

namespace course::test {

TEST_CASE("the 37 released solutions pass as they are") {
  const Released released;
  std::vector<std::string> files;
  for (const auto& file : released.files("solutions")) files.push_back(file.first);
  REQUIRE(files.size() == 37);

  const sys::Command options = {"--from",    released.folder() / "solutions",
                                "--seed",    std::to_string(seed()),
                                "--timeout", "300",
                                "--backend", "emulator",
                                "--no-nvcc", "--no-compare"};
  const std::string program = context().installation.programs / "course";
  std::vector<sys::Outcome> outcomes(files.size());
  sys::in_parallel(files.size(), 2, [&](size_t index) {
    outcomes[index] = sys::run(sys::join({{program, "check", files[index]}, options}));
  });
  for (size_t index = 0; index < files.size(); ++index) {
    CHECK_MESSAGE(outcomes[index].succeeded(), files[index], ":\n", outcomes[index].output);
  }
}

}  // namespace course::test
