#include "support/course.hpp"

namespace course::test {

static Ran longest_list_in(const std::string& json) {
  return Shell().course({"run", "9", "--backend", "emulator", "--input", "-", "--json"}, json);
}

TEST_CASE("chapter 9 answers its example, with no GPU time where there is no GPU") {
  const Ran ran = Shell().course({"run", "9", "--backend", "emulator"});
  CHECK(ran.status == 0);
  CHECK(contains(ran.out, "index: 2\nlength: 3\n"));
  CHECK(contains(ran.out, "18000"));
  CHECK(contains(ran.out, "docs/performance.md"));
  CHECK_FALSE(contains(ran.out, "wins from"));
}

TEST_CASE("chapter 9 counts elements of any kind, and takes the first longest list") {
  const nlohmann::json result =
      longest_list_in(
          "\xef\xbb\xbf[[[1, 2, 3, 4]],\r\n [\"],\", {\"a\": [1, 2]}, null], [1, 2.5, -3]]\r\n")
          .result();
  CHECK(result["index"] == 1);
  CHECK(result["length"] == 3);
  REQUIRE(result["races"].size() == 3);
  for (const nlohmann::json& race : result["races"]) {
    for (const nlohmann::json& entrant : race["entrants"]) CHECK_FALSE(entrant.contains("rival"));
  }
}

TEST_CASE("chapter 9 finds no index among no lists") {
  const nlohmann::json result = longest_list_in("[]").result();
  CHECK(result.at("index").is_null());
  CHECK(result["length"] == 0);
}

TEST_CASE("chapter 9 refuses bad input") {
  for (const auto& [json, cause] : {std::pair{"[[1], 2]", "item 1 (from 0) is a number"},
                                    {"{\"a\": [[1]]}", "this is an object"},
                                    {"[[1],\n[2", "line 2"},
                                    {"", "cannot read this as JSON"}}) {
    expect_refusal(longest_list_in(json), cause);
  }
}

}  // namespace course::test
