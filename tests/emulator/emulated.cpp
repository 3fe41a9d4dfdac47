#include "emulator/emulated.hpp"

#include <mutex>

#include "base/text.hpp"
#include "course/whole_program.hpp"
#include "emulator/standalone/standalone.hpp"

namespace course::test {
namespace {

// Empty if there is none.
std::string find_clang() {
  for (const char* name : {"clang++-19", "clang++"}) {
    if (sys::run({name, "--version"}).succeeded()) return name;
  }
  return "";
}

emu::Built build_with(Compiler compiler, const std::vector<sys::Path>& sources,
                      const sys::Path& program) {
  Installation installation = context().installation;
  if (compiler == Compiler::nvcc) {
    sys::Command command = sys::join({installation.nvcc, {"-o", program}});
    for (const sys::Path& source : sources) {
      command.push_back(source);
      if (source.stem() == "cublas" || source.stem() == "curand")
        command.push_back("-l" + source.stem().string());
    }
    return emu::run_tool(installation.toolchain, command);
  }
  static std::once_flag libraries_built;
  std::call_once(libraries_built, [&] { installation.build({"emulator_standalone"}); });
  if (compiler == Compiler::clang) {
    installation.toolchain.compiler = find_clang();
    installation.toolchain.is_clang = true;
  }
  installation.toolchain.prefers_plain_thrust = compiler == Compiler::plain_thrust;
  return build_program(installation, sources, {}, program,
                       compiler == Compiler::fast ? emu::Mode::fast : emu::Mode::checked);
}

}  // namespace

bool has_second_compiler() {
  return !context().installation.toolchain.is_clang && !find_clang().empty();
}

void require_cub() {
  if (!context().installation.toolchain.runs_cub) skip_test("CCCL 3.0 is not installed");
}

sys::Path emulator_test_file(const std::string& name) {
  return sys::Path(COURSE_SOURCE_DIR) / "tests/emulator" / name;
}

std::vector<sys::Path> programs_in(const std::string& folder) {
  std::vector<sys::Path> programs;
  for (const auto& entry : std::filesystem::directory_iterator(emulator_test_file(folder))) {
    if (entry.path().extension() == ".cu") programs.push_back(entry.path());
  }
  REQUIRE_FALSE(programs.empty());
  std::ranges::sort(programs);
  return programs;
}

Program::Program(const std::vector<sys::Path>& sources, Compiler compiler)
    : built_(build_with(compiler, sources, folder_ / "program")), compiler_(compiler) {}

emu::Built build_text(const std::string& source, Compiler compiler) {
  const Shell shell;
  return Program({shell.write("program.cu", source)}, compiler).built();
}

ProgramRun Program::run(const sys::Command& arguments) const {
  REQUIRE_MESSAGE(built_.ok(), built_.diagnostics);
  const sys::Path report = folder_ / "report.json";
  std::filesystem::remove(report);
  const sys::Command without_errors = {"sh", "-c", R"(exec "$0" "$@" 2>/dev/null)"};
  // Few steps, so that the programs that never end are stopped soon.
  const sys::Outcome outcome = sys::run(
      sys::join({without_errors, {folder_ / "program"}, arguments}), sys::seconds_from_now(120),
      {.environment = {
           fmt::format("{}={}", emu::fast_variable, compiler_ == Compiler::fast ? "1" : ""),
           fmt::format("{}={}", emu::report_variable, report.string()),
           fmt::format("{}={}", emu::steps_variable, 1 << 22)}});
  CHECK_MESSAGE(outcome.signal == 0, outcome.describe());
  return {outcome.exit_code, outcome.output,
          std::filesystem::exists(report) ? emu::report_from_json_text(sys::read_file(report))
                                          : emu::Report{}};
}

}  // namespace course::test
