#include "harness/chapter/bench.hpp"

#include <iomanip>
#include <iostream>

#include "harness/verdict_json.hpp"

namespace course {

static double gigabytes_per_second(size_t bytes, double microseconds) {
  return static_cast<double>(bytes) / microseconds / 1000;
}

static std::string decimals(double value, int digits) {
  return text(std::fixed, std::setprecision(digits), value);
}

static double measure_copy_bandwidth(Device& device) {
  const size_t bytes = std::min(size_t{1} << 30, device.free_bytes() / 4);
  const Buffer from(device, {.bytes = bytes}, false);
  const Buffer to(device, {.bytes = bytes}, false);
  const auto copy = [&] { device.copy(to.data(), from.data(), bytes); };
  return gigabytes_per_second(2 * bytes, repeat_timing([&] { return device.time(copy); }).median);
}

std::optional<double> Comparison::microseconds(const std::string& id) const {
  for (const Attempt& attempt : attempts) {
    if (attempt.step->id == id && attempt.verdict.passed()) return attempt.times.median;
  }
  return std::nullopt;
}

Bench::Bench(const Settings& settings, Field& field)
    : settings_(settings),
      field_(field),
      random_(settings.seed),
      copy_bandwidth_(measure_copy_bandwidth(field.device())) {
  if (settings_.json) return;
  std::cout << "backend: gpu (" << field.device().name() << "), seed " << settings.seed
            << "; a device copy moves " << decimals(copy_bandwidth_, 0) << " GB/s\n";
}

const Comparison& Bench::compare(const std::string& job, const std::string& label, Problem problem,
                                 const std::vector<std::string>& only, Timing timing) {
  Comparison& comparison = comparisons_.emplace_back();
  comparison = {job, label, problem.size, problem.least_bytes, {}};
  comparison.attempts = field_.attempt(job, std::move(problem), timing, [&](const Step& step) {
    return only.empty() || std::ranges::count(only, step.id) != 0;
  });
  for (Attempt& attempt : comparison.attempts) attempt.outputs = {};
  if (!settings_.json) std::cout << table_text(comparison) << std::flush;
  return comparison;
}

void Bench::target(const std::string& name, std::optional<double> peer, std::optional<double> step,
                   double ratio) {
  if (peer && step && !settings_.size) targets_.push_back({name, *peer / *step, ratio});
}

void Bench::target(const Comparison& comparison, const std::string& step, const std::string& peer,
                   double ratio) {
  target(text(step, " against ", peer, ": ", comparison.label), comparison.microseconds(peer),
         comparison.microseconds(step), ratio);
}

void Bench::table(const std::string& title, const std::vector<std::vector<std::string>>& rows) {
  tables_.emplace_back(title, rows);
  if (!settings_.json) std::cout << '\n' << title << '\n' << aligned_table(rows, 1);
}

// Each peer's time over this one's: above 1, this one is faster.
static std::vector<std::pair<std::string, double>> ratios(const Comparison& comparison,
                                                          const Attempt& attempt) {
  std::vector<std::pair<std::string, double>> found;
  for (const Attempt& peer : comparison.attempts) {
    if (!peer.step->is_peer || !peer.verdict.passed()) continue;
    found.emplace_back(peer.step->id, peer.times.median / attempt.times.median);
  }
  return found;
}

std::string Bench::table_text(const Comparison& comparison) const {
  std::vector<std::vector<std::string>> table = {{"", "time (us)", "GB/s", "of copy"}};
  std::string explanations;
  for (const Attempt& attempt : comparison.attempts) {
    const Step& step = *attempt.step;
    table.push_back({step.is_peer ? step.title : text(step.id, ' ', step.title)});
    if (!attempt.verdict.passed()) {
      table.back().emplace_back(name_of(attempt.verdict.status));
      if (!attempt.verdict.message.empty())
        explanations += text(step.id, ": ", explain(attempt.verdict));
      continue;
    }
    const double speed = gigabytes_per_second(comparison.least_bytes, attempt.times.median);
    table.back().insert(table.back().end(), {decimals(attempt.times.median, 1), decimals(speed, 0),
                                             decimals(100 * speed / copy_bandwidth_, 0) + '%'});
    table.front().resize(table.back().size());
    for (const auto& [peer, ratio] : ratios(comparison, attempt)) {
      table.front().push_back("vs " + peer);
      table.back().push_back(decimals(ratio, 2) + 'x');
    }
  }
  return text('\n', comparison.label, " (", comparison.size, " elements)\n",
              aligned_table(table, 1), explanations);
}

std::string Bench::json_text() const {
  nlohmann::json json = {{"backend", "gpu"},
                         {"device", field_.device().name()},
                         {"seed", settings_.seed},
                         {"copy_gb_per_second", copy_bandwidth_},
                         {"comparisons", nlohmann::json::array()},
                         {"targets", nlohmann::json::array()}};
  for (const Comparison& comparison : comparisons_) {
    nlohmann::json steps = nlohmann::json::array();
    for (const Attempt& attempt : comparison.attempts) {
      const Times& times = attempt.times;
      nlohmann::json& step =
          steps.emplace_back(nlohmann::json{{"id", attempt.step->id},
                                            {"title", attempt.step->title},
                                            {"peer", attempt.step->is_peer},
                                            {"tuned", attempt.step->tuned},
                                            {"status", name_of(attempt.verdict.status)}});
      if (!attempt.verdict.passed()) {
        step["message"] = explain(attempt.verdict);
        continue;
      }
      const double speed = gigabytes_per_second(comparison.least_bytes, times.median);
      step["microseconds"] = times.median;
      step["quartiles"] = {times.lower_quartile, times.upper_quartile};
      step["gb_per_second"] = speed;
      step["share_of_copy"] = speed / copy_bandwidth_;
      for (const auto& [peer, ratio] : ratios(comparison, attempt)) step["ratio_to"][peer] = ratio;
    }
    json["comparisons"].push_back({{"job", comparison.job},
                                   {"label", comparison.label},
                                   {"size", comparison.size},
                                   {"bytes", comparison.least_bytes},
                                   {"steps", steps}});
  }
  for (const Target& target : targets_) {
    json["targets"].push_back({{"name", target.name},
                               {"measured", target.measured},
                               {"target", target.wanted},
                               {"met", target.measured >= target.wanted}});
  }
  for (const auto& [title, rows] : tables_) {
    json["tables"].push_back({{"title", title}, {"rows", rows}});
  }
  return printable(json) + '\n';
}

int Bench::finish() const {
  std::vector<std::vector<std::string>> table = {{"\ntargets, which are set on an H200"}};
  for (const Target& target : targets_) {
    table.push_back({target.name, decimals(target.measured, 3) + 'x',
                     text("of ", target.wanted, 'x'),
                     target.measured >= target.wanted ? "met" : "missed"});
  }
  std::cout << (settings_.json ? json_text() : targets_.empty() ? "" : aligned_table(table, 1));

  for (const Comparison& comparison : comparisons_) {
    for (const Attempt& attempt : comparison.attempts) {
      if (is_failure(attempt.verdict.status)) return 1;
    }
  }
  return 0;
}

}  // namespace course
