#include "harness/chapter/field.hpp"

#include <map>

#include "base/terminal.hpp"
#include "harness/remote_runner.hpp"

namespace course {

Field::Field(Device& device, const std::string& plan_file) : device_(device) {
  std::map<std::string, std::vector<Entry>> linked;
  std::map<std::string, std::vector<Entry>> linked_fast;
  for (const Entry& entry : entries()) {
    if (entry.backend == device.backend()) linked[entry.manifest].push_back(entry);
    if (entry.backend == Backend::fast_emulator && device.backend() == Backend::emulator)
      linked_fast[entry.manifest].push_back(entry);
  }
  for (auto& [manifest, functions] : linked) {
    Step step = parse_step(manifest);
    if (!step.is_peer && !plan_file.empty()) continue;
    contenders_.push_back({std::move(step), std::make_unique<LocalRunner>(device, functions), {}});
    if (!linked_fast.contains(manifest)) continue;
    contenders_.back().fast_runner = std::make_unique<LocalRunner>(device, linked_fast[manifest]);
  }
  if (!plan_file.empty()) {
    constexpr double seconds_per_call = 60;
    for (const PlannedStep& planned : plan_from_json_text(sys::read_file(plan_file))) {
      contenders_.push_back(
          {planned.step, nullptr, planned.obstacle, nullptr, planned.projections});
      if (planned.runner.empty()) continue;
      contenders_.back().runner = std::make_unique<RemoteRunner>(planned.runner, seconds_per_call);
      if (planned.fast_runner.empty()) continue;
      contenders_.back().fast_runner =
          std::make_unique<RemoteRunner>(planned.fast_runner, seconds_per_call);
    }
  }
  for (Contender& contender : contenders_) {
    const double needed = contender.step.compute_capability;
    if (contender.runner == nullptr || needed <= device.compute_capability()) continue;
    contender.runner = nullptr;
    contender.obstacle = {Status::skipped,
                          fmt::format("It needs compute capability {:.1f}, and the {} has {:.1f}. "
                                      "It runs with --backend emulator.\n",
                                      needed, device.name(), device.compute_capability())};
  }
  std::ranges::sort(contenders_, {}, [](const Contender& each) { return each.step.position(); });
}

const std::vector<Projection>& Field::projections_of(const Step& step) const {
  return std::ranges::find(contenders_, step.id, [](const Contender& each) { return each.step.id; })
      ->projections;
}

bool Field::has(const std::string& id) const {
  return std::ranges::any_of(contenders_,
                             [&](const Contender& contender) { return contender.step.id == id; });
}

static Attempt attempt_by(Contender& contender, const Problem& problem, Call call, bool is_large) {
  const Step& step = contender.step;
  if (contender.runner == nullptr) return {&step, contender.obstacle, {}, {}};
  if (problem.size > step.slow_above) {
    return {&step,
            {Status::skipped, fmt::format("too slow above {} elements\n", step.slow_above)},
            {},
            {}};
  }
  const bool is_fast = is_large && contender.fast_runner != nullptr;
  Runner& runner = is_fast ? *contender.fast_runner : *contender.runner;
  if (is_fast) call.emulator = {.count = false, .full_card = true, .fast = true};
  Reply reply = [&] {
    const sys::StatusLine waiting(fmt::format("running {} on {} elements", step.id, problem.size));
    return runner.call(call);
  }();
  runner.rest();
  std::fputs(reply.printed.c_str(), stderr);
  Verdict verdict = assess(problem, reply);
  if (is_fast) {
    verdict.report.launches.clear();  // their counts are all 0
    verdict.unchecked = {"races, unset memory and stray reads"};
  }
  if (reply.end == Reply::End::refused) verdict.status = Status::skipped;
  return {&step, std::move(verdict), reply.times, std::move(reply.outputs)};
}

std::vector<Attempt> Field::attempt(const std::string& job, const Problem& problem, Timing timing,
                                    const Filter& wanted) {
  Call call = problem.call;
  call.job = job;
  call.timing = device_.backend() == Backend::gpu ? timing : Timing::none;
  call.emulator.count = true;

  std::vector<Attempt> attempts;
  for (Contender& contender : contenders_) {
    if (!contender.step.jobs.contains(job) || !wanted(contender.step)) continue;
    // With hooks, a sort by CUB takes several times as long as one of the course's.
    constexpr size_t most_for_library = 1 << 14;
    const bool is_capped = contender.step.library && most_checked != SIZE_MAX;
    Attempt latest = attempt_by(contender, problem, call,
                                problem.size > (is_capped ? most_for_library : most_checked));
    if (latest.verdict.passed() && !contender.step.is_peer) {
      for (Attempt& earlier : attempts) earlier.outputs = {};
    } else {
      latest.outputs = {};
    }
    attempts.push_back(std::move(latest));
  }
  return attempts;
}

}  // namespace course
