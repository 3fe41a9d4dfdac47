// Every quoted message names its variant. tests/steps/ compares the two when it judges the variant.
#include "book/quoted_messages.hpp"

namespace course::test {

TEST_CASE("a quote may leave out lines and differ in places, but in nothing else") {
  const std::string output = "/a b/c.cu:12: error: race on x[1]\n  read at line 7\n  one\n  two\n";
  CHECK(is_excerpt("work/c.cu:3: error: race on x[1]\n  read at line 9\n", output));
  CHECK(is_excerpt("  read at line 7\n  ...\n  two\n", output));
  CHECK_FALSE(is_excerpt("  read at line 7\n  two\n", output));
  CHECK_FALSE(is_excerpt("  two\n...\n  one\n", output));
  CHECK_FALSE(is_excerpt("work/c.cu:12: error: race on x[2]\n", output));
  CHECK_FALSE(is_excerpt("work/d.cu:12: error: race on x[1]\n", output));
  CHECK_FALSE(is_excerpt("work/c.cu:12: error: race\n", output));
}

TEST_CASE("a message without a mark is noticed") {
  const std::vector<QuotedMessage> found =
      messages_in("page",
                  "```\na picture\n```\n```\nsum: expected 1, got 0\n```\n## Traps\n"
                  "```cuda\ncode\n```\n```text\nnew words\n```\n"
                  "<!-- printed for 1.2: pads: with 0 -->\n```text\nmarked\n```\n");
  REQUIRE(found.size() == 3);
  CHECK(found[0].step == "");
  CHECK(found[1].lines == "new words\n");
  CHECK(found[2].step == "1.2");
  CHECK(found[2].variant == "pads: with 0");
}

TEST_CASE("each quoted message has a mark that names a variant") {
  REQUIRE_FALSE(quoted_messages().empty());
  for (const QuotedMessage& quote : quoted_messages()) {
    INFO(quote.page, " quotes:\n", quote.lines);
    REQUIRE_MESSAGE(!quote.step.empty(), "put <!-- printed for STEP: VARIANT --> before the block");
    const std::string chapter = context().catalog.choose(quote.step).front().chapter->name;
    const nlohmann::json variants =
        nlohmann::json::parse(sys::read_file(root / "tests" / chapter / "variants.json"));
    const auto is_named = [&](auto& variant) { return variant.at("name") == quote.variant; };
    CHECK(std::ranges::count_if(variants.at(quote.step), is_named) == 1);
  }
}

}  // namespace course::test
