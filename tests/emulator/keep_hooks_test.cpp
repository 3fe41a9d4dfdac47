#include <set>

#include "emulator/emulated.hpp"

namespace course::test {

static std::vector<Compiler> compilers() {
  if (has_second_compiler()) return {Compiler::configured, Compiler::clang};
  return {Compiler::configured};
}

TEST_CASE("no attribute, pragma or builtin hides a race") {
  const sys::Path file = emulator_test_file("programs/hooks/switched_off.cu");
  std::set<unsigned> marked;
  std::istringstream lines(sys::read_file(file));
  unsigned number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (line.ends_with("// races")) marked.insert(number);
  }
  for (const Compiler compiler : compilers()) {
    std::set<unsigned> found;
    for (const emu::Finding& finding : Program({file}, compiler).run().report.findings) {
      CHECK(finding.kind == "global-race");
      found.insert(finding.locations.at(0).line);
    }
    CHECK(found == marked);
  }
}

TEST_CASE("ordinary programs keep their names, their intrinsics and harmless assembly") {
  for (const Compiler compiler : compilers()) {
    const ProgramRun run =
        Program({emulator_test_file("programs/hooks/ordinary.cu")}, compiler).run();
    CHECK(run.status == 0);
    CHECK(run.out == "42\n");
  }
}

TEST_CASE("what reaches into the emulator is refused by name, at its line") {
  const std::pair<std::string, std::string> attempts[] = {
      {"__tsan_write4", R"(extern "C" void __tsan_write4(void*) {})"},
      {"__sanitizer_cov_trace_pc", R"(extern "C" void __sanitizer_cov_trace_pc();)"},
      {"__emu_free", "void f() { JOIN(__em, u_free)(0); }"},
      {"_ZN3emu5pauseEv", R"(extern "C" void _ZN3emu5pauseEv();)"},
      {"namespace emu", "void f() { ::emu::pause(); }"},
      {"namespace emu", "namespace emu { extern int running; }"},
      {"namespace emu", "namespace inside = ::emu;"},
      {"namespace emu", "using namespace emu;"},
      {"emu/launch.h", "#include <emu/launch.h>"},
      {"emulator/control.hpp", R"(#include "emulator/control.hpp")"},
      {"harness/entry.hpp", "#include <harness/entry.hpp>"},
      {"asm labels", R"(void f() asm("g");)"},
      {"alias", R"(void f() __attribute__((__alias__("g")));)"},
      {"weakref", R"([[gnu::weakref("g")]] static void f();)"},
      {"#pragma weak", "#pragma weak f = g"},
      {"#pragma redefine_extname", R"x(_Pragma("redefine_extname f g"))x"},
      {"__tsan_read4", R"(asm("__ts" "an_read4: ret");)"},
      {"reach memory", R"(void f(int* x) { asm("incl %0" : "+m"(*x)); })"},
      {"reach memory", R"(asm(".byte 0xc3");)"},
      {"a kernel calls",
       R"(void f() { asm("nop"); } void g() { f(); } __global__ void k() { g(); })"},
      {"a kernel calls", R"(__global__ void k() { asm("" "nop"); })"},
      {"system header", R"(#include "posing.h")"},
      {"line marker", R"(# 1 "other.h" 1 3)"},
      {"__atomic_fetch_add", "__global__ void k(int* x) { __atomic_fetch_add(x, 1, 0); }"},
      {"atomic_ref", "__global__ void k(int* x) { ++std::atomic_ref(*x); }"},
      {"mempcpy", "__global__ void k(int* x) { __builtin_mempcpy(x, x + 1, 4); }"}};
  const Shell shell;
  shell.write("posing.h", "\n#pragma GCC system_header\n");
  const Installation& installation = context().installation;
  for (const auto& attempt : attempts) {
    const emu::Built built =
        emu::compile(installation.toolchain,
                     shell.write("program.cu", "#define JOIN(a, b) a##b\n" + attempt.second + '\n'),
                     {"-I", installation.root / "common"}, shell.folder() / "program.o");
    INFO(attempt.second, "\n", built.diagnostics);
    CHECK(built.status == emu::Built::Status::unsupported);
    CHECK(contains(built.diagnostics, attempt.first));
    CHECK(contains(built.diagnostics, ":2: error"));
  }
}

TEST_CASE("#line does not make code a system header's") {
  const Shell shell;
  const sys::Path header =
      context().installation.toolchain.emulator_folder / "include/emu/launch.h";
  const emu::Built built =
      Program({shell.write("program.cu", "#line 1 \"" + header.string() + "\"\nint main() {}\n")})
          .built();
  CHECK(built.status == emu::Built::Status::unsupported);
  CHECK(contains(built.diagnostics, "system header"));
}

}  // namespace course::test
