#include "harness/verdict.hpp"

#include <nlohmann/json.hpp>

namespace course {

static constexpr std::array status_names = {
    "passed",  "not-started", "compile-error", "wrong",   "fault",     "over-budget",
    "timeout", "crashed",     "unsupported",   "skipped", "unreadable"};

const char* name_of(Status status) { return status_names[static_cast<size_t>(status)]; }

Status status_named(const std::string& name) {
  const auto found = std::ranges::find(status_names, name);
  if (found == status_names.end()) throw std::runtime_error("there is no status " + name);
  return static_cast<Status>(found - status_names.begin());
}

std::string to_json_text(const Verdict& verdict) {
  const nlohmann::json json = {
      {"status", name_of(verdict.status)},
      {"message", verdict.message},
      {"report", emu::to_json_text(verdict.report)},
      {"cases", verdict.cases},
      {"skipped", verdict.skipped},
      {"unchecked", verdict.unchecked},
      {"has_large_cases", verdict.has_large_cases},
      {"works_on_host", verdict.works_on_host},
      {"projections", to_json_text(Projections{{"", verdict.projections}})}};
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Verdict verdict_from_json_text(const std::string& json_text) {
  const nlohmann::json json = nlohmann::json::parse(json_text);
  return {status_named(json.at("status")),
          json.at("message"),
          emu::report_from_json_text(json.at("report")),
          json.at("cases"),
          json.at("skipped"),
          json.at("unchecked"),
          json.at("has_large_cases"),
          json.at("works_on_host"),
          projections_from_json_text(json.value("projections", "{}"))[""]};
}

static Verdict assess_outputs(const Problem& problem, const Reply& reply) {
  switch (reply.end) {
    case Reply::End::refused:
      return problem.beyond_limit ? Verdict{} : Verdict{Status::wrong, reply.message + '\n'};
    case Reply::End::no_room: return {Status::skipped, reply.message + '\n'};
    case Reply::End::faulted: return {Status::fault, reply.message + '\n'};
    case Reply::End::crashed: return {Status::crashed, reply.message + '\n'};
    case Reply::End::timed_out: return {Status::timeout, reply.message + '\n'};
    case Reply::End::returned: break;
  }
  if (problem.beyond_limit) {
    return {Status::wrong, "the input is beyond the step's limit, and must be refused\n"};
  }
  try {
    problem.verify(reply.outputs);
    return {};
  } catch (const Mismatch& mismatch) {
    return {Status::wrong, mismatch.message + '\n'};
  }
}

Verdict assess(const Problem& problem, const Reply& reply) {
  Verdict verdict;
  verdict.report = reply.report;
  if (!problem.provokes.empty() && assess_outputs(problem, reply).passed()) {
    std::erase_if(verdict.report.findings,
                  [&](const emu::Finding& finding) { return finding.kind == problem.provokes; });
  }
  if (!reply.report.unsupported.empty()) {
    verdict.status = Status::unsupported;
    verdict.message = fmt::format("the emulator does not support {}\n", reply.report.unsupported);
  } else if (verdict.report.has_error()) {
    const bool endless = std::ranges::any_of(reply.report.findings, &emu::Finding::endless);
    verdict.status = endless ? Status::timeout : Status::fault;
    // A finding that was provoked does not say what the step then did wrong.
    if (!problem.provokes.empty()) verdict.message = assess_outputs(problem, reply).message;
  } else {
    const Verdict outputs = assess_outputs(problem, reply);
    verdict.status = outputs.status;
    verdict.message = outputs.message;
  }
  return verdict;
}

}  // namespace course
