#include "emulator/compiler/driver.hpp"

#include "base/text.hpp"
#include "emulator/compiler/execution_spaces.hpp"
#include "emulator/compiler/keep_hooks.hpp"
#include "emulator/compiler/views.hpp"

namespace emu {
namespace {

// Any optimisation drops and merges accesses, and races with them.
sys::Command hook_flags(bool is_clang) {
  const sys::Command common = {"-std=c++20",
                               "-O0",
                               "-gdwarf-4",
                               "-fPIE",
                               "-ffunction-sections",
                               "-fno-stack-protector",
                               "-fno-builtin-printf",
                               "-fsanitize=thread,alignment,bounds,integer-divide-by-zero",
                               "-fsanitize=shift-exponent,signed-integer-overflow",
                               "-Wno-narrowing",  // nvcc accepts these two
                               "-Wno-register",
                               "-Wno-attributes"};
  if (is_clang) {
    return sys::join({common,
                      {"-fno-sanitize=local-bounds", "-fno-builtin-memcpy",
                       "-fsanitize-coverage=trace-pc,bb,no-prune", "-mllvm",
                       "-tsan-instrument-read-before-write", "-mllvm", "-tsan-distinguish-volatile",
                       "-Wno-deprecated-volatile", "-Wno-gnu-line-marker",
                       "-Wno-parentheses-equality", "-ferror-limit=5"}});
  }
  // Without copy constructors, g++ does not hook structs that are passed or returned by value.
  return sys::join({common,
                    {"-fsanitize-coverage=trace-pc", "--param=tsan-distinguish-volatile=1",
                     "-fno-elide-constructors", "-fno-gnu-unique", "-Wno-volatile",
                     "-fmax-errors=5", "-fcallgraph-info"}});
}

// CUDA programs reinterpret memory freely. Whatever there is to warn of, the checked mode has said.
sys::Command fast_flags(bool is_clang, bool counts_steps) {
  sys::Command flags = {"-std=c++20",
                        "-O2",
                        "-fPIE",
                        "-w",
                        "-Wno-narrowing",
                        "-Wno-register",
                        "-fno-strict-aliasing",
                        "-fwrapv",
                        "-fno-math-errno",
                        "-fno-stack-protector",
                        "-ftls-model=local-exec",
                        is_clang ? "-fno-finite-loops" : "-fno-gnu-unique"};
  if (counts_steps) flags.emplace_back("-fsanitize-coverage=trace-pc");
  return flags;
}

// A barrier may change what a restricted pointer points to.
const sys::Command fast_macros = {"-DEMU_FAST", "-D__restrict__=", "-D__restrict="};

// Library functions, and their stand-ins in runtime/library_hooks.cpp.
constexpr std::pair<const char*, const char*> redirections[] = {
    {"memcpy", "memcpy"},
    {"memmove", "memmove"},
    {"memset", "memset"},
    {"memcmp", "memcmp"},
    {"malloc", "malloc"},
    {"calloc", "calloc"},
    {"realloc", "realloc"},
    {"free", "free"},
    {"pthread_mutex_lock", "mutex_lock"},
    {"sem_post", "sem_post"},
    {"printf", "printf"},
    {"fminf", "fminf"},
    {"fmaxf", "fmaxf"},
    {"fmin", "fmin"},
    {"fmax", "fmax"},
    {"__assert_fail", "assert_fail"},
    {"__cxa_guard_acquire", "guard_acquire"},
    {"__cxa_guard_release", "guard_release"},
    {"_Znwm", "new"},
    {"_Znam", "new_array"},
    {"_ZnwmSt11align_val_t", "new_aligned"},
    {"_ZdlPv", "delete"},
    {"_ZdlPvm", "delete_sized"},
    {"_ZdaPv", "delete_array"},
    {"_ZdaPvm", "delete_array_sized"},
    {"_ZdlPvSt11align_val_t", "delete_aligned"},
    {"_ZdlPvmSt11align_val_t", "delete_sized_aligned"}};

Built refused(const std::vector<Refusal>& refusals) {
  Built built{Built::Status::unsupported, ""};
  for (const auto& [place, feature] : refusals) {
    built.diagnostics +=
        fmt::format("{}: error: the emulator does not support {}\n", place, feature);
  }
  return built;
}

Built explained(Built built) {
  const std::vector<Refusal> refusals = refusals_in_diagnostics(built.diagnostics);
  return refusals.empty() ? std::move(built) : refused(refusals);
}

struct Preprocessed {
  Built built;
  std::string source;
};

Preprocessed preprocess(const Toolchain& toolchain, const sys::Path& source,
                        const sys::Command& flags, const sys::Path& scratch) {
  sys::Command command = {toolchain.compiler,
                          "-std=c++20",
                          "-E",
                          "-x",
                          "c++",
                          "-U_FORTIFY_SOURCE",
                          "-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP",
                          "-DCCCL_DISABLE_FP16_SUPPORT",  // or Thrust finds the Toolkit's headers
                          "-DCCCL_DISABLE_BF16_SUPPORT",
                          "-isystem",
                          toolchain.emulator_folder / "include"};
  for (const std::string& folder : toolchain.thrust_folders) {
    command.insert(command.end(), {"-isystem", folder});
  }
  if (source.extension() == ".cu") command.insert(command.end(), {"-include", "cuda_runtime.h"});
  const Built built = run_tool(toolchain, sys::join({command, flags, {source, "-o", scratch}}));
  return {built, built.ok() ? sys::read_file(scratch) : ""};
}

}  // namespace

Built run_tool(const Toolchain& toolchain, const sys::Command& command) {
  // Messages are searched for names, so they must be in English, with plain quotes.
  const sys::Outcome outcome = sys::run(
      sys::join({toolchain.prefix, command}), sys::seconds_from_now(toolchain.seconds_per_tool),
      {.output_limit = 1 << 16, .environment = {"LC_ALL=C"}, .stop = toolchain.stop});
  if (outcome.succeeded()) return {Built::Status::ok, outcome.output};
  if (outcome.timed_out) return {Built::Status::timed_out, command.front() + " ran out of time\n"};
  return {Built::Status::failed, outcome.output.empty()
                                     ? fmt::format("{} {}\n", command.front(), outcome.describe())
                                     : outcome.output};
}

Built compile(const Toolchain& toolchain, const sys::Path& source, const sys::Command& own_flags,
              const sys::Path& object, Mode mode) {
  const sys::Command flags = mode == Mode::fast ? sys::join({own_flags, fast_macros}) : own_flags;
  const sys::Path expanded = object.string() + ".ii";
  Preprocessed cuda = preprocess(toolchain, source, flags, expanded);
  if (source.extension() == ".cu") {
    if (const std::optional<std::string> prelude = nvcc_prelude(source, cuda.source)) {
      const sys::Path header = object.string() + ".prelude.h";
      sys::write_file(header, *prelude);
      const sys::Command host_flags = sys::join({{"-include", header}, flags});
      const Preprocessed host = preprocess(toolchain, source, host_flags, expanded);
      if (!host.built.ok()) return explained(host.built);
      cuda =
          preprocess(toolchain, source, sys::join({host_flags, {"-DEMU_DEVICE_VIEW"}}), expanded);
      cuda.source = merge_views(cuda.source, host.source);
    }
  }
  if (!cuda.built.ok()) return explained(cuda.built);

  if (const auto refusals = refusals_in_includes(cuda.source); !refusals.empty())
    return refused(refusals);
  Rewritten hooked = keep_hooks(cuda.source, source, toolchain.emulator_folder);
  if (!hooked.refusals.empty()) return refused(hooked.refusals);
  // Without hooks there is no telling when Thrust's loops, which stand for kernels, are running.
  if (mode == Mode::fast && hooked.source.find("namespace thrust") != std::string::npos) {
    sys::replace_all(hooked.source, "::emu::on_device()", "(true)");
  }
  const Rewritten rewritten = rewrite(hooked.source, mode);
  if (!rewritten.refusals.empty()) return refused(rewritten.refusals);
  sys::write_file(expanded, rewritten.source);

  Built compiled = run_tool(
      toolchain,
      sys::join({{toolchain.compiler},
                 mode == Mode::fast ? fast_flags(toolchain.is_clang, rewritten.uses_volatile)
                                    : hook_flags(toolchain.is_clang),
                 {"-c", expanded, "-o", object}}));
  std::filesystem::remove(expanded);
  if (const sys::Path calls = sys::Path(object).replace_extension(".ci"); exists(calls)) {
    const std::string errors =
        compiled.ok() ? calls_across_spaces(hooked.source, sys::read_file(calls)) : "";
    std::filesystem::remove(calls);
    if (!errors.empty()) {
      std::filesystem::remove(object);
      compiled = {Built::Status::failed, errors};
    }
  }
  compiled.diagnostics.insert(0, cuda.built.diagnostics);
  return explained(compiled);
}

Built seal(const Toolchain& toolchain, const std::vector<sys::Path>& objects,
           const sys::Path& sealed, std::optional<Mode> mode) {
  sys::Command merge = {"ld", "-r", "--force-group-allocation", "-o", sealed};
  merge.insert(merge.end(), objects.begin(), objects.end());
  sys::Command hide = {"objcopy", "--keep-global-symbol=main", sealed};
  if (mode == Mode::fast)
    hide.emplace_back("--redefine-sym=__sanitizer_cov_trace_pc=__emu_fast_step");
  if (mode == Mode::checked) {
    merge.insert(merge.end(), {"-T", toolchain.emulator_folder / "compiler/sections.ld"});
    for (const auto& [name, hook] : redirections) {
      hide.push_back(fmt::format("--redefine-sym={}=__emu_{}", name, hook));
    }
  }
  const Built merged = run_tool(toolchain, merge);
  return merged.ok() ? run_tool(toolchain, hide) : merged;
}

}  // namespace emu
