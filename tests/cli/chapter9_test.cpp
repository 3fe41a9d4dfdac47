#include "support/course.hpp"

namespace course::test {

static Ran longest_list_in(const std::string& json) {
  return Shell().course({"run", "9", "--backend", "emulator", "--input", "-", "--json"}, json);
}

TEST_CASE("chapter 9 answers its example, and estimates its break-even where there is no GPU") {
  const Ran ran = Shell().course({"run", "9", "--backend", "emulator"});
  CHECK(ran.status == 0);
  CHECK(contains(ran.out, "index: 2\nlength: 3\n"));
  CHECK(contains(ran.out, "18000"));
  CHECK(contains(ran.out, "docs/performance.md"));
  CHECK(contains(ran.out, "wins from"));
  CHECK(contains(ran.out, "with a ~ are estimates for the\nNVIDIA H100"));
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
    REQUIRE(race["estimated_entrants"].size() >= 2);
    for (const nlohmann::json& entrant : race["estimated_entrants"]) {
      CHECK_FALSE(entrant.contains("microseconds"));
      const std::vector<double> times = entrant["estimate_us"];
      CHECK(times.back() > times.front());
      for (size_t place = 1; place < times.size(); ++place)
        CHECK(times[place] > 0.8 * times[place - 1]);
    }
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

TEST_CASE("chapter 9 names what is malformed, and its line") {
  const std::pair<std::string, std::string> cases[] = {
      {"[[1.0, NaN], [2.0]]", ":1: cannot read this as JSON: \"NaN\""},
      {"[[1],\r\n[-Infinity]]", ":2: cannot read this as JSON: \"-Infinity\""},
      {"[[1],\n[2],\n]", ":3: cannot read this as JSON: \"]\""},
      {"[[1e999]]", "too large"},
      {"[[1],\n2\n]", ":2: item 1"},
      {std::string("[[1]]\0[", 7), "not UTF-8"},
      {std::string(20'000, '['), "nested"}};
  for (const auto& [json, cause] : cases) {
    const Ran ran = longest_list_in(json);
    expect_refusal(ran, cause);
    CHECK_FALSE(contains(ran.err, "json.exception"));
  }
}

}  // namespace course::test
