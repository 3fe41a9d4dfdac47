#include "workshop/consumer.hpp"

namespace course::test {

TEST_CASE("the program of docs/at_work.md sorts, built with nvcc alone and with CMake") {
  require_gpu();
  const Consumer consumer;
  const sys::Outcome alone =
      sys::run({"env", "-C", consumer.folder(), "COURSE=" + context().installation.root.string(),
                "sh", "-ec", consumer.block("nvcc -std") + "./sort_keys"});
  CHECK(alone.output == "1 3 2 0 ");

  REQUIRE(consumer.configure(consumer.fetching_project()).succeeded());
  REQUIRE(consumer.build().succeeded());
  CHECK(sys::run({consumer.folder() / "build/sort_keys"}).output == "1 3 2 0 ");
}

}  // namespace course::test
