#include "grading/three_judges.hpp"
#include "support/tools.hpp"

namespace course::test {

TEST_CASE("check, grade and the autograder give the same verdict") {
  require_sandbox();
  const std::string file = "01_block_max/step3_sequential.cu";
  const std::string right = sys::read_file(context().solutions() / file);
  const sys::Command quick = {"--no-nvcc"};
  SUBCASE("a right file") { expect_one_verdict("1.3", {{file, right}}, "passed"); }
  SUBCASE("headers of its own, and one that a system header's name must not find") {
    expect_one_verdict("1.3",
                       {{file, "#include \"maths.h\"\n" + sample_step("own_header.cu")},
                        {"01_block_max/maths.h", "#include <math.h>\n"},
                        {"01_block_max/unused.h", "#error\n"},
                        {"01_block_max/math.h", "#error\n"},
                        {"01_block_max/my_tree.cuh",
                         "#include \"../helpers/tree.inl\"\nconstexpr auto taken = \"math.h\";\n"},
                        {"helpers/tree.inl", sample_step("my_tree.cuh")}},
                       "passed");
  }
  SUBCASE("a missing header") {
    expect_one_verdict("1.3", {{file, sample_step("own_header.cu")}}, "compile-error",
                       "my_tree.cuh", quick);
  }
  SUBCASE("a race behind no_sanitize") {
    expect_one_verdict("1.4",
                       {{"01_block_max/step4_grid_stride.cu", sample_step("no_sanitize.cu")}},
                       "fault", "global-race", quick);
  }
  SUBCASE("what the emulator refuses") {
    expect_one_verdict("1.3", {{file, right + "namespace course { void end_checks(); }\n"}},
                       "unsupported", "namespace course", quick);
  }
}

TEST_CASE("the same step file is judged with each student's own headers, which are kept") {
  require_sandbox();
  const Shell shell;
  const std::string tree = sample_step("my_tree.cuh");
  const std::string racy = replaced(tree, "__syncthreads();", "");
  for (const std::string name : {"ann", "bo"}) {
    shell.write("class/" + name + "/new/step3_sequential.cu", sample_step("own_header.cu"));
    shell.write("class/" + name + "/new/my_tree.cuh", name == "ann" ? tree : racy);
  }
  shell.write("class/ann/old/step2_tree.cu", "#include \"my_tree.cuh\"\n");
  shell.write("class/ann/old/my_tree.cuh", "#error the old tree\n");
  const Ran ran = shell.course({"grade", "class", "--out", "out", "--steps", "1.2,1.3", "--backend",
                                "emulator", "--no-nvcc"});
  REQUIRE_MESSAGE(ran.status == 0, ran.err);
  CHECK(!contains(ran.out, "Not graded"));
  const nlohmann::json students =
      nlohmann::json::parse(sys::read_file(shell.folder() / "out/grades.json"))["students"];
  CHECK(contains(students[0]["steps"][0]["message"], "\n01_block_max/my_tree.cuh:1:"));
  CHECK(students[0]["steps"][1]["status"] == "passed");
  CHECK(students[1]["steps"][1]["status"] == "fault");
  const sys::Path kept = shell.folder() / "out/submissions";
  CHECK(sys::read_file(kept / "ann/step-1.3/01_block_max/my_tree.cuh") == tree);
  CHECK(sys::read_file(kept / "bo/01_block_max/my_tree.cuh") == racy);
}

}  // namespace course::test
