#include "grading/classes.hpp"

using namespace course;
using namespace course::grading;
using test::Files;
using test::zipped;

namespace {

Submissions sort_all(const sys::Path& place) {
  return sort_class(place, test::context().catalog, test::context().catalog.choose(""));
}

// "name: step=contents ...; " for each student. A folder and its zip must agree.
std::string sorted(const Files& files) {
  const sys::TemporaryFolder folder;
  for (const auto& [name, contents] : files) sys::write_file(folder / "class" / name, contents);
  write_zip(folder / "class.zip", files);
  std::vector<std::string> summaries;
  for (const char* place : {"class", "class.zip"}) {
    std::string& summary = summaries.emplace_back();
    const Submissions all = sort_all(folder / place);
    for (const Student& student : all.students) {
      summary += student.name + (student.origin.late ? " late:" : ":");
      for (const auto& [id, file] : student.files) summary += ' ' + id + '=' + file.contents;
      summary += std::string(student.unplaced.size(), '?') + "; ";
    }
    summary += std::string(all.unplaced.size(), '?');
  }
  CHECK(summaries[0] == summaries[1]);
  return summaries[0];
}

// "place=contents ..." for the headers of the first student's step 1.2, and a ? for each file that
// is not graded.
std::string headers_in(Files files) {
  files["zoe/step2_tree.cu"] = "";
  files["zoe/a.h"] = "another student's";
  const sys::TemporaryFolder folder;
  write_zip(folder / "class.zip", files);
  const Student student = sort_all(folder / "class.zip").students.at(0);
  std::string summary;
  for (const auto& [place, contents] : student.sources.at("1.2")) {
    if (place.filename() == "step2_tree.cu") continue;
    summary += place.string() + '=' + contents.substr(0, contents.find('\n')) + ' ';
  }
  return summary + std::string(student.unplaced.size(), '?');
}

std::string including(const std::string& name) { return "\n#include \"" + name + "\"\n"; }

}  // namespace

TEST_CASE("a folder for each student, at any depth") {
  CHECK(sorted({{"hw/ann/step2_tree.cu", "a"},
                {"hw/bo b/deep/er/Step2_Tree.cu", "b"},
                {"hw/cy/notes.txt", ""},
                {"hw/list.txt", ""},
                {"__MACOSX/hw/ann/._step2_tree.cu", ""}}) == "ann: 1.2=a; bo b: 1.2=b; cy:?; ?");
  CHECK(sorted({{"mon/ann/step2_tree.cu", "a"},
                {"mon/bo/step2_tree.cu", "b"},
                {"tue/ann/step2_tree.cu", "c"}}) ==
        "ann (mon): 1.2=a; ann (tue): 1.2=c; bo: 1.2=b; ");
}

TEST_CASE("of a clone, the workspace is graded and the published solution never") {
  CHECK(sorted({{"ann/.git/HEAD", ""},
                {"ann/solutions/01_block_max/step1_one_thread.cu", "s"},
                {"ann/chapters/01_block_max/step2_tree.cu", "c"},
                {"ann/workspace/01_block_max/step2_tree.cu", "w"}}) == "ann: 1.2=w??; ");
}

TEST_CASE("Canvas, with a resubmission and a zip") {
  CHECK(sorted({{"doeann_11_500_step2_tree.cu", "old"},
                {"doeann_LATE_11_900_step2_tree-1.cu", "new"},
                {"roebo_12_501_work.zip", zipped({{"w/step2_tree.cu", "z"}})}}) ==
        "doeann late: 1.2=new?; roebo: 1.2=z; ");
}

TEST_CASE("Moodle, and a zip for each student") {
  CHECK(sorted({{"Ann Doe_7_assignsubmission_file/step2_tree.cu", "a"},
                {"Ann Doe_8_assignsubmission_file_/w.zip", zipped({{"step2_tree.cu", "b"}})}}) ==
        "Ann Doe (7): 1.2=a; Ann Doe (8): 1.2=b; ");
  CHECK(sorted({{"ann.zip", zipped({{"step2_tree.cu", "a"}})}, {"bo.zip", "damaged"}}) ==
        "ann: 1.2=a; bo:?; ");
}

TEST_CASE("entries that lead out, oversized files and links are listed and not read") {
  CHECK(sorted({{"ann.zip", zipped({{"../bo/step2_tree.cu", "x"},
                                    {"step1_one_thread.cu", std::string(1 << 20, ' ')}})},
                {"bo/step2_tree.cu", "b"}}) == "ann:??; bo: 1.2=b; ");
  const sys::TemporaryFolder folder;
  create_directories(folder / "ann");
  create_symlink(test::context().solutions() / "01_block_max/step2_tree.cu",
                 folder / "ann/step2_tree.cu");
  const Student ann = sort_all(folder.path()).students.at(0);
  CHECK(ann.files.empty());
  CHECK(test::contains(ann.unplaced.at(0).reason, "link"));
}

TEST_CASE("own headers are found as the compiler would find them") {
  CHECK(headers_in({{"ann/workspace/01_block_max/step2_tree.cu", including("sub/a.h")},
                    {"ann/workspace/01_block_max/sub/a.h", "a" + including("../../b.inl")},
                    {"ann/workspace/01_block_max/sub/a-2.h", "not included"},
                    {"ann/workspace/b.inl", "b" + including("c.cu") + including("b.inl")},
                    {"ann/workspace/c.cu", "c"}}) == "01_block_max/sub/a.h=a b.inl=b c.cu=c ?");
  CHECK(headers_in({{"Ann Doe_7_assignsubmission_file/w.zip",
                     zipped({{"step2_tree.cu", "#define OWN \"a.hpp\"\n#include OWN"},
                             {"a.hpp", "a"}})}}) == "01_block_max/a.hpp=a ");
}

TEST_CASE("own headers are found after a platform has flattened and renamed them") {
  CHECK(headers_in({{"ann_11_500_step2_tree.cu", including("sub/Tree.cuh") + including("p-1.h")},
                    {"ann_11_501_Tree.cuh", "old"},
                    {"ann_LATE_11_900_Tree-1.cuh", "new" + including("../../ops.h")},
                    {"ann_11_502_ops.h", "o"},
                    {"ann_11_503_p-1.h", "1"},
                    {"ann_11_504_p-2.h", "2"},
                    {"bo_12_999_ops.h", "bo's"}}) ==
        "01_block_max/p-1.h=1 01_block_max/sub/Tree.cuh=new ops.h=o ??");
  CHECK(headers_in({{"ann/step2_tree.cu", including("../lib/b.h")}, {"ann/b.h", "b"}}) ==
        "lib/b.h=b ");
}

TEST_CASE("a header never leads out, replaces the course's, or is a published solution") {
  const auto taken = [](const std::string& name, const std::string& file, size_t size = 1) {
    return headers_in({{"ann/step2_tree.cu", including(name)},
                       {"ann/chapters/notes.txt", ""},
                       {"ann/" + file, std::string(size, 'x')}});
  };
  CHECK(taken("b.h", "b.h") == "01_block_max/b.h=x ?");
  CHECK(taken("../../b.h", "b.h") == "??");
  CHECK(taken("/tmp/b.h", "b.h") == "??");
  CHECK(taken("step2_tree.cu/b.h", "b.h") == "??");
  CHECK(taken("../zoe/a.h", "b.h") == "??");
  CHECK(taken("steps.hpp", "steps.hpp") == "??");
  CHECK(taken("../01_block_max/steps.hpp", "steps.hpp") == "??");
  CHECK(taken("support/grid.cuh", "grid.cuh") == "??");
  // As in `check`, a changed copy at the very place is the student's own header.
  CHECK(taken("support/grid.cuh", "support/grid.cuh") == "01_block_max/support/grid.cuh=x ?");
  CHECK(taken("solutions/01_block_max/b.cu", "solutions/01_block_max/b.cu") == "??");
  CHECK(taken("b.h", "b.h", 1 << 20) == "??");
}
