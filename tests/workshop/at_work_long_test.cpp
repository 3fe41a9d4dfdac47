#include "support/tools.hpp"
#include "workshop/consumer.hpp"

namespace course::test {

TEST_CASE("another project links steps that share their kernels' names, and sees only the jobs") {
  require_nvcc();
  const Consumer consumer;
  const std::string project = consumer.fetching_project();
  const auto refusal = [&](const std::string& step) {
    const sys::Outcome outcome = consumer.configure(replaced(project, "7.4", step));
    CHECK_FALSE(outcome.succeeded());
    return outcome.output;
  };
  CHECK(contains(refusal("7.4a"), "7.4a\""));
  CHECK(contains(refusal("11.6"), "Step 11.6 needs compute capability 8"));

  const sys::Outcome configured = consumer.configure(project + R"(
      warp_by_warp_step(tree 1.2)
      warp_by_warp_step(sequential 1.3)
      target_link_libraries(sort_keys PRIVATE -Wl,--whole-archive tree sequential
                            -Wl,--no-whole-archive))");
  REQUIRE_MESSAGE(configured.succeeded(), configured.output);
  CHECK_FALSE(contains(sys::read_file(consumer.folder() / "build/CMakeCache.txt"), "Boost"));
  const sys::Outcome built = consumer.build();
  REQUIRE_MESSAGE(built.succeeded(), built.output);

  const std::string visible =
      sys::run({"nm", "-Cg", "--defined-only", consumer.folder() / "build/libradix_sort.a"}).output;
  CHECK(contains(visible, "order_onesweep<float>"));
  CHECK(std::ranges::count(visible, '(') == 2);
}

TEST_CASE("an installed package is found, after a move") {
  require_nvcc();
  const Installation& built = context().installation;
  built.build({"all"});
  const Consumer consumer;
  const sys::Path prefix = consumer.folder() / "a prefix";
  REQUIRE(
      sys::run({"cmake", "--install", built.build_tree, "--prefix", consumer.folder() / "first"})
          .succeeded());
  std::filesystem::rename(consumer.folder() / "first", prefix);
  const sys::Outcome configured = consumer.configure(consumer.block("find_package"),
                                                     {"-DCMAKE_PREFIX_PATH=" + prefix.string()});
  REQUIRE_MESSAGE(configured.succeeded(), configured.output);
  CHECK(contains(sys::read_file(consumer.folder() / "build/build.ninja"),
                 "prefix/share/warp-by-warp/solutions/07_permutation_sort/step4_onesweep.cu"));
}

}  // namespace course::test
