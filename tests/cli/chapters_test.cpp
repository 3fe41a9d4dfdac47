// What holds for every chapter's executable.
#include "support/course.hpp"

namespace course::test {

TEST_CASE("every chapter answers for generated data") {
  for (const ChapterInfo& chapter : context().catalog.chapters()) {
    for (const std::string size : {"0", "300"}) {
      INFO(chapter.name, " with --size ", size);
      const Ran ran = Shell().course(
          {"run", chapter.name, "--size", size, "--seed", std::to_string(seed()), "--json"});
      CHECK_FALSE(ran.result().empty());
      const nlohmann::json steps = ran.json().at("steps");
      CHECK_FALSE(steps.empty());
      for (const nlohmann::json& step : steps) CHECK(step.at("status") == "passed");
    }
  }
}

}  // namespace course::test
