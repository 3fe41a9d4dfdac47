#include "commands/grade/marks/review.hpp"

#include "harness/verdict_json.hpp"

namespace course::grading {
namespace {

struct Doubt {
  std::string reason;
  std::string detail;
  bool is_about_copying = false;
};

std::string first_line(const std::string& message) {
  return message.substr(0, std::min<size_t>(message.find('\n'), 300));
}

// Those of a step's result or of a group's that say nothing about whether the answer is right.
std::optional<Doubt> doubt_in_verdict(const nlohmann::json& result) {
  const Status status = status_named(result.at("status"));
  const std::string message = first_line(result.value("message", ""));
  if (status == Status::unsupported) return Doubt{"unsupported", message};
  if (status == Status::timeout) return Doubt{"timed out", message};
  if (result.contains("limits")) return Doubt{"past a limit", first_line(result["limits"])};
  return std::nullopt;
}

class Reviewer {
 public:
  explicit Reviewer(nlohmann::json& grades) : grades_(grades) {
    grades_["review"] = nlohmann::json::array();
    for (const nlohmann::json& student : grades_["students"]) {
      for (const nlohmann::json& result : student["steps"]) {
        if (result.contains("tokens"))
          authors_[{result["id"], result["tokens"]}].push_back(student["student"]);
      }
    }
  }

  void review_steps(nlohmann::json& student) {
    // A comment alone must not give a 0 to someone who handed in nothing.
    student["held"] =
        student.contains("absent") && student["score"] == 0 && !student.contains("automatic_score");
    if (student["held"]) add(student, {no_submission, "the overrides give no total"}, "held");
    for (nlohmann::json& result : student["steps"]) {
      const bool is_settled =
          result.contains("automatic_score") || student.contains("automatic_score");
      const bool lost_points = result["score"] < result["max_score"];
      for (const Doubt& doubt : doubts_in(result, student["student"])) {
        // A copy's verdict is sound, so only its 0 waits.
        const bool holds =
            !is_settled && lost_points && (!doubt.is_about_copying || result["score"] == 0);
        if (holds) student["held"] = result["held"] = true;
        add(student, doubt,
            holds        ? "held"
            : is_settled ? "settled"
                         : "open",
            result["id"], result.value("source", ""));
      }
    }
  }

  void review_strays() {
    for (const nlohmann::json& file : grades_["unplaced"]) {
      if (file.value("may_be_work", false))
        add(nlohmann::json::object(), {"no owner", file["reason"]}, "open", "", file["path"]);
    }
  }

  void review_roster(const Gradebook& gradebook) {
    std::vector<size_t> claims(gradebook.entries().size());
    for (const nlohmann::json& student : grades_["students"]) {
      for (const size_t index : student["roster_entries"]) ++claims[index];
    }
    for (nlohmann::json& student : grades_["students"]) {
      if (student["roster_entries"].empty())
        add(student, {not_on_roster, why_not_found(student)}, "open");
      for (const size_t index : student["roster_entries"]) {
        const Gradebook::Entry& entry = gradebook.entries()[index];
        if (!entry.closed.empty()) add(student, {takes_no_mark, entry.closed}, "open");
        if (claims[index] == 1 || student.contains("automatic_score")) continue;
        student["held"] = true;
        add(student, {"several submissions", "another one belongs to the same row of the roster"},
            "held");
      }
    }
    for (size_t index = 0; index < claims.size(); ++index) {
      const Gradebook::Entry& entry = gradebook.entries()[index];
      if (claims[index] != 0) continue;
      add({{"student", entry.name}, {"id", entry.id}},
          {no_submission, "the roster's cell is left as it was"}, "open");
    }
  }

 private:
  static std::string why_not_found(const nlohmann::json& student) {
    const std::string id = student["id"];
    if (student.value("name_in_download", "") == "anon_" + id)
      return "Canvas imports no marks while an assignment is anonymous";
    return id.empty() ? "no row, or more than one, has this name or login" : "no row has this id";
  }

  std::vector<Doubt> doubts_in(const nlohmann::json& result, const std::string& author) {
    std::vector<Doubt> doubts;
    for (const nlohmann::json& doubt : result.value("doubts", nlohmann::json::array())) {
      doubts.push_back({doubt["reason"], doubt["detail"]});
    }
    std::optional<Doubt> open = doubt_in_verdict(result);
    for (const nlohmann::json& group : result.value("groups", nlohmann::json::array())) {
      if (!open) open = doubt_in_verdict(group);
    }
    if (open) doubts.push_back(*open);
    if (!result.contains("tokens")) return doubts;

    const std::vector<std::string>& authors = authors_.at({result["id"], result["tokens"]});
    const nlohmann::json& solutions = grades_["solutions"];
    const auto solution = solutions.find(result.value("id", ""));
    if (solution != solutions.end() &&
        solution->value("tokens", "") == result.value("tokens", "")) {
      doubts.push_back(
          {"same as the solution", "the tokens equal those of the step's solution", true});
    } else if (authors.size() > 1) {
      doubts.push_back({"same as another student",
                        "the tokens equal those of " + others(authors, author), true});
    }
    return doubts;
  }

  static std::string others(const std::vector<std::string>& authors, const std::string& author) {
    constexpr size_t most_names = 5;
    std::string list;
    size_t named = 0;
    for (const std::string& other : authors) {
      if (other == author) continue;
      if (named == most_names)
        return fmt::format("{} and {} more", list, authors.size() - 1 - named);
      list += (named++ == 0 ? "" : "; ") + other;
    }
    return list;
  }

  void add(const nlohmann::json& student, const Doubt& doubt, const std::string& state,
           const std::string& step = "", const std::string& file = "") {
    const nlohmann::json item = {{"student", student.value("student", "")},
                                 {"id", student.value("id", "")},
                                 {"step", step},
                                 {"reason", doubt.reason},
                                 {"detail", doubt.detail},
                                 {"file", file},
                                 {"state", state}};
    grades_["review"].push_back(nlohmann::json::parse(printable(item)));
  }

  nlohmann::json& grades_;
  std::map<std::pair<std::string, std::string>, std::vector<std::string>>
      authors_;  // by step and tokens
};

}  // namespace

void add_review(nlohmann::json& grades, const std::optional<Gradebook>& gradebook) {
  Reviewer reviewer(grades);
  for (nlohmann::json& student : grades["students"]) reviewer.review_steps(student);
  reviewer.review_strays();
  if (gradebook) reviewer.review_roster(*gradebook);
}

}  // namespace course::grading
