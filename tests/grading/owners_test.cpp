// Every submitter gets one row, under the right id.
#include "grading/classes.hpp"
#include "harness/random.hpp"

namespace course::test {

// "name#id[ late]: the steps that have a file; " for each student. Each file is one for step 1.2,
// unless its name is that of step 1.1.
static std::string rows_for(const std::vector<std::string>& names) {
  Files files;
  for (const std::string& name : names)
    files[name] = contains(name, "step1") || !contains(name, ".cu") ? "" : tree_file();
  std::string rows;
  for (const grading::Student& student : sorted_class(files).students) {
    rows += fmt::format("{}#{}{}:", student.name, student.origin.id,
                        student.origin.late ? " late" : "");
    for (const auto& [id, file] : student.files) rows += ' ' + id;
    rows += "; ";
  }
  return rows;
}

TEST_CASE("anonymous students in Canvas") {
  CHECK(rows_for({"anon_aB3x9_9101_step1_one_thread.cu", "anon_aB3x9_9102_step2_tree.cu",
                  "LATE_anon_Qr7Zk_9104_step2_tree.cu", "anon_48213_9106_step2_tree.cu",
                  "anon_zzzzz_text.html"}) ==
        "anon_48213#48213: 1.2; anon_Qr7Zk#Qr7Zk late: 1.2; anon_aB3x9#aB3x9: 1.1 1.2; "
        "anon_zzzzz#zzzzz:; ");
}

TEST_CASE("numbers in the name of a group, or of a file") {
  CHECK(rows_for({"lab_3_203_9205_step1_one_thread.cu", "lab_3_203_9206_step2_tree.cu",
                  "lab_4_LATE_204_9208_step2_tree.cu", "5_205_9210_step2_tree.cu",
                  "lab_6_206_text.html"}) ==
        "5#205: 1.2; lab_3#203: 1.1 1.2; lab_4#204 late: 1.2; lab_6#206:; ");
  CHECK(rows_for({"lab_3_203_9205_step2_tree.cu"}) == "lab_3#203: 1.2; ");
  CHECK(rows_for({"one_101_9001_20251234_tree.cu"}) == "one#101: 1.2; ");
  CHECK(rows_for({"one_101_9001_01_tree.cu", "one_101_9002_Makefile"}) == "one#101: 1.2; ");
  CHECK(rows_for({"one_7_9001_20251234_tree.cu", "room_120_8_9002_tree.cu",
                  "two_9_9003_tree.cu"}) == "one#7: 1.2; room_120#8: 1.2; two#9: 1.2; ");
}

TEST_CASE("names that only look like Canvas's") {
  CHECK(rows_for({"CS_101_2025_class/one/step2_tree.cu", "CS_101_2025_class/two/step2_tree.cu"}) ==
        "one#: 1.2; two#: 1.2; ");
  CHECK(rows_for({"one/src/step2_tree.cu", "one/run_1_2_a.txt", "one/run_1_3_a.txt", "two/a.cu"}) ==
        "one#: 1.2; two#: 1.2; ");
  CHECK(rows_for({"hw_1_2_one.zip", "hw_1_2_two.zip"}) == "hw_1_2_one#:; hw_1_2_two#:; ");
}

TEST_CASE("a student without a file that is recognised, in a folder around the class") {
  CHECK(rows_for({"all/one_1_text.html", "all/two_LATE_2_link.html", "all/three_3_77_notes.pdf"}) ==
        "one#1:; three#3:; two#2 late:; ");
  CHECK(rows_for({"one.tar.gz", "two/a.cu"}) == "one#:; two#: 1.2; ");
  CHECK(rows_for({"all/one/a.cu", "all/two/b.cu"}) == "one#: 1.2; two#: 1.2; ");
}

TEST_CASE("Moodle's layouts, and one student in two downloads") {
  CHECK(rows_for({"student one_301_assignsubmission_file_/step2_tree.cu",
                  "student one_301_assignsubmission_onlinetext/onlinetext.html",
                  "student two_302_assignsubmission_file_step2_tree.cu",
                  "Participant_305_assignsubmission_file/step2_tree.cu",
                  "Participant_306_assignsubmission_onlinetext_/onlinetext.html",
                  "Default group_assignsubmission_file/step2_tree.cu"}) ==
        "Default group#: 1.2; Participant (305)#305: 1.2; Participant (306)#306:; student one#301: "
        "1.2; student two#302: 1.2; ");
  CHECK(rows_for({"first/one_1_50_step1_one_thread.cu", "second/one_LATE_1_60_step2_tree.cu"}) ==
        "one#1 late: 1.1 1.2; ");
}

TEST_CASE("random downloads from Canvas are read as they were written, and so is their feedback") {
  const std::vector<std::string> names = {"one",  "lab_3", "lab_12", "7",
                                          "7_up", "zoë",   "a_b_c",  "room_2025"};
  const std::vector<std::string> files = {"a.cu",          "1_a.cu",     "01_block_max.zip",
                                          "20251234_a.cu", "a_1_2_b.cu", "a_LATE_1.cu"};
  Random random(seed());
  for (int download = 0; download < 50; ++download) {
    std::map<std::string, grading::PlatformName> written;
    uint64_t attachment = random.between<uint64_t>(70'000, 700'000);
    written["sure_1_" + fmt::to_string(attachment) + "_a.cu"] = {
        grading::canvas, "sure", "1", false, attachment, "a.cu"};
    for (const std::string& name : names) {
      const std::string id = fmt::to_string(random.between(2, 5000));
      const bool late = random.below(3) == 0;
      for (size_t left = 1 + random.below(2); left > 0; --left) {
        const std::string& file = files[random.below(files.size())];
        written[fmt::format("{}_{}{}_{}_{}", name, late ? "LATE_" : "", id, attachment + 1, file)] =
            {grading::canvas, name, id, late, attachment + 1, file};
        ++attachment;
      }
    }
    std::set<std::string> all;
    for (const auto& [name, meant] : written) all.insert(name);
    const auto read = grading::platform_names(all);
    for (const auto& [name, meant] : written) {
      INFO(name);
      const grading::PlatformName& got = read.at(name);
      CHECK(std::tie(got.student, got.id, got.late, got.file) ==
            std::tie(meant.student, meant.id, meant.late, meant.file));

      // Canvas takes the first two numbers between underscores for the student and the attachment.
      std::vector<std::string> numbers;
      std::istringstream parts(grading::feedback_place(got));
      for (std::string part; std::getline(parts, part, '_');) {
        if (part.find_first_not_of("0123456789") == std::string::npos) numbers.push_back(part);
      }
      CHECK(numbers == std::vector{meant.id, fmt::to_string(meant.attachment)});
    }
  }
}

}  // namespace course::test
