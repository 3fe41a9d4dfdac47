// Building and running whole programs, as `course exec` does, with either compiler.
#pragma once

#include "emulator/report/report.hpp"
#include "support/course.hpp"

namespace course::test {

// `fast` is the configured one, for the emulator's fast mode. So is `plain_thrust`, as `check` uses
// it.
enum class Compiler { configured, fast, plain_thrust, clang, nvcc };

// Whether a clang++ is installed beside a configured g++.
bool has_second_compiler();

// Skips the test unless the emulator has the CCCL whose CUB it runs.
void require_cub();

// A path below tests/emulator.
sys::Path emulator_test_file(const std::string& name);

// The .cu files of a folder below tests/emulator, in order.
std::vector<sys::Path> programs_in(const std::string& folder);

struct ProgramRun {
  int status;
  std::string out;
  emu::Report report;  // empty on a GPU
};

class Program {
 public:
  explicit Program(const std::vector<sys::Path>& sources, Compiler compiler = Compiler::configured);

  const emu::Built& built() const { return built_; }
  ProgramRun run(const sys::Command& arguments = {}) const;

 private:
  sys::TemporaryFolder folder_;
  emu::Built built_;
  Compiler compiler_;
};

// Builds `source` as the file program.cu.
emu::Built build_text(const std::string& source, Compiler compiler = Compiler::configured);

// Each runs a whole folder, and checks it against its marks, its .expected files or hardware.json.
void check_samples(Compiler compiler);
void check_cases(Compiler compiler, const std::string& folder = "cases");
void check_conformance(Compiler compiler);
void check_counts(Compiler compiler);

// Runs each chapter's example.cu at several sizes.
void check_examples(Compiler compiler);

}  // namespace course::test
