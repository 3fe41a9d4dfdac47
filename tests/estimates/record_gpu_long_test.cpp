// Renews the measured times: COURSE_CARD=h100 ./course test --gpu --only estimates.record
#include <regex>

#include "base/parallel.hpp"
#include "course/checker.hpp"
#include "estimates/subjects.hpp"
#include "harness/protocol.hpp"
#include "harness/remote_runner.hpp"

namespace course::test {
namespace {

sys::Command profiler(const sys::Path& log) {
  return {"ncu",
          "--metrics",
          "gpu__time_duration.sum",
          "--cache-control",
          "all",
          "--clock-control",
          "none",
          "--print-units",
          "base",
          "--log-file",
          log};
}

void run_nvcc(const sys::Command& arguments) {
  const sys::Outcome outcome = sys::run(sys::join({context().installation.nvcc, arguments}));
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.output);
}

// The microseconds of each launch, in lists that the marker ends.
std::vector<std::vector<double>> times_in(const sys::Path& log) {
  static const std::regex duration(R"(gpu__time_duration.sum +n\w+ +([0-9,]+))");
  std::vector<std::vector<double>> times(1);
  std::istringstream lines(sys::read_file(log));
  bool is_marker = false;
  std::smatch match;
  for (std::string line; std::getline(lines, line);) {
    is_marker = is_marker || line.starts_with("  end_of_subject");
    if (!contains(line, "gpu__time") || !std::regex_search(line, match, duration)) continue;
    std::string digits = match[1];
    std::erase(digits, ',');
    if (std::exchange(is_marker, false)) {
      times.emplace_back();
    } else {
      times.back().push_back(std::stod(digits) / 1000);
    }
  }
  return times;
}

// The profiler takes seconds to start, so many steps share a runner. Their jobs get a prefix.
void prepare(const Subject& subject, const sys::Path& folder) {
  std::filesystem::create_directories(folder);
  if (!subject.step) {
    return run_nvcc({sys::Path(COURSE_SOURCE_DIR) / "tests/estimates" / subject.name, "-o",
                     folder / "program"});
  }
  Step renamed = *subject.step->step;
  renamed.jobs.clear();
  for (const auto& [job, function] : subject.step->step->jobs)
    renamed.jobs[subject.name + job] = function;
  sys::write_file(folder / renamed.file, subject.source);
  const emu::Built built = compile_step(
      context().installation, {renamed, subject.step->chapter->folder, folder / renamed.file},
      Backend::gpu, folder / "step.o");
  if (!built.ok()) return;  // a variant that only the emulator has to accept
  Trial trial = trial_of(subject);
  trial.calls_file = folder / "calls";
  run_checks(*subject.step, trial, folder);
}

void profile_steps(const std::vector<Subject>& subjects, const std::vector<size_t>& chosen,
                   const sys::TemporaryFolder& work, nlohmann::json& measured) {
  const Installation& installation = context().installation;
  sys::Command link = {installation.toolchain.compiler, "-o", work / "runner", work / "marker.o"};
  for (const size_t index : chosen) link.push_back(work / fmt::to_string(index) / "step.o");
  REQUIRE(sys::run(sys::join({link, installation.runner_link_line(Backend::gpu)})).succeeded());

  RemoteRunner runner(sys::join({profiler(work / "log"), {work / "runner"}}), 60);
  Call mark;
  mark.job = "mark";
  mark.value("threads", 1);
  for (const size_t index : chosen) {
    for (Call& call : saved_calls(work / fmt::to_string(index) / "calls")) {
      call.job.insert(0, subjects[index].name);
      const Reply reply = runner.call(call);
      CHECK_MESSAGE(reply.end <= Reply::End::refused, call.job, ": ", reply.message, reply.printed);
      if (reply.end > Reply::End::refused) return;
    }
    runner.call(mark);
  }
  runner.stop();
  const auto times = times_in(work / "log");
  REQUIRE(times.size() == chosen.size() + 1);
  for (size_t place = 0; place < chosen.size(); ++place) {
    if (!times[place].empty()) measured[subjects[chosen[place]].name] = times[place];
  }
}

void save(const nlohmann::json& measured, const sys::Path& file) {
  std::string lines;
  for (const auto& [name, list] : measured.items()) {
    lines += fmt::format("{}\n{}: {}", lines.empty() ? "" : ",", nlohmann::json(name).dump(),
                         list.dump());
  }
  sys::write_file(file, '{' + lines + "\n}\n");
}

}  // namespace

TEST_CASE("Nsight Compute times the subjects") {
  require_gpu();
  const char* card = std::getenv("COURSE_CARD");
  if (card == nullptr) skip_test("COURSE_CARD does not name the file to write");
  const sys::Path file = measured_file(card);
  auto measured = nlohmann::json::parse(exists(file) ? sys::read_file(file) : "{}");
  const std::vector<Subject> subjects = chosen_subjects("");
  const sys::TemporaryFolder work;
  const sys::Path root = COURSE_SOURCE_DIR;
  run_nvcc(
      {"-I", root / "common", "-c", root / "tests/estimates/marker.cu", "-o", work / "marker.o"});
  sys::in_parallel(subjects.size(), 0,
                   [&](size_t index) { prepare(subjects[index], work / fmt::to_string(index)); });

  std::map<unsigned, std::vector<size_t>> by_chapter;
  for (size_t index = 0; index < subjects.size(); ++index) {
    if (subjects[index].step) {
      if (exists(work / fmt::to_string(index) / "calls"))
        by_chapter[subjects[index].step->chapter->number].push_back(index);
      continue;
    }
    REQUIRE(
        sys::run(sys::join({profiler(work / "log"), {work / fmt::to_string(index) / "program"}}))
            .succeeded());
    measured[subjects[index].name] = times_in(work / "log").front();
    save(measured, file);
  }
  for (const auto& [chapter, chosen] : by_chapter) {
    profile_steps(subjects, chosen, work, measured);
    save(measured, file);
    MESSAGE("chapter ", chapter, " is recorded");
  }
}

}  // namespace course::test
