// The checks that are run with more than one compiler.
#include <map>
#include <regex>
#include <set>

#include "base/text.hpp"
#include "emulator/emulated.hpp"

namespace course::test {
namespace {

// Each is "SEVERITY KIND at FILE:LINE".
using Marks = std::set<std::string>;

std::string mark(const std::string& severity, const std::string& kind, const sys::Path& file,
                 unsigned line) {
  return fmt::format("{} {} at {}:{}", severity, kind, file.filename().string(), line);
}

std::string listed(const Marks& marks) {
  std::string list;
  for (const std::string& each : marks) list += each + "; ";
  return list;
}

// The `// fault: KIND` and `// warning: KIND` comments of a file, by the namespace that they are
// in.
std::map<std::string, Marks> marks_in(const sys::Path& file) {
  static const std::regex opening(R"(^namespace (\w+) \{)");
  static const std::regex comment(R"(// (fault|warning): ([a-z-]+))");
  std::map<std::string, Marks> marks;
  std::istringstream lines(sys::read_file(file));
  std::string name;
  std::string line;
  for (unsigned number = 1; std::getline(lines, line); ++number) {
    std::smatch match;
    if (std::regex_search(line, match, opening)) marks[name = match[1]];
    if (std::regex_search(line, match, comment)) {
      marks[name].insert(mark(match[1] == "fault" ? "error" : "warning", match[2], file, number));
    }
  }
  return marks;
}

// Every message ends with a link to the section that is named after its kind.
bool has_entry(const std::string& kind) {
  static const std::string page = sys::read_file(context().installation.root / "docs/faults.md");
  return contains(page, "\n## " + kind + '\n');
}

// With `may_fail`, the bug is only a warning, and the program's own check may notice it.
void check_findings(const ProgramRun& run, const Marks& expected, bool may_fail = false,
                    const std::string& output = "ok\n") {
  Marks found;
  std::string messages;
  for (const emu::Finding& finding : run.report.findings) {
    messages += emu::describe(finding);
    CHECK_FALSE(finding.locations.empty());
    CHECK_MESSAGE(has_entry(finding.kind), "docs/faults.md has no section for ", finding.kind);
    for (const emu::Location& place : finding.locations) {
      found.insert(mark(finding.severity, finding.kind, place.file, place.line));
    }
  }
  INFO(messages);
  CHECK(listed(found) == listed(expected));
  CHECK(run.report.findings.size() <= expected.size());  // a thousand threads, one finding
  const bool faulty = listed(expected).starts_with("error");
  if (!faulty && may_fail && run.status == 1) return;
  CHECK(run.status == (faulty ? 3 : 0));
  if (!faulty) CHECK(run.out == output);
}

}  // namespace

void check_samples(Compiler compiler) {
  for (const std::string folder : {"faulty", "clean"}) {
    if (compiler == Compiler::fast && folder == "faulty") continue;
    for (const sys::Path& file : programs_in("programs/" + folder)) {
      INFO(file.string());
      const Marks expected = marks_in(file)[""];
      CHECK(expected.empty() == (folder == "clean"));
      const sys::Path output = sys::Path(file).replace_extension(".expected");
      check_findings(Program({file}, compiler).run(), expected, folder == "faulty",
                     exists(output) ? sys::read_file(output) : "ok\n");
    }
  }
}

void check_cases(Compiler compiler, const std::string& folder) {
  std::vector<sys::Path> files = programs_in("programs/" + folder);
  if (folder != "cases") files.push_back(emulator_test_file("programs/cases/main.cu"));
  const Program program(files, compiler);
  for (const sys::Path& file : files) {
    for (const auto& each : marks_in(file)) {
      // A GPU and the fast mode name no fault, and some would hang them.
      if ((compiler == Compiler::nvcc || compiler == Compiler::fast) && !each.second.empty())
        continue;
      // Clang has no hooks for the elements of a local array, and takes an array that ends a struct
      // to have any length. docs/emulator.md lists both.
      const bool is_clang =
          compiler == Compiler::clang || context().installation.toolchain.is_clang;
      if (is_clang && (each.first == "unset_local_array" || each.first == "past_the_last_member"))
        continue;
      INFO(each.first);
      check_findings(program.run({each.first}), each.second);
    }
  }
}

// NAME.expected is the output of NAME.cu, and NAME.ARGUMENT.expected that of a run with an
// argument.
void check_conformance(Compiler compiler) {
  for (const sys::Path& source : programs_in("conformance")) {
    const Program program({source}, compiler);
    unsigned runs = 0;
    for (const auto& entry : std::filesystem::directory_iterator(source.parent_path())) {
      const sys::Path& expected = entry.path();
      if (expected.extension() != ".expected" || expected.stem().stem() != source.stem()) continue;
      INFO(expected.string());
      const std::string suffix = expected.stem().extension();
      const ProgramRun run =
          program.run(suffix.empty() ? sys::Command{} : sys::Command{suffix.substr(1)});
      CHECK(run.out == sys::read_file(expected));
      const bool misbehaves = source.stem() == "refused_calls" || source.stem() == "sticky_errors";
      if (!misbehaves) check_findings({run.status, "ok\n", run.report}, {});
      ++runs;
    }
    CHECK(runs > 0);
  }
}

void check_examples(Compiler compiler) {
  for (const ChapterInfo& chapter : context().catalog.chapters()) {
    const Program program({chapter.folder / "example.cu"}, compiler);
    for (const sys::Command& size : {sys::Command{}, {"0"}, {"1"}, {"257"}}) {
      INFO(chapter.name, " on ", size.empty() ? "its usual size" : size.front());
      const ProgramRun run = program.run(size);
      CHECK(run.status == 0);
      CHECK(("\n" + run.out).ends_with("\nok\n"));
      CHECK(run.report.findings.empty());
    }
    CHECK(program.run({"many"}).status == 2);
  }
}

void check_counts(Compiler compiler) {
  const auto hardware =
      nlohmann::json::parse(sys::read_file(emulator_test_file("counts/hardware.json")))["kernels"];
  const ProgramRun run = Program({emulator_test_file("counts/kernels.cu")}, compiler).run();
  CHECK(run.status == 0);
  REQUIRE(run.report.launches.size() == hardware.size());
  for (const emu::LaunchReport& launch : run.report.launches) {
    INFO(launch.kernel);
    const nlohmann::json& measured = hardware.at(launch.kernel);
    const auto check_close = [&](emu::Count count, double expected) {
      INFO(std::string(emu::count_names[static_cast<size_t>(count)]), ": ", launch.counts[count],
           " for ", expected);
      CHECK(std::abs(static_cast<double>(launch.counts[count]) - expected) <= 0.05 * expected);
    };
    check_close(emu::Count::load_sectors, measured.at("load_sectors"));
    check_close(emu::Count::store_sectors, measured.at("store_sectors"));
    // nvcc proves these 12-byte structs 8-byte aligned and stores them in two instructions. The
    // emulator stores word by word, as both load them. docs/emulator.md lists this difference.
    const char* stores = launch.kernel == "shared_structs" ? "load_conflicts" : "store_conflicts";
    check_close(emu::Count::bank_conflicts,
                measured.at("load_conflicts").get<double>() + measured.at(stores).get<double>());
  }
}

}  // namespace course::test
