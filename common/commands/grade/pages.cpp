#include <set>

#include "commands/grade/marks/feedback.hpp"
#include "commands/grade/reports.hpp"
#include "harness/verdict.hpp"

namespace course::grading {
namespace {

using Json = nlohmann::json;
using Row = std::vector<std::string>;

// Counts that tell one method from another.
const Row shown_counts = {"launches",           "load_sectors", "store_sectors", "bank_conflicts",
                          "divergent_branches", "barriers",     "shuffles",      "atomics"};

std::string html(const Json& value) {
  if (value.is_number_float()) return number_text<double>(value);
  if (!value.is_string()) return value.is_null() ? "" : value.dump();
  return escaped_html(value.get_ref<const std::string&>());
}

std::string element(const std::string& tag, const std::string& inside) {
  return fmt::format("<{}>{}</{}>\n", tag, inside, tag.substr(0, tag.find(' ')));
}

std::string table(const Row& heading, const std::vector<Row>& rows) {
  std::string lines;
  for (const std::string& cell : heading) lines += element("th scope=col", cell);
  lines = element("tr", lines);
  for (const Row& row : rows) {
    std::string cells;
    for (const std::string& cell : row) cells += element("td", cell);
    lines += element("tr", cells);
  }
  return element("div class=wide", element("table", lines));
}

std::string page(const std::string& title, const std::string& style, const std::string& body) {
  return fmt::format(
      "<!doctype html>\n"
      "<html lang=en>\n"
      "<meta charset=utf-8>\n"
      "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n{}{}{}{}",
      element("title", title), element("style", style), element("h1", title), body);
}

std::string badge(const Json& result) {
  const std::string status = html(result.at("status"));
  return element(fmt::format("span class=\"status {}\"", status), status);
}

std::string step_name(const Json& step) {
  return html(step.at("id")) + ' ' + html(step.at("title"));
}

std::string link_to(const Json& student) {
  return element(fmt::format("a href=\"feedback/{}.html\"", html(student.at("folder"))),
                 html(student.at("student")));
}

Row counts_row(const std::string& label, const Json& result) {
  Row row = {label};
  for (const std::string& name : shown_counts) {
    row.push_back(html(result.at("counts").value(name, Json())));
  }
  return row;
}

std::string counts_table(const Json& grades, const Json& step, std::vector<Row> rows) {
  Row heading = {"counted on the emulator"};
  for (std::string name : shown_counts) {
    std::ranges::replace(name, '_', ' ');
    heading.push_back(name);
  }
  const Json solution = grades.at("solutions").value(step.value("id", ""), Json::object());
  if (solution.contains("counts"))
    rows.insert(rows.begin(), counts_row("<b>solution</b>", solution));
  return table(heading, rows);
}

std::string unplaced_list(const Json& files) {
  std::string items;
  for (const Json& file : files) {
    items += element(
        "li", fmt::format("<code>{}</code>: {}", html(file.at("path")), html(file.at("reason"))));
  }
  return element("ul", items);
}

std::string scores_section(const Json& grades) {
  Row heading = {"student", "score of " + html(grades.at("max_score"))};
  for (const Json& step : grades.at("steps")) heading.push_back(step_name(step));
  std::vector<Row> rows;
  for (const Json& student : grades.at("students")) {
    Row& row = rows.emplace_back(
        Row{link_to(student) + (student.at("late") ? " (late)" : ""), html(student.at("score"))});
    for (const Json& result : student.at("steps")) row.push_back(badge(result));
  }
  return element("h2", "Scores") + table(heading, rows);
}

std::string review_section(const Json& grades) {
  std::vector<Row> rows;
  for (const Json& item : grades.at("review")) {
    Row& row = rows.emplace_back();
    for (const char* key : {"student", "step", "reason", "detail", "state"})
      row.push_back(html(item.at(key)));
  }
  if (rows.empty()) return "";
  return element("h2", "To review") + table({"student", "step", "reason", "detail", "state"}, rows);
}

std::string groups_part(const Json& result) {
  if (!result.contains("groups")) return "";
  std::vector<Row> rows;
  std::string messages;
  for (const Json& group : result["groups"]) {
    rows.push_back(
        {group_title(group), badge(group), html(group.at("score")), html(group.at("max_score"))});
    if (const std::string own = own_message(group, result); !own.empty()) {
      messages += element("h3", group_title(group)) + element("pre", html(own));
    }
  }
  return table({"group of cases", "verdict", "points", "of"}, rows) + messages;
}

std::string paragraphs(const std::vector<std::string>& sentences) {
  std::string all;
  for (const std::string& each : sentences) all += element("p class=remark", html(each));
  return all;
}

std::string faults_section(const Json& grades) {
  std::map<std::string, std::map<std::string, size_t>> steps_by_fault;
  std::map<std::string, std::set<std::string>> students_by_fault;
  for (const Json& student : grades.at("students")) {
    for (const Json& result : student.at("steps")) {
      if (!is_failure(status_named(result.at("status")))) continue;
      std::set<std::string> faults;
      for (const Json& finding : result.at("findings")) {
        if (finding.at("severity") == "error") faults.insert(html(finding.at("kind")));
      }
      if (faults.empty()) faults.insert(html(result.at("status")));
      for (const std::string& fault : faults) {
        ++steps_by_fault[fault][html(result.at("id"))];
        students_by_fault[fault].insert(student.value("student", ""));
      }
    }
  }
  std::vector<Row> rows;
  for (const auto& [fault, steps] : steps_by_fault) {
    std::string where;
    for (const auto& [id, times] : steps)
      where += fmt::format("{}{} ({})", where.empty() ? "" : ", ", id, times);
    rows.push_back({fault, fmt::to_string(students_by_fault[fault].size()), where});
  }
  std::ranges::sort(rows, std::greater{}, [&](const Row& row) {
    return std::pair(students_by_fault[row[0]].size(), row[0]);
  });
  return element("h2", "Commonest faults") +
         (rows.empty() ? element("p", "None.") : table({"fault", "students", "in steps"}, rows));
}

std::string speed_table(const Json& grades, size_t step) {
  std::multimap<double, std::string> fastest_first;
  const auto enter = [&](const Json& result, const std::string& who) {
    const Json time = result.value("microseconds", Json());
    if (time.is_number()) fastest_first.emplace(time.get<double>(), who);
  };
  enter(grades.at("solutions").value(grades["steps"][step].value("id", ""), Json::object()),
        "<b>solution</b>");
  for (const Json& student : grades.at("students")) enter(student["steps"][step], link_to(student));
  std::vector<Row> rows;
  for (const auto& [time, who] : fastest_first) {
    rows.push_back({who, fmt::to_string(rows.size() + 1), decimals(time, 1)});
  }
  return rows.empty() ? "" : table({"timed on the GPU", "rank", "microseconds"}, rows);
}

std::string costs_section(const Json& grades) {
  std::string section = element("h2", "Costs beside the solution's");
  for (size_t index = 0; index < grades.at("steps").size(); ++index) {
    const Json& step = grades["steps"][index];
    std::vector<Row> rows;
    for (const Json& student : grades.at("students")) {
      const Json& result = student.at("steps").at(index);
      if (result.contains("counts")) rows.push_back(counts_row(link_to(student), result));
    }
    const std::string tables =
        speed_table(grades, index) + (rows.empty() ? "" : counts_table(grades, step, rows));
    if (!tables.empty())
      section += element("details", element("summary", step_name(step)) + tables);
  }
  return section;
}

std::string unplaced_section(const Json& grades) {
  std::string lists = grades.at("unplaced").empty() ? "" : unplaced_list(grades["unplaced"]);
  for (const Json& student : grades.at("students")) {
    const Json& files = student.at("unplaced");
    if (files.empty()) continue;
    const std::string summary = fmt::format("{} ({})", html(student.at("student")), files.size());
    lists += element(files.size() > 5 ? "details" : "details open",
                     element("summary", summary) + unplaced_list(files));
  }
  return element("h2", "Files that were not graded") +
         (lists.empty() ? element("p", "None.") : lists);
}

}  // namespace

std::string escaped_html(const std::string& words) {
  std::string escaped;
  for (const char letter : words) {
    const bool is_markup = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return escaped;
}

std::string class_page(const nlohmann::json& grades, const std::string& style) {
  const std::string summary =
      fmt::format("{} students, judged on the {}{}.", grades.at("students").size(),
                  html(grades.at("backend")), grades.at("sandbox") ? "" : " without a sandbox");
  return page("Class results", style,
              element("p", summary) + scores_section(grades) + review_section(grades) +
                  faults_section(grades) + costs_section(grades) + unplaced_section(grades));
}

std::string feedback_page(const nlohmann::json& grades, const nlohmann::json& student,
                          const std::string& style) {
  std::string body = element(
      "p", fmt::format("<b>{} of {} points</b>, judged on the {}.", html(student.at("score")),
                       html(grades.at("max_score")), html(grades.at("backend"))));
  body += paragraphs(remarks_on(student));
  for (const Json& result : student.at("steps")) {
    body += element("h2", step_name(result));
    std::string line = fmt::format("{}{} of {}", badge(result), html(result.at("score")),
                                   html(result.at("max_score")));
    if (result.contains("source")) line += " for " + element("code", html(result["source"]));
    body += element("p", line) + paragraphs(remarks_on(result));
    if (!result.value("message", "").empty()) body += element("pre", html(result["message"]));
    body += groups_part(result);
    if (const std::string note = unchecked_line(result); !note.empty())
      body += element("p", html(note));
    if (result.contains("counts"))
      body += counts_table(grades, result, {counts_row("yours", result)});
  }
  if (!student.at("unplaced").empty()) {
    body += element("h2", "Files that were not graded") + unplaced_list(student["unplaced"]);
  }
  return page("Feedback for " + html(student.at("student")), style, body);
}

}  // namespace course::grading
