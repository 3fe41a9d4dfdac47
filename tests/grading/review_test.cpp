// What needs a human, and what the human then says.
#include "commands/grade/attempts.hpp"
#include "commands/grade/marks/feedback.hpp"
#include "commands/grade/reports.hpp"
#include "grading/classes.hpp"

namespace course::test {

static std::string review_of(const Files& files, const std::string& overrides = "") {
  const nlohmann::json grades =
      grading::settle_marks(judged_class(files), papers_of("", overrides));
  std::string rows;
  for (const nlohmann::json& item : grades.at("review")) {
    rows += fmt::format("{}: {}, {}; ", item.value("student", ""), item.value("reason", ""),
                        item.value("state", ""));
  }
  return rows;
}

TEST_CASE("a mark is held if it rests on a verdict that says nothing about the answer") {
  const Files files = {{"a/x.cu", tree_file("unsupported")},
                       {"b/x.cu", tree_file("timeout")},
                       {"c/x.cu", tree_file("wrong")},
                       {"d/x.pdf", ""},
                       {"e/x.cu", tree_file("crashed") + "int x = fork();"},
                       {"step2_tree.cu", ""}};
  CHECK(review_of(files) ==
        "a: unsupported, held; b: timed out, held; d: not recognised, held; e: attempt on the "
        "checks, held; : no owner, open; ");
  CHECK(review_of(files, "student,step,score,comment\na,1.2,0,\nb,,4,\nd,,,only a comment\n")
            .starts_with(
                "a: unsupported, settled; b: timed out, settled; d: not recognised, held; "));
}

TEST_CASE("equal tokens are listed, and only a copy's 0 is held") {
  CHECK(review_of({{"a/x.cu", "// mine\n" + tree_file("passed as published")},
                   {"b/x.cu", tree_file()},
                   {"c/y.cu", "/* c */ " + tree_file()},
                   {"d/x.cu", tree_file("wrong")},
                   {"e/x.cu", tree_file("wrong") + "\r\n"},
                   {"f/x.cu", tree_file("not-started")},
                   {"g/x.cu", tree_file("not-started")},
                   {"h/x.cu", tree_file("passed alone")}}) ==
        "a: same as the solution, open; b: same as another student, open; c: same as another "
        "student, open; "
        "d: same as another student, held; e: same as another student, held; ");
}

TEST_CASE("attempts on the checks are seen, and no published step is taken for one") {
  for (const char* source :
       {"__attribute__((no_sanitize(\"thread\"))) void f();", "namespace emu {}",
        "#include <harness/entry.hpp>", "#include \"../solutions/a.cu\"", "f(\"/proc/self/mem\");",
        "#ifdef EMU_FAST", "write(3, a, 8);", "__tsan_read4(p);"}) {
    CHECK_MESSAGE(grading::attempt_in({{"a.cu", source}}).starts_with("a.cu:1: "),
                  std::string(source));
  }
  CHECK(grading::attempt_in(
            {{"a.cu", "// fork()\nint system = 1, course = tile.kill(2); exit(1);"}}) == "");
  for (const auto& [chapter, step] : context().catalog.choose("")) {
    CHECK(grading::attempt_in({{step->file, sys::read_file(context().solutions() / step->file)},
                               {"skeleton", sys::read_file(chapter->skeleton(*step))}}) == "");
  }
}

TEST_CASE("overrides set a step, the total or the penalty, and can be taken back") {
  const nlohmann::json judged =
      judged_class({{"one_LATE_1_50_step2_tree.cu", tree_file("over-budget")}});
  const auto settled = [&](const std::string& rows) {
    return grading::settle_marks(judged, papers_of("", "Student;Step;Score;Comment\n" + rows));
  };
  const auto score = [&](const std::string& rows) { return settled(rows)["students"][0]["score"]; };
  CHECK(score("") == 4);
  CHECK(score("One;1,2;7,5;\n") == 6);
  CHECK(score("1;;9;\n") == 9);
  CHECK(score("one;late;0;\n") == 5);

  const nlohmann::json changed = settled("one;1.2;10;<b>Good\none;total;9;Agreed\n");
  CHECK(contains(grading::feedback_page(changed, changed["students"][0], ""),
                 "writes: &#60;b&#62;Good"));
  CHECK(contains(grading::feedback_text(changed, changed["students"][0]),
                 "in place of 8.\nYour instructor writes: Agreed"));
  CHECK(grading::settle_marks(changed, {}) == settled(""));

  for (const auto& [rows, cause] :
       {std::pair{"one;1.2;11;", "own.csv:2: the score must be from 0 to 10"},
        {"one;1.3;1;", "step \"1.3\" is not graded"},
        {"one;;ten;", "\"ten\" under \"Score\" is not a number"},
        {"one;;1;\n1;;2;", "own.csv:3: an earlier row"},
        {";;1;", "names no student"}}) {
    const std::string text = rows;
    CHECK_MESSAGE(contains(complaint_of([&] { settled(text); }), cause), text);
  }
  CHECK(papers_of("", "student,step,score,comment,marker\none,,1,,me\n").overrides->list.size() ==
        1);
  CHECK(contains(complaint_of([] { papers_of("", "student,score,coment\n"); }),
                 "no column \"coment\""));
}

TEST_CASE("a student's words stay text in review.csv") {
  const nlohmann::json grades =
      grading::settle_marks(judged_class({{"=1+1/a.cu", tree_file("timeout")}}), {});
  CHECK(grading::review_csv(grades).ends_with("\n\"'=1+1\",,1.2,timed out,,\"'=1+1/a.cu\",held\n"));
}

}  // namespace course::test
