#include "book/pages.hpp"

namespace course::test {

TEST_CASE("each program in docs/faults.md gets the message that follows it") {
  const Shell shell;
  std::string program;
  unsigned messages = 0;
  const Markdown page(sys::read_file(root / "docs/faults.md"));
  for (const Markdown::CodeBlock& block : page.blocks) {
    if (block.language == "cuda") program = block.code;
    if (!block.language.empty() && block.language != "text") continue;
    shell.write("example.cu", program);
    const Ran ran = shell.course({"exec", "example.cu"});
    INFO("the page quotes:\n", block.code, "and the program gets:\n", ran.err);
    CHECK(contains(ran.err, block.code));
    ++messages;
  }
  CHECK(messages > 0);
}

}  // namespace course::test
