#include "support/course.hpp"

namespace course::test {

TEST_CASE("new numbers its steps on, keeps what is there, and refuses a name that is taken") {
  const Shell shell;
  shell.write("mine/chapters/01_block_max/steps.hpp", "// my own line");
  CHECK(contains(shell.course({"new", "step", "1", "--extra", "mine"}).out, "check 1.5"));
  CHECK(contains(shell.course({"new", "step", "block_max", "--extra", "mine"}).out, "check 1.6"));
  const std::string header =
      sys::read_file(shell.folder() / "mine/chapters/01_block_max/steps.hpp");
  CHECK(header.starts_with("// my own line\nvoid max_one_thread_5("));
  CHECK(contains(header, "max_one_thread_6("));
  CHECK(contains(shell.course({"hint", "1.2", "--extra", "mine"}).out, "Hint 1 of"));

  shell.write("mine/solutions/01_block_max/step7_example.cu", "my work");
  expect_refusal(shell.course({"new", "step", "1", "--extra", "mine"}), "exists already");
  expect_refusal(shell.course({"new", "chapter", "03_sums", "--extra", "mine"}),
                 "03_conditional_sum");
  expect_refusal(shell.course({"new", "chapter", "../up", "--extra", "mine"}), "small letters");
  expect_refusal(shell.course({"new", "step", "1"}), "--extra DIR");
}

TEST_CASE("a misspelt key in a step's JSON file is named") {
  const Shell shell;
  const auto hint = [&](const std::string& more) {
    shell.write("mine/chapters/01_block_max/step5_a.json",
                R"({"title": "a", "jobs": {"maximum": "f"}, )" + more + "}");
    shell.write("mine/chapters/01_block_max/step5_a.cu", "");
    return shell.course({"hint", "1.5", "--extra", "mine"});
  };
  expect_refusal(hint(R"("budjet": [])"), R"(no key "budjet". Did you mean "budget"?)");
  expect_refusal(hint(R"("budget": [{"says": "", "count": "span", "atmost": 1}])"), "\"atmost\"");
  CHECK(hint(R"("comment": "for week 2")").status == 0);
}

}  // namespace course::test
