#include "commands/grade/results_folder.hpp"

#include <iostream>

#include "commands/grade/archive.hpp"
#include "commands/grade/assignment.hpp"
#include "commands/grade/marks/feedback.hpp"
#include "commands/grade/reports.hpp"
#include "harness/verdict_json.hpp"

namespace course::grading {
namespace {

bool is_within(const sys::Path& inner, const sys::Path& outer) {
  const auto whole = [](const sys::Path& path) {
    return (weakly_canonical(absolute(path)) / "").string();
  };
  return whole(inner).starts_with(whole(outer));
}

}  // namespace

ResultsFolder::ResultsFolder(const sys::Path& folder, const std::vector<std::string>& inputs)
    : folder_(folder) {
  for (const std::string& input : inputs) {
    if (is_within(input, folder) || is_within(folder, input)) {
      throw sys::UsageError(fmt::format("--out must lie apart from {}", input));
    }
  }
  if (exists(folder) && !(is_directory(folder) && is_empty(folder)) &&
      !exists(folder / "class-seed.txt")) {
    throw sys::UsageError(
        fmt::format("\"{}\" holds something other than grades. Give --out a new or empty folder.",
                    folder.string()));
  }
}

uint64_t ResultsFolder::settle_seed(std::optional<uint64_t> given) const {
  const sys::Path record = folder_ / "class-seed.txt";
  uint64_t seed = given.value_or(secret_seed());
  if (!given && exists(record) && !(std::istringstream(sys::read_file(record)) >> seed)) {
    throw sys::UsageError(
        fmt::format("\"{}\" does not hold a number. Give --seed.", record.string()));
  }
  if (create_directories(folder_)) permissions(folder_, std::filesystem::perms::owner_all);
  sys::write_file(record, fmt::format("{}\n", seed));
  return seed;
}

// The copy may have been edited in place, so it is never just replaced.
void ResultsFolder::keep_overrides(const std::string& contents) const {
  const sys::Path kept = kept_overrides(folder_);
  if (exists(kept)) {
    if (sys::read_file(kept) == contents) return;
    const sys::Path backup = sys::unused_backup_name(kept);
    rename(kept, backup);
    std::cout << "The new overrides replace the earlier ones, which are now " << backup.string()
              << '\n';
  }
  sys::write_file(kept, contents);
}

void ResultsFolder::publish(const Installation& installation, const nlohmann::json& grades,
                            const Paperwork& papers) const {
  const std::string style =
      sys::read_file(installation.root / "common/commands/grade/assets/report.css");
  if (papers.overrides) keep_overrides(papers.overrides->contents);
  remove_all(folder_ / "feedback");
  std::map<sys::Path, std::string> feedback;
  for (const nlohmann::json& student : grades.at("students")) {
    const std::string page = feedback_page(grades, student, style);
    sys::write_file(folder_ / "feedback" / (student.value("folder", "") + ".html"), page);
    for (const std::string& place : feedback_places(student, papers)) {
      feedback[place] = place.ends_with(".txt") ? feedback_text(grades, student) : page;
    }
  }
  write_zip(folder_ / "feedback.zip", feedback);
  sys::write_file(folder_ / "index.html", class_page(grades, style));
  sys::write_file(folder_ / "grades.csv", grades_csv(grades));
  sys::write_file(folder_ / "review.csv", review_csv(grades));
  sys::write_file(folder_ / "grades.json", printable(grades) + '\n');
  const sys::Path upload = folder_ / "upload.csv";
  if (papers.gradebook) {
    sys::write_file(upload, upload_csv(grades, *papers.gradebook));
  } else if (remove(upload)) {
    std::cout << "upload.csv was out of date, and is removed. --roster makes it again.\n";
  }
  std::cout << summary(grades, papers, folder_);
}

}  // namespace course::grading
