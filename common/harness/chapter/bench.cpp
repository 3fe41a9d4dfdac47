#include "harness/chapter/bench.hpp"

#include <iostream>

namespace course {

static double measure_copy_bandwidth(Device& device) {
  const size_t bytes = std::min(size_t{1} << 30, device.free_bytes() / 4);
  const Buffer from(device, {.bytes = bytes}, false);
  const Buffer to(device, {.bytes = bytes}, false);
  const auto copy = [&] { device.copy(to.data(), from.data(), bytes); };
  return gigabytes_per_second(2 * bytes, repeat_timing([&] { return device.time(copy); }).median);
}

Bench::Bench(const Settings& settings, Field& field)
    : settings_(settings),
      field_(field),
      report_{field.device().name(), field.device().toolkit(), settings.seed,
              measure_copy_bandwidth(field.device())} {
  show(report_.heading_text());
}

void Bench::show(const std::string& progress) const {
  if (!settings_.json) std::cout << progress << std::flush;
}

const Comparison& Bench::compare(const std::string& job, const std::string& label,
                                 const Problem& problem, const std::vector<std::string>& only,
                                 Timing timing) {
  Comparison& comparison = report_.comparisons.emplace_back();
  comparison = {job, label, problem.size, problem.least_bytes, {}, problem.flops};
  comparison.attempts = field_.attempt(job, problem, timing, [&](const Step& step) {
    return only.empty() || std::ranges::count(only, step.id) != 0;
  });
  for (Attempt& attempt : comparison.attempts) attempt.outputs = {};
  show(report_.text_of(comparison));
  return comparison;
}

void Bench::target(const std::string& name, std::optional<double> peer, std::optional<double> step,
                   double ratio) {
  if (peer && step && !settings_.size) report_.targets.push_back({name, *peer / *step, ratio});
}

void Bench::target(const Comparison& comparison, const std::string& step, const std::string& peer,
                   double ratio) {
  target(fmt::format("{} against {}: {}", step, peer, comparison.label),
         comparison.microseconds(peer), comparison.microseconds(step), ratio);
}

void Bench::sweep(const std::string& label, const Side& step, const Side& peer,
                  size_t largest_size) {
  if (!settings_.sweep) return;
  largest_size = std::min(largest_size, settings_.size.value_or(largest_size));
  Sweep sweep{label, measure_sweep(field_, step, peer, largest_size, Random(settings_.seed)),
              headline_};
  latest_sweep_ran_ = !sweep.points.empty();
  if (latest_sweep_ran_) show(BenchReport::text_of(report_.sweeps.emplace_back(std::move(sweep))));
}

void Bench::target_worst(double ratio) {
  if (!latest_sweep_ran_) return;
  const Sweep& sweep = report_.sweeps.back();
  if (!std::ranges::all_of(sweep.points, &SweepPoint::is_timed)) return;
  const SweepPoint& worst = *std::ranges::min_element(sweep.points, {}, &SweepPoint::ratio);
  target(fmt::format("{} against {}: {}, at its worst", worst.step.step->id, worst.peer.step->id,
                     sweep.label),
         worst.peer.times.median, worst.step.times.median, ratio);
}

void Bench::table(const std::string& title, const std::vector<std::vector<std::string>>& rows) {
  report_.tables.emplace_back(title, rows);
  show(fmt::format("\n{}\n{}", title, aligned_table(rows, 1)));
}

int Bench::finish() const {
  std::cout << (settings_.json ? report_.json_text() : report_.targets_text());
  return report_.has_failure() ? 1 : 0;
}

}  // namespace course
