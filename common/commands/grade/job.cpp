#include "commands/grade/job.hpp"

#include <sys/stat.h>

#include <csignal>
#include <fstream>

#include "base/text.hpp"
#include "commands/grade/commands.hpp"
#include "commands/grade/groups.hpp"
#include "commands/grade/limits.hpp"
#include "course/checker.hpp"
#include "harness/verdict_json.hpp"

namespace course::grading {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sandbox, isolation, with_gpu, memory_mib, hidden)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Conditions, seed, extras, sandbox, with_nvcc, seconds_per_call,
                                   seconds_per_file, by_groups)

namespace {

// Two folders of work/. The student's is not searched for the course's or the system's headers,
// so none of its files can stand in for one of those.
constexpr const char* own_folder = "own";
constexpr const char* lent_folder = "lent";

// The chapter as a submission sees it: its headers, but not its lesson or its reference.
ChapterInfo lend_headers(ChapterInfo chapter, const sys::Path& lent) {
  for (const sys::Path& file : std::filesystem::recursive_directory_iterator(chapter.folder)) {
    const sys::Path name = file.lexically_relative(chapter.folder);
    const bool is_header =
        is_source_name(file) && file.extension() != ".cu" && file.extension() != ".cpp";
    const bool is_secret =
        *name.begin() == "harness" || file.stem() == "reference" || file.stem() == "problems";
    if (is_header && !is_secret) sys::write_file(lent / chapter.name / name, sys::read_file(file));
  }
  chapter.folder = lent / chapter.name;
  chapter.is_extra = false;  // its checks are built, and cannot be built from this folder
  return chapter;
}

// The sum over the chapter's benchmark, or null if the step does not get all of it right.
nlohmann::json time_on_gpu(const Installation& installation, const ChosenStep& chosen,
                           const CheckSettings& settings, const sys::Path& work) {
  const sys::Path program = installation.programs / chosen.chapter->name;
  if (!std::filesystem::exists(program)) return nullptr;  // a private chapter has no benchmark
  const sys::Path plan = work.parent_path() / "plan.json";
  const PlannedStep planned{
      *chosen.step, sys::join({settings.runner_prefix, {work / "runner-gpu"}}), {}};
  sys::write_file(plan, to_json_text(std::vector{planned}));
  const sys::Outcome bench =
      sys::run({program, "--backend", "gpu", "--plan", plan, "--bench", "--size", "2^24", "--json"},
               sys::seconds_from_now(120), {.capture_errors = false});
  if (!bench.succeeded()) return nullptr;

  double total = 0;
  const nlohmann::json measured = nlohmann::json::parse(bench.output);
  for (const nlohmann::json& comparison : measured.at("comparisons")) {
    for (const nlohmann::json& attempt : comparison.at("steps")) {
      if (attempt.at("id") == chosen.step->id) total += attempt.value("microseconds", 0.0);
    }
  }
  return total > 0 ? nlohmann::json(total) : nlohmann::json();
}

nlohmann::json judge_in_sandbox(const Context& context, const Conditions& conditions,
                                const ChosenStep& chosen, const sys::Path& work) {
  const sys::Path file = work / own_folder / chosen.step->file;
  if (is_not_started(chosen, file)) {
    return step_json(*chosen.step, {Status::not_started, "The file is still the skeleton.\n"});
  }
  const ChapterInfo lent = lend_headers(*chosen.chapter, work / lent_folder);
  Installation installation = context.installation;
  installation.toolchain.prefix = conditions.sandbox.for_tools(installation, work);
  const CheckSettings settings{.seed = conditions.seed,
                               .on_gpu = conditions.sandbox.with_gpu,
                               .with_nvcc = conditions.with_nvcc,
                               .seconds_per_call = conditions.seconds_per_call,
                               .cores = 1,  // the other cores have jobs of their own
                               .runner_prefix = conditions.sandbox.for_runner(installation, work)};
  const auto judge = [&](const CaseScope& scope) {
    CheckSettings narrowed = settings;
    narrowed.scope = scope;
    narrowed.on_gpu = settings.on_gpu && scope.faults;  // a faulty kernel could hang the card
    narrowed.with_nvcc = settings.with_nvcc && scope.ordinary;
    return judge_file(installation, {&lent, chosen.step}, file, narrowed, work);
  };
  Verdict verdict = judge({});
  nlohmann::json result = step_json(*chosen.step, verdict);
  if (conditions.by_groups) result["groups"] = judge_groups(verdict, judge);
  if (verdict.works_on_host && !verdict.passed()) result["works_on_host"] = true;
  if (settings.on_gpu && verdict.passed() && !needs_newer_card(installation, *chosen.step)) {
    result["microseconds"] = time_on_gpu(installation, chosen, settings, work);
  }
  return result;
}

// For a step's result, or a group's.
void fit_for_feedback(nlohmann::json& result, const Conditions& conditions) {
  constexpr size_t longest = 16'000;
  std::string message = result["message"];
  // bubblewrap reports a signal as an exit status.
  for (const int signal : {SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV, SIGXFSZ}) {
    sys::replace_all(message, sys::Outcome{128 + signal, 0, false, ""}.describe(),
                     sys::Outcome{0, signal, false, ""}.describe());
  }
  const bool failed = result["status"] != name_of(Status::passed);
  if (failed && blames_machine(message)) throw std::runtime_error(message);
  const std::string limits = limits_met(message, conditions);
  if (failed && !limits.empty()) result["limits"] = limits;
  message.insert(0, limits + output_limit_met(message));
  result["message"] =
      message.size() > longest ? message.substr(0, longest) + "\n(cut short)\n" : message;
}

}  // namespace

Conditions conditions_from(const sys::Options& given) {
  Conditions conditions;
  conditions.seed = given.count("--seed").value_or(0);
  conditions.with_nvcc = !given.has("--no-nvcc");
  for (const std::string& extra : given.all("--extra")) {
    conditions.extras.push_back(std::filesystem::absolute(extra));
  }
  if (const auto seconds = given.count("--timeout")) {
    conditions.seconds_per_call = static_cast<double>(std::clamp<uint64_t>(*seconds, 1, 3600));
  }
  conditions.seconds_per_file =
      std::max(conditions.seconds_per_file, 30 * conditions.seconds_per_call);
  return conditions;
}

nlohmann::json run_job(const Conditions& conditions, const Step& step, const Sources& sources) {
  using std::filesystem::perms;
  const sys::TemporaryFolder folder;
  const sys::Path work = folder / "work";
  for (const auto& [place, contents] : sources)
    sys::write_file(work / own_folder / place, contents);
  // The sandbox may run as another user, who must get to work/ and to nothing beside it.
  const sys::Path order = folder / "order.json";
  sys::write_file(order, printable({{"conditions", conditions}, {"step", step.id}}));
  permissions(order, perms::owner_read);
  for (const auto& entry : std::filesystem::recursive_directory_iterator(work)) {
    permissions(entry, entry.is_directory() ? perms{0755} : perms{0644});
  }
  permissions(work, perms::all);
  if (conditions.sandbox.isolation == Isolation::other_user) {
    permissions(folder.path(), perms{0711});
  }

  const sys::Outcome outcome =
      sys::run({std::filesystem::read_symlink("/proc/self/exe"), "job", folder.path()},
               sys::seconds_from_now(conditions.seconds_per_file), {.output_limit = 4096});
  if (outcome.timed_out) {
    nlohmann::json result = step_json(
        step, {Status::timeout, fmt::format("compiling and running took more than {:g} s in all\n",
                                            conditions.seconds_per_file)});
    fit_for_feedback(result, conditions);
    return result;
  }
  if (!outcome.succeeded()) {
    throw std::runtime_error(
        fmt::format("the judging {}:\n{}", outcome.describe(), outcome.output));
  }
  std::string result = sys::read_file(folder / "result.json");
  // Messages name files from the root, with its slash or without.
  for (const sys::Path& top : {work / own_folder, work / lent_folder, work}) {
    sys::replace_all(result, top / "", "");
    sys::replace_all(result, top.relative_path() / "", "");
  }
  return nlohmann::json::parse(result);
}

int job_command(const Arguments& arguments) {
  const sys::Path folder = arguments.at(0);
  const nlohmann::json order = nlohmann::json::parse(sys::read_file(folder / "order.json"));
  const auto conditions = order.at("conditions").get<Conditions>();
  const Context context(conditions.extras);
  umask(022);
  std::ofstream("/proc/self/oom_score_adj") << 1000;  // if memory runs out, a job goes first
  std::filesystem::current_path("/");                 // for run_job to shorten the paths

  nlohmann::json result = judge_in_sandbox(
      context, conditions, context.catalog.choose(order.at("step")).front(), folder / "work");
  fit_for_feedback(result, conditions);
  if (result.contains("groups")) {
    for (nlohmann::json& group : result["groups"]) fit_for_feedback(group, conditions);
  }
  sys::write_file(folder / "result.json", printable(result));
  return 0;
}

}  // namespace course::grading
