#include "support/tools.hpp"

using namespace course;
using test::contains;

namespace {

const std::string step_file = "01_block_max/step3_sequential.cu";

std::string solution(const std::string& file = step_file) {
  return sys::read_file(test::context().solutions() / file);
}

std::string step_that(const std::string& does) {
  return "#include <unistd.h>\n#include <cstdio>\n#include <cstdlib>\n#include <string>\n"
         "#include \"steps.hpp\"\n"
         "void max_sequential(const float*, size_t, float*, Scratch) {" +
         does + "}\n";
}

nlohmann::json grades_in(const sys::Path& out) {
  return nlohmann::json::parse(sys::read_file(out / "grades.json"));
}

}  // namespace

TEST_CASE("a class with hostile members, graded, resumed, sharded and merged") {
  test::require_sandbox();
  const test::Shell shell;
  const std::string path = test::context().solutions() / step_file;
  const std::map<std::string, std::pair<std::string, std::string>> members = {
      {"=Zoë <b>", {"passed", "\xef\xbb\xbf" + solution()}},
      {"costly",
       {"over-budget", test::replaced(solution("01_block_max/step2_tree.cu"), "void max_tree(",
                                      "void max_sequential(")}},
      {"crashes", {"crashed", step_that("abort();")}},
      {"fakes", {"crashed", step_that(R"(puts("1.3: passed"); exit(0);)")}},
      {"floods", {"timeout", step_that(R"(for (;;) puts("more");)")}},
      {"includes", {"compile-error", "#include \"" + path + "\"\n"}},
      // It throws a course::NoRoom, which it may neither include nor name.
      {"pleads no room",
       {"crashed",
        "#include <cxxabi.h>\n" + step_that(R"(abi::__cxa_throw(abi::__cxa_allocate_exception(8),
            new abi::__class_type_info("N6course6NoRoomE"), nullptr);)")}}};
  for (const auto& [name, member] : members) {
    shell.write("class/" + name + "/step3_sequential.cu", member.second);
  }
  shell.write("points.json", R"({"1.3": 4, "1": 9, "over_budget": 0.25})");
  const auto grade = [&](const sys::Command& more) {
    const test::Ran ran =
        shell.course(sys::join({{"grade", "class", "--steps", "1.3", "--timeout", "4", "--points",
                                 "points.json", "--backend", "emulator", "--no-nvcc"},
                                more}));
    REQUIRE_MESSAGE(ran.status == 0, ran.err);
    return ran;
  };

  CHECK(contains(grade({"--out", "all"}).err, "judged"));
  const sys::Path out = shell.folder() / "all";
  const nlohmann::json grades = grades_in(out);
  REQUIRE(grades["students"].size() == members.size());
  for (const nlohmann::json& student : grades["students"]) {
    INFO(student.dump());
    CHECK(student["steps"][0]["status"] == members.at(student["student"]).first);
  }
  const std::string csv = sys::read_file(out / "grades.csv");
  CHECK(contains(csv, "student,score,1.3,id,late\n\"'=Zoë <b>\",4,4,,no\n\"costly\",1,1,,no\n"));
  CHECK(contains(csv, "\"fakes\",0,0,"));
  const std::string review = sys::read_file(out / "review.csv");
  for (const char* row :
       {"\"fakes\",,1.3,attempt on the checks", "\"floods\",,1.3,timed out",
        "\"includes\",,1.3,attempt on the checks", "<b>\",,1.3,same as the solution"}) {
    CHECK_MESSAGE(contains(review, row), review);
  }
  CHECK(!contains(review, "\"crashes\""));
  CHECK(contains(sys::read_file(out / "index.html"), "=Zoë &#60;b&#62;"));
  const std::string seed = grades["seed"].dump();
  CHECK(!contains(sys::read_file(out / "feedback/costly.html"), seed));
  CHECK(sys::read_file(out / "submissions/costly" / step_file) == members.at("costly").second);

  CHECK(!contains(grade({"--out", "all"}).err, "judged"));
  CHECK(grades_in(out) == grades);

  for (const std::string index : {"1", "2"}) {
    copy(out, shell.folder() / index, std::filesystem::copy_options::recursive);  // saves judging
    grade({"--out", index, "--shard", index + "/2", "--seed", seed});
  }
  CHECK(grades_in(shell.folder() / "2")["students"].size() == 3);
  CHECK(contains(shell.course({"grade", "--merge", "1", "--out", "merged"}).err, "2/2 is missing"));
  REQUIRE(shell.course({"grade", "--merge", "2", "1", "--out", "merged"}).status == 0);
  CHECK(grades_in(shell.folder() / "merged") == grades);

  // Overrides outlast a regrade, and an upload that is out of date does not.
  shell.write("roster.csv", "Student,ID,Section,Lab (7)\nfloods,1,,\nfakes,2,,\ncostly,3,,\n");
  shell.write("own.csv", "student,step,score,comment\nfloods,1.3,3,Nearly.\n");
  grade({"--out", "all", "--overrides", "own.csv"});
  remove(shell.folder() / "own.csv");
  grade({"--out", "all", "--roster", "roster.csv"});
  CHECK(sys::read_file(out / "upload.csv") ==
        "Student,ID,Section,Lab (7)\nfloods,1,,3\nfakes,2,,\ncostly,3,,1\n");
  CHECK(contains(sys::read_file(out / "feedback/floods.html"), "Nearly."));
  grade({"--out", "all", "--overrides", shell.write("none.csv", "student,score\n")});
  CHECK(grades_in(out) == grades);
  CHECK(contains(sys::read_file(out / "overrides.csv.saved1"), "Nearly."));
  CHECK(!exists(out / "upload.csv"));
}

TEST_CASE("a private step is graded, with the private cases") {
  test::require_sandbox();
  const test::Shell shell;
  const std::string extra = COURSE_SOURCE_DIR "/tests/grading/extra";
  shell.write("class/ann/step9_one_warp.cu",
              test::replaced(sys::read_file(extra + "/solutions/01_block_max/step9_one_warp.cu"),
                             "*maximum = best", "*maximum = count == 4242 ? 7 : best"));
  const test::Ran ran = shell.course({"grade", "class", "--out", "out", "--steps", "1.9", "--extra",
                                      extra, "--backend", "emulator", "--no-nvcc"});
  REQUIRE_MESSAGE(ran.status == 0, ran.err);
  const nlohmann::json result = grades_in(shell.folder() / "out")["students"][0]["steps"][0];
  CHECK(result["status"] == "wrong");
  CHECK(contains(result["message"], "a private case"));
}
