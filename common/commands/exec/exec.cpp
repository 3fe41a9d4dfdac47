#include <iostream>

#include "commands/commands.hpp"
#include "course/checker.hpp"
#include "course/context.hpp"
#include "course/whole_program.hpp"
#include "emulator/report/report.hpp"
#include "emulator/standalone/standalone.hpp"
#include "harness/random.hpp"
#include "harness/verdict_json.hpp"

namespace course {
namespace {

const sys::Usage exec_usage = {
    "course exec",
    "Builds a CUDA program for the emulator and runs it, with diagnoses and counts.\n"
    "Arguments after -- go to the program.",
    {{"files", "FILE.cu", "The program's sources", true},
     {"-I", "DIR", "A folder to include from", true},
     {"-D", "NAME[=VALUE]", "A macro to define", true},
     {"--report", "FILE.json", "Write the findings and counts there"},
     {"--no-counts", "", "Only look for bugs, which is faster"},
     device_option,
     {"--order", "forward|reverse|shuffled", "In which blocks start"},
     {"--seed", "N", "For the shuffled order"},
     {"--max-steps", "N", "Steps without progress that make a loop endless (default 2^28)"},
     {"--timeout", "SECONDS", "For the whole program (default 300; 0 for none)"},
     {"--output", "FILE", "Only build, for running it yourself or under gdb"}}};

// A file that is about to be written must not be somebody's source.
void protect_sources(const sys::Options& given, const std::string& option) {
  const sys::Path target = given.text(option);
  for (const std::string& source : given.all("files")) {
    std::error_code missing;
    if (std::filesystem::equivalent(source, target, missing) || target.extension() == ".cu") {
      throw sys::UsageError(
          fmt::format("{} would overwrite the source file \"{}\"", option, target.string()));
    }
  }
}

std::vector<std::string> environment_for(const sys::Options& given, const sys::Path& report) {
  const uint64_t seed = given.count("--seed").value_or(fresh_seed());
  if (given.text("--order") == "shuffled")
    std::cerr << "blocks are shuffled with seed " << seed << '\n';
  return {fmt::format("{}={}", emu::report_variable, report.string()),
          fmt::format("{}={:d}", emu::counts_variable, !given.has("--no-counts")),
          fmt::format("{}={}", emu::order_variable, given.text("--order")),
          fmt::format("{}={}", emu::seed_variable, seed),
          fmt::format("{}={}", emu::steps_variable, given.count("--max-steps").value_or(0))};
}

void save_report(const sys::Options& given, const emu::Report& report) {
  if (!given.has("--report")) return;
  sys::write_file(given.text("--report"),
                  printable(nlohmann::json::parse(emu::to_json_text(report))) + '\n');
}

// Empty unless the sources are a step without a `main`. The compiler would only miss its headers.
std::string advice_for_step(const Context& context, const std::vector<sys::Path>& sources) {
  std::string advice;
  for (const sys::Path& source : sources) {
    if (std::ranges::count(tokens_of(sys::read_file(source)), "main") != 0) return "";
    // Two chapters may have a step file of the same name, and then the folder decides.
    std::vector<ChosenStep> steps = context.catalog.choose("");
    std::erase_if(steps, [&](const ChosenStep& each) {
      return sys::Path(each.step->file).filename() != source.filename();
    });
    if (steps.empty()) continue;
    const sys::Path folder = std::filesystem::canonical(source).parent_path().filename();
    const ChosenStep chosen = std::ranges::max(
        steps, {}, [&](const ChosenStep& each) { return each.chapter->name == folder; });
    advice = fmt::format(
        "error: {0} is step {1}, not a whole program: it has no main function.\n"
        "  To run and test the step in your workspace: {2} check {1}\n",
        source.string(), chosen.step->id, context.installation.command());
  }
  return advice;
}

}  // namespace

int exec_command(const Arguments& arguments) {
  const Context context;
  const sys::Options given = sys::parse_options(exec_usage, before_dashes(arguments));
  choose_card(given);
  if (!given.has("files")) throw sys::UsageError("which program? Usage: course exec FILE.cu...");
  std::vector<sys::Path> sources;
  for (const std::string& file : given.all("files")) {
    if (!std::filesystem::is_regular_file(file)) throw sys::UsageError("there is no file " + file);
    sources.emplace_back(file);
  }
  protect_sources(given, "--report");
  protect_sources(given, "--output");
  const uint64_t seconds = std::min<uint64_t>(given.count("--timeout").value_or(300), 1 << 30);
  const sys::TemporaryFolder folder;
  const std::vector<std::string> environment = environment_for(given, folder / "report.json");

  context.installation.build({"emulator_standalone"});
  const sys::Path program = given.find("--output").value_or(folder / sources.front().stem());
  const emu::Built built =
      build_program(context.installation, sources, preprocessor_flags(given), program);
  const std::string advice = built.ok() ? "" : advice_for_step(context, sources);
  std::cerr << (advice.empty() ? built.diagnostics : advice);
  emu::Report report;
  if (!built.ok()) {
    const bool unsupported = built.status == emu::Built::Status::unsupported;
    if (unsupported) report.unsupported = built.diagnostics;
    save_report(given, report);
    return unsupported ? 2 : 1;
  }
  if (given.has("--output")) return 0;

  const sys::Outcome outcome = sys::run(
      sys::join({{program}, after_dashes(arguments)}),
      seconds == 0 ? sys::no_deadline : sys::seconds_from_now(static_cast<double>(seconds)),
      {.capture = false, .environment = environment});
  if (std::filesystem::exists(folder / "report.json")) {
    report = emu::report_from_json_text(sys::read_file(folder / "report.json"));
  }
  save_report(given, report);
  if (report.has_error()) return 3;
  if (!report.unsupported.empty()) return 2;
  if (outcome.timed_out) {
    std::cerr << "error: the program was stopped after " << seconds
              << " s. If no loop on the host is endless, raise --timeout.\n";
  } else if (!outcome.succeeded()) {
    std::cerr << "the program " << outcome.describe() << '\n';
  }
  return outcome.succeeded() ? 0 : 1;
}

}  // namespace course
