#include "harness/estimate_table.hpp"

#include <sstream>

#include "base/text.hpp"

namespace course {

static const Projection* projection_of(const std::vector<Projection>& all, const std::string& job) {
  const auto found = std::ranges::find(all, job, &Projection::job);
  return found == all.end() ? nullptr : &*found;
}

std::optional<EstimateRow> estimate_row(const Step& step, const std::string& job,
                                        const std::vector<Projection>& yours,
                                        const Projections& known) {
  const Projection* mine = projection_of(yours, job);
  const Projection* solution =
      known.contains(step.id) ? projection_of(known.at(step.id), job) : nullptr;
  const Projection* shown = mine != nullptr ? mine : solution;
  if (shown == nullptr) return std::nullopt;

  EstimateRow row{step.jobs.size() > 1 ? fmt::format("{} [{}]", step.id, job) : step.id,
                  shown->scales() ? std::min<size_t>(realistic_size, step.slow_above)
                                  : shown->calls.front().size};
  const auto time_of = [&](const Projection* projection) -> std::optional<ProjectedTime> {
    if (projection == nullptr ||
        (!projection->scales() && projection->calls.front().size != row.size)) {
      return std::nullopt;
    }
    return projection->at(row.size, emu::chosen_card());
  };
  row.yours = time_of(mine);
  row.solution = time_of(solution);
  for (const auto& [id, projections] : known) {
    if (std::isdigit(static_cast<unsigned char>(id.front())) != 0)
      continue;  // a peer has its title
    const std::optional<ProjectedTime> time = time_of(projection_of(projections, job));
    if (!time || (row.library && row.library->microseconds <= time->microseconds)) continue;
    row.library = time;
    row.library_name = id;
  }
  return row;
}

std::string estimate_table(const std::vector<EstimateRow>& rows, const std::string& indent) {
  if (rows.empty()) return "";
  std::vector<std::vector<std::string>> table = {{"step", "elements"}};
  for (const EstimateRow& row : rows) table.push_back({row.name, fmt::to_string(row.size)});
  for (const auto& [heading, column] :
       {std::pair("yours", &EstimateRow::yours), std::pair("solution", &EstimateRow::solution),
        std::pair("library", &EstimateRow::library)}) {
    const auto member = column;
    if (std::ranges::none_of(rows,
                             [&](const EstimateRow& row) { return (row.*member).has_value(); }))
      continue;
    table.front().emplace_back(heading);
    for (size_t index = 0; index < rows.size(); ++index) {
      const std::optional<ProjectedTime>& time = rows[index].*column;
      table[index + 1].push_back(time ? emu::describe_time(time->microseconds) : "-");
    }
  }

  std::istringstream lines(sys::aligned_table(table, 1));
  std::string line;
  std::getline(lines, line);
  std::string whole = fmt::format("\n{0}estimates for the {1}, not measurements\n{0}{2}\n", indent,
                                  emu::chosen_card().label(), line);
  std::string sentences;
  for (const EstimateRow& row : rows) {
    std::getline(lines, line);
    whole += fmt::format("{}{}{}\n", indent, line, row.library ? "  " + row.library_name : "");
    sentences += fmt::format("{}{}{} {}\n", indent, row.yours ? "Your " : "", row.name,
                             emu::describe_bound(row.shown()->bound, row.shown()->costliest_line));
  }
  return whole + sentences;
}

}  // namespace course
