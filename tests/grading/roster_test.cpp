// From the platform's file to upload.csv and feedback.zip.
#include "commands/grade/marks/feedback.hpp"
#include "commands/grade/reports.hpp"
#include "grading/classes.hpp"

namespace course::test {
namespace {

const Files canvas_class = {{"onestudent_101_9001_step2_tree.cu", tree_file()},
                            {"twostudent_LATE_102_9002_step2_tree.cu", tree_file("over-budget")},
                            {"threestudent_103_9003_step2_tree.cu", tree_file("unsupported")},
                            {"fourstudent_104_9004_step2_tree.cu", tree_file("wrong")},
                            {"fivestudent_105_9005_step2_tree.cu", tree_file("passed too")},
                            {"ninestudent_109_9009_step2_tree.cu", tree_file("passed as well")}};

// With the marks of the first, the second and the fourth student.
std::string gradebook(const std::array<std::string, 3>& marks = {}) {
  return fmt::format(
      "Student,ID,SIS Login ID,Section,Quiz (6),Lab 1 (7),Current Score (2025)\n"
      ",,,,,Manual Posting,\n"
      "    Points Possible,,,,5.00,2.00,(read only)\n"
      "\"One, Student\",101,one@example.edu,A,4.50,{},90.00\n"
      "\"Two, \"\"Stu\"\"\",102,two,A,,{},\n"
      "\"Three, Student\",103,three,A,,,\n"
      "\"Four, Student\",104,four,A,,{},\n"
      "\"Five, Student\",105,five,A,,EX,\n"
      "\"Six, Student\",106,six,A,,1.00,\n",
      marks[0], marks[1], marks[2]);
}

const std::string worksheet_header =
    "\xef\xbb\xbfIdentifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified "
    "(grade)\",\"Feedback comments\"\r\n";

std::string upload(const Files& files, const grading::Paperwork& papers) {
  return grading::upload_csv(grading::settle_marks(judged_class(files), papers), *papers.gradebook);
}

std::string canvas_upload(const std::string& roster, const std::string& overrides = "") {
  return upload(canvas_class, papers_of(roster, overrides, "lab 1"));
}

// As a spreadsheet in another country saves it.
std::string with_semicolons(std::string csv) {
  std::ranges::replace(csv, ',', ';');
  sys::replace_all(csv, ".00", ",00");
  sys::replace_all(csv, "\n", "\r\n");
  return csv;
}

}  // namespace

TEST_CASE("Canvas's gradebook comes back with the marks, scaled, and otherwise as it was") {
  const std::string filled = gradebook({"2", "0.8", "0"});
  CHECK(canvas_upload(gradebook()) == filled);
  CHECK(canvas_upload("sep=,\nMy class\n\n" + gradebook() + ",,,,,,\n") == filled);
  CHECK(canvas_upload(replaced(gradebook(), ",101,", ",101.0,")) ==
        replaced(filled, ",101,", ",101.0,"));
  CHECK(
      contains(canvas_upload(replaced(gradebook(), "Points P", "Points\xc2\xa0P")), ",A,4.50,2,"));
  CHECK(canvas_upload(with_semicolons(gradebook())) ==
        replaced(with_semicolons(filled), "0.8", "0,8"));
  CHECK(canvas_upload("Student\tID\tSection\tLab 1 (7)\nOne, Student\t101\n") ==
        "\"Student\",\"ID\",\"Section\",\"Lab 1 (7)\"\n\"One, Student\",\"101\",,10\n");
}

TEST_CASE("those on one side only are named") {
  const grading::Paperwork papers = papers_of(gradebook(), "", "7");
  const std::string said =
      grading::summary(grading::settle_marks(judged_class(canvas_class), papers), papers, "out");
  CHECK(contains(said,
                 "without a submission:\n  \"Six, Student\", id 106\nHanded in, but not on the "
                 "roster:\n  \"ninestudent\", id 109\nExcused"));
  CHECK(contains(said, "\"threestudent\", id 103, step 1.2: unsupported"));
  CHECK(contains(said, "scaled from 10 points to 2"));
}

TEST_CASE("plain folders are found by name or login, and two for one row are held") {
  CHECK(upload({{"student_one/a.cu", tree_file()},
                {"two/a.cu", tree_file("over-budget")},
                {"104/a.cu", tree_file("wrong")}},
               papers_of(gradebook(), "", "Lab 1 (7)")) == gradebook({"2", "1", "0"}));
  CHECK(upload({{"student_one/a.cu", tree_file()}, {"one/a.cu", tree_file()}},
               papers_of(gradebook(), "", "7")) == gradebook());
}

TEST_CASE("an override may name a student who handed in nothing") {
  CHECK(contains(canvas_upload(gradebook(), "student,score\nsix,7.5\n"), ",106,six,A,,1.5,\n"));
  CHECK(contains(canvas_upload(gradebook(), "student,comment\nsix,Ill\n"), ",106,six,A,,1.00,\n"));
}

TEST_CASE("Moodle's worksheet says who is late, and takes the comments") {
  const auto worksheet = [](const std::string& one, const std::string& comment,
                            const std::string& two) {
    return fmt::format(
        "{}\"Participant 301\",\"student one\",\"Submitted for grading - 2 hours "
        "late\",{},100.00,-,{}\r\n"
        "\"Participant 302\",\"student_two\",\"Submitted for "
        "grading\",{},100.00,-,\"two\nlines\"\r\n",
        worksheet_header, one, comment, two);
  };
  const Files files = {
      {"student one_301_assignsubmission_file/step2_tree.cu", tree_file()},
      {"Participant_302_assignsubmission_file/step2_tree.cu", tree_file("over-budget")}};
  const grading::Paperwork papers = papers_of(worksheet("", "", ""), "id,comment\n301,=a<b\n");
  CHECK(upload(files, papers) == worksheet("80", "\"<p>=a&#60;b</p>\"", "50"));
  const nlohmann::json grades = grading::settle_marks(judged_class(files), papers);
  CHECK(grading::feedback_places(grades["students"][0], papers) ==
        std::vector<std::string>{"student two_302_assignsubmission_file_/feedback.html"});
  CHECK(contains(grading::grades_csv(grades), "\"student one\",8,10,301,yes"));
  CHECK(upload(files,
               papers_of("ID;Bewertung;Bestwertung\nTeilnehmer/in302;;3,00\n", "", "Bewertung")) ==
        "ID;Bewertung;Bestwertung\nTeilnehmer/in302;1.5;3,00\n");
}

TEST_CASE("a group in Moodle gives its mark to its members, and not to whoever has its number") {
  CHECK(upload({{"Team A_3_assignsubmission_file/step2_tree.cu", tree_file()}},
               papers_of("Identifier,Group,Grade\nParticipant 1,Team A,\nParticipant 2,Team "
                         "A,\nParticipant 3,Team B,\n")) ==
        "Identifier,Group,Grade\nParticipant 1,Team A,10\nParticipant 2,Team A,10\nParticipant "
        "3,Team B,\n");
}

TEST_CASE("a roster that does not fit is refused with the cause") {
  const auto complaint = [](const std::string& roster, const std::string& assignment) {
    return complaint_of([&] { upload(canvas_class, papers_of(roster, "", assignment)); });
  };
  CHECK(complaint(gradebook(), "")
            .ends_with(
                "several assignments. Give --assignment one of these:\n  Quiz (6)\n  Lab 1 (7)"));
  CHECK(contains(complaint(gradebook(), "Lab 2"), "no assignment named \"Lab 2\""));
  CHECK(contains(complaint(replaced(gradebook(), ",101,", ",1.01E+02,"), "7"),
                 ":4: the ID \"1.01E+02\""));
  CHECK(contains(complaint(replaced(gradebook(), "2.00", "\"1,000\""), "7"), "two ways"));
  CHECK(contains(complaint(gradebook() + "\"open", "7"), ":10: a quote opens"));
  CHECK(contains(complaint("\xff\xfeS", ""), "UTF-16"));
  CHECK(contains(complaint("name,mark\nann,3\n", ""), "header of Canvas's gradebook"));
  CHECK(contains(complaint("Identifier,Grade,Scale\nParticipant 1,,pass\n", ""), "on a scale"));
  CHECK(contains(complaint("Identifier,Grade\nParticipant 101,\n", ""), "the roster is Moodle's"));
}

}  // namespace course::test
