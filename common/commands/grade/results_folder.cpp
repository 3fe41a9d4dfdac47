#include "commands/grade/results_folder.hpp"

#include <iostream>

#include "commands/grade/assignment.hpp"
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

// Quoted as JSON, since a file's name may hold a terminal's control codes.
void print_unplaced(const nlohmann::json& grades) {
  constexpr size_t most_lines = 20;
  nlohmann::json files = grades.at("unplaced");
  for (const nlohmann::json& student : grades.at("students")) {
    files.insert(files.end(), student.at("unplaced").begin(), student.at("unplaced").end());
  }
  if (files.empty()) return;
  std::cout << "Not graded:\n";
  for (size_t index = 0; index < std::min(files.size(), most_lines); ++index) {
    const std::string reason = files[index]["reason"].dump();
    std::cout << "  " << files[index]["path"] << ": " << reason.substr(1, reason.size() - 2)
              << '\n';
  }
  if (files.size() > most_lines) {
    std::cout << "  and " << files.size() - most_lines << " more, which the class page lists\n";
  }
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

void ResultsFolder::publish(const Installation& installation, const nlohmann::json& results) const {
  const std::string json = printable(results);
  const nlohmann::json grades = nlohmann::json::parse(json);  // now all in UTF-8
  const std::string style =
      sys::read_file(installation.root / "common/commands/grade/assets/report.css");
  remove_all(folder_ / "feedback");
  for (const nlohmann::json& student : grades.at("students")) {
    sys::write_file(folder_ / "feedback" / (student.value("folder", "") + ".html"),
                    feedback_page(grades, student, style));
  }
  sys::write_file(folder_ / "index.html", class_page(grades, style));
  sys::write_file(folder_ / "grades.csv", grades_csv(grades));
  sys::write_file(folder_ / "grades.json", json + '\n');

  print_unplaced(grades);
  std::cout << "Students graded: " << grades.at("students").size() << ", on the "
            << grades.value("backend", "") << ". See " << (folder_ / "index.html").string()
            << " and grades.csv beside it.\n";
}

}  // namespace course::grading
