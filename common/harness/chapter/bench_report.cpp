#include "harness/chapter/bench_report.hpp"

#include <bit>

#include "harness/verdict_json.hpp"

namespace course {

std::optional<double> Comparison::microseconds(const std::string& id) const {
  for (const Attempt& attempt : attempts) {
    if (attempt.step->id == id && attempt.verdict.passed()) return attempt.times.median;
  }
  return std::nullopt;
}

bool BenchReport::has_failure() const {
  const auto failed = [](const Attempt& attempt) { return is_failure(attempt.verdict.status); };
  for (const Comparison& comparison : comparisons) {
    if (std::ranges::any_of(comparison.attempts, failed)) return true;
  }
  for (const Sweep& sweep : sweeps) {
    for (const SweepPoint& point : sweep.points) {
      if (failed(point.step) || failed(point.peer)) return true;
    }
  }
  return false;
}

std::string BenchReport::heading_text() const {
  return fmt::format("backend: gpu ({}), {}, seed {}; a device copy moves {} GB/s\n", device,
                     toolkit, seed, decimals(copy_bandwidth, 0));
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

static double teraflops_per_second(const Comparison& comparison, const Attempt& attempt) {
  return comparison.flops / attempt.times.median / 1e6;
}

std::string BenchReport::text_of(const Comparison& comparison) const {
  std::vector<std::vector<std::string>> table = {{"", "time (us)", "GB/s", "of copy"}};
  if (comparison.flops > 0) table.front().emplace_back("TFLOP/s");
  std::string explanations;
  for (const Attempt& attempt : comparison.attempts) {
    const Step& step = *attempt.step;
    table.push_back({step.is_peer ? step.title : fmt::format("{} {}", step.id, step.title)});
    if (!attempt.verdict.passed()) {
      table.back().emplace_back(name_of(attempt.verdict.status));
      if (!attempt.verdict.message.empty())
        explanations += fmt::format("{}: {}", step.id, explain(attempt.verdict));
      continue;
    }
    const double speed = gigabytes_per_second(comparison.least_bytes, attempt.times.median);
    table.back().insert(table.back().end(), {decimals(attempt.times.median, 1), decimals(speed, 0),
                                             decimals(100 * speed / copy_bandwidth, 0) + '%'});
    if (comparison.flops > 0) {
      table.back().push_back(decimals(teraflops_per_second(comparison, attempt), 1));
    }
    table.front().resize(table.back().size());
    for (const auto& [peer, ratio] : ratios(comparison, attempt)) {
      table.front().push_back("vs " + peer);
      table.back().push_back(decimals(ratio, 2) + 'x');
    }
  }
  return fmt::format("\n{} ({} elements)\n{}{}", comparison.label, comparison.size,
                     aligned_table(table, 1), explanations);
}

static const Attempt& untimed_side(const SweepPoint& point) {
  return point.step.verdict.passed() ? point.peer : point.step;
}

std::string BenchReport::text_of(const Sweep& sweep) {
  std::vector<std::vector<std::string>> table = {{"size"}};
  for (const Distribution distribution : all_distributions) {
    table.front().emplace_back(name_of(distribution));
  }
  std::string explanations;
  for (const SweepPoint& point : sweep.points) {
    if (point.distribution == all_distributions.front()) {
      table.push_back({fmt::format("2^{}", std::countr_zero(point.size))});
    }
    if (point.is_timed()) {
      table.back().push_back(fmt::format("{} / {} = {}x", decimals(point.peer.times.median, 1),
                                         decimals(point.step.times.median, 1),
                                         decimals(point.ratio(), 2)));
      continue;
    }
    const Attempt& untimed = untimed_side(point);
    table.back().emplace_back(name_of(untimed.verdict.status));
    explanations += fmt::format("{} at {}, {}: {}", untimed.step->id, table.back().front(),
                                name_of(point.distribution), explain(untimed.verdict));
  }
  const SweepPoint& any = sweep.points.front();
  return fmt::format("\n{}: the time of {} over that of {}, in us\n{}{}", sweep.label,
                     any.peer.step->id, any.step.step->id, aligned_table(table, 1), explanations);
}

std::string BenchReport::targets_text() const {
  if (targets.empty()) return "";
  std::vector<std::vector<std::string>> table = {{"\ntargets, which are set on an H200"}};
  for (const SpeedTarget& target : targets) {
    table.push_back({target.name, decimals(target.measured, 3) + 'x',
                     fmt::format("of {:g}x", target.wanted), target.is_met() ? "met" : "missed"});
  }
  return aligned_table(table, 1);
}

// Device events count in steps of 32 ns, so further digits would be the noise of a float.
static double to_nanosecond(double microseconds) { return std::round(microseconds * 1000) / 1000; }

static nlohmann::json quartiles_of(const Times& times) {
  return {to_nanosecond(times.lower_quartile), to_nanosecond(times.upper_quartile)};
}

static nlohmann::json json_of(const Comparison& comparison, double copy_bandwidth) {
  nlohmann::json steps = nlohmann::json::array();
  for (const Attempt& attempt : comparison.attempts) {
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
    const double speed = gigabytes_per_second(comparison.least_bytes, attempt.times.median);
    step["microseconds"] = to_nanosecond(attempt.times.median);
    step["quartiles"] = quartiles_of(attempt.times);
    step["gb_per_second"] = speed;
    step["share_of_copy"] = speed / copy_bandwidth;
    if (comparison.flops > 0) step["tflop_per_second"] = teraflops_per_second(comparison, attempt);
    for (const auto& [peer, ratio] : ratios(comparison, attempt)) step["ratio_to"][peer] = ratio;
  }
  return {{"job", comparison.job},
          {"label", comparison.label},
          {"size", comparison.size},
          {"bytes", comparison.least_bytes},
          {"steps", steps}};
}

static nlohmann::json json_of(const Sweep& sweep) {
  nlohmann::json points = nlohmann::json::array();
  for (const SweepPoint& point : sweep.points) {
    nlohmann::json& json = points.emplace_back(
        nlohmann::json{{"size", point.size}, {"distribution", name_of(point.distribution)}});
    if (!point.is_timed()) {
      const Attempt& untimed = untimed_side(point);
      json["status"] = name_of(untimed.verdict.status);
      json["message"] = fmt::format("{}: {}", untimed.step->id, explain(untimed.verdict));
      continue;
    }
    json["microseconds"] = to_nanosecond(point.step.times.median);
    json["quartiles"] = quartiles_of(point.step.times);
    json["peer_microseconds"] = to_nanosecond(point.peer.times.median);
    json["peer_quartiles"] = quartiles_of(point.peer.times);
  }
  const SweepPoint& any = sweep.points.front();
  return {{"label", sweep.label},
          {"headline", sweep.headline},
          {"step", any.step.step->id},
          {"peer", any.peer.step->id},
          {"points", points}};
}

std::string BenchReport::json_text() const {
  nlohmann::json json = {{"backend", "gpu"},
                         {"device", device},
                         {"toolkit", toolkit},
                         {"seed", seed},
                         {"copy_gb_per_second", copy_bandwidth},
                         {"comparisons", nlohmann::json::array()},
                         {"targets", nlohmann::json::array()}};
  for (const Comparison& comparison : comparisons) {
    json["comparisons"].push_back(json_of(comparison, copy_bandwidth));
  }
  for (const Sweep& sweep : sweeps) json["sweeps"].push_back(json_of(sweep));
  for (const SpeedTarget& target : targets) {
    json["targets"].push_back({{"name", target.name},
                               {"measured", target.measured},
                               {"target", target.wanted},
                               {"met", target.is_met()}});
  }
  for (const auto& [title, rows] : tables) {
    json["tables"].push_back({{"title", title}, {"rows", rows}});
  }
  return printable(json) + '\n';
}

}  // namespace course
