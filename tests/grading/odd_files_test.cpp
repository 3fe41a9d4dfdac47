// No right answer gets a silent 0.
#include "course/blank.hpp"
#include "grading/classes.hpp"

namespace course::test {

static std::string file_for(const std::string& step, const Files& files) {
  const grading::Student student = sorted_class(files).students.at(0);
  return student.files.contains(step) ? student.files.at(step).path.filename() : "";
}

static nlohmann::json result_for(Files files) {
  files["zoe/step2_tree.cu"] = tree_file();
  return grading::settle_marks(judged_class(files), {}).at("students").at(0).at("steps").at(0);
}

static std::string tree_skeleton() {
  const ChosenStep chosen = context().catalog.choose("1.2").front();
  return sys::read_file(chosen.chapter->skeleton(*chosen.step));
}

TEST_CASE("a file under another name is matched by the function that it defines") {
  for (const std::string name :
       {"max_tree.cu", "step2.cpp", "step2_tree.cu.txt", "step3_sequential.cu"}) {
    CHECK(file_for("1.2", {{"ann/" + name, tree_file()}}) == name);
  }
  const std::string both = tree_file() + "void max_one_thread() {}";
  CHECK(file_for("1.1", {{"ann/all.cu", both}}) == "all.cu");
  CHECK(file_for("1.2", {{"ann/all.cu", both}}) == "all.cu");
  CHECK(file_for("1.2", {{"ann/try.cu",
                          "void max_tree(); // max_tree() {}\nint main() { max_tree(); }"}}) == "");
}

TEST_CASE("a step's own name goes first, unless that file is untouched or another step") {
  CHECK(file_for("1.2", {{"ann/a.cu", tree_file()},
                         {"ann/step2_tree.cu",
                          blank_of(context().catalog.choose("1.2").front())}}) == "a.cu");
  CHECK(file_for("1.2", {{"ann/a.cu", tree_file()}, {"ann/step2_tree.cu", "begun"}}) ==
        "step2_tree.cu");
  CHECK(file_for("1.2", {{"ann/a.cu", tree_file()},
                         {"ann/step2_tree.cu", "// mine\n" + tree_skeleton()}}) == "a.cu");
  CHECK(file_for("1.2", {{"ann/step1_one_thread.cu", tree_file()},
                         {"ann/step2_tree.cu", "void max_one_thread() {}"}}) ==
        "step1_one_thread.cu");
  CHECK(result_for({{"ann/step2_final.cu", tree_file()},
                    {"ann/step2_tree.cu", tree_file("wrong")}})["doubts"][0]["reason"] ==
        "several files");
}

TEST_CASE("what comes with the course is nobody's answer") {
  CHECK(file_for("1.2", {{"ann/workspace/notes.txt", ""},
                         {"ann/tests/01_block_max/honest/a.cu", tree_file()}}) == "");
  Files workspace;
  const std::vector<ChosenStep> steps = context().catalog.choose("");
  for (const auto& [chapter, step] : steps)
    workspace["ann/workspace/" + step->file] =
        sys::read_file(chapter->skeleton(*step)) + "int begun;";
  const Shell shell;
  for (const auto& [place, contents] : workspace) {
    if (contains(place, "/step")) shell.write(place, contents);
  }
  for (const auto& [id, file] :
       grading::sort_student(shell.folder() / "ann", context().catalog, steps).files) {
    CHECK(file.path == "workspace/" + context().catalog.choose(id).front().step->file);
  }
}

TEST_CASE("the code of a text entry is graded") {
  const auto code_in = [](const std::string& name, const std::string& page) {
    return sorted_class({{name, page}}).students.at(0).files.at("1.2").contents;
  };
  CHECK(code_in("ann_5_text.html",
                "<h1>Lab</h1><p>Here:</p><pre>void max_tree() { k&lt;&lt;&lt;1, "
                "1&gt;&gt;&gt;(&amp;lt); }</pre>") == "\nvoid max_tree() { k<<<1, 1>>>(&lt); }");
  CHECK(code_in("Ann_5_assignsubmission_onlinetext/onlinetext.html",
                "<head><title>Lab</title></head><p>// a<br />void&nbsp;max_tree() {}</p>") ==
        "\n// a\nvoid max_tree() {}\n");
  CHECK(result_for({{"ann_5_text.html", "<p>I sent it by mail.</p>"}})["held"] == true);
}

TEST_CASE("what cannot be read is reported with that cause first") {
  const std::string utf16("\xff\xfev\0o\0", 6);
  const std::string nested = zipped(
      {{"a.zip",
        zipped({{"b.zip", zipped({{"c.zip", zipped({{"step2_tree.cu", tree_file()}})}})}})}});
  const std::vector<std::pair<Files, std::string>> causes = {
      {{{"ann/step2_tree.cu", utf16}}, "UTF-16"},
      {{{"ann/step2_tree.cu", utf16.substr(2)}}, "UTF-16"},
      {{{"ann/mine.cu", utf16}, {"ann/step2_tree.cu", "// 'not-started'"}}, "UTF-16"},
      {{{"ann/a.h", utf16},
        {"ann/step2_tree.cu", "#include \"a.h\"\n" + tree_file("compile-error")}},
       "UTF-16"},
      {{{"ann/step2_tree.cu", "{\\rtf1"}}, "rich text"},
      {{{"ann/step2_tree.cu", std::string(1 << 20, ' ')}}, "larger than 256 KiB"},
      {{{"ann/a.txt", ""}, {"ann/work.zip", nested}}, "3 deep"},
      {{{"ann/work.tar.gz", ""}}, "only zips"}};
  for (const auto& [files, cause] : causes) {
    const nlohmann::json result = result_for(files);
    const std::string message = result["message"];
    INFO(message);
    CHECK(result["status"] == "unreadable");
    CHECK(result["held"] == true);
    CHECK(contains(message.substr(0, message.find('\n')), cause));
    CHECK(!contains(message, "No file"));
  }
  CHECK(result_for({{"ann/step1_one_thread.cu", "begun"}})["status"] == "not-started");
}

TEST_CASE("thousands of refused entries are summed up in a line") {
  Files entries;
  for (int number = 0; number < 2000; ++number) entries[fmt::format("../{}.cu", number)] = "";
  const grading::Student student = sorted_class({{"ann.zip", zipped(entries)}}).students.at(0);
  REQUIRE(student.unplaced.size() == 1);
  CHECK(student.unplaced[0].path.ends_with(" and 1999 more files"));
}

}  // namespace course::test
