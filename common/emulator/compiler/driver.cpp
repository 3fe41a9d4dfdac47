#include "emulator/compiler/driver.hpp"

#include "base/text.hpp"
#include "emulator/compiler/count_arithmetic.hpp"
#include "emulator/compiler/diagnostics.hpp"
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
                               "-Wunused-value",  // as in `dim3 threads = (32, 8)`; nvcc warns too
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
  // Without bounds-strict, it takes an array that ends a struct to have any length.
  return sys::join({common,
                    {"-fsanitize=bounds-strict", "-fsanitize-coverage=trace-pc",
                     "--param=tsan-distinguish-volatile=1", "-fno-elide-constructors",
                     "-fno-gnu-unique", "-Wno-volatile", "-fmax-errors=5", "-fcallgraph-info"}});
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
  const sys::Path stand_ins = scratch.string() + ".headers";
  write_empty_headers(stand_ins);
  sys::Command command = {toolchain.compiler,
                          "-std=c++20",
                          "-E",
                          "-x",
                          "c++",
                          "-U_FORTIFY_SOURCE",
                          "-isystem",
                          toolchain.emulator_folder / "include",
                          "-isystem",
                          stand_ins};
  for (const std::string& folder : toolchain.thrust_folders) {
    command.insert(command.end(), {"-isystem", folder});
  }
  if (source.extension() == ".cu") command.insert(command.end(), {"-include", "cuda_runtime.h"});
  const Built built = run_tool(toolchain, sys::join({command, flags, {source, "-o", scratch}}));
  std::filesystem::remove_all(stand_ins);
  return {built, built.ok() ? sys::read_file(scratch) : ""};
}

Preprocessed preprocess_both_sides(const Toolchain& toolchain, const sys::Path& source,
                                   sys::Command flags, Mode mode, const sys::Path& scratch) {
  std::optional<Preprocessed> plain;
  if (mode == Mode::fast || toolchain.prefers_plain_thrust || !toolchain.runs_cub) {
    plain = preprocess(toolchain, source, sys::join({flags, plain_thrust_macros()}), scratch);
    if (plain->built.diagnostics.find("cub/") != std::string::npos || uses_cub(plain->source))
      plain.reset();
  }
  if (!plain && !toolchain.runs_cub) {
    return {refused({{source, "CUB without CCCL 3.0. See docs/install.md#cub-and-thrust"}}), ""};
  }
  if (plain) flags = sys::join({flags, plain_thrust_macros()});
  Preprocessed first = plain ? std::move(*plain) : preprocess(toolchain, source, flags, scratch);
  const auto prelude =
      source.extension() == ".cu" ? nvcc_prelude(source, first.source) : std::nullopt;
  if (!prelude) return first;
  const sys::Path header = scratch.string() + ".prelude.h";
  sys::write_file(header, *prelude);
  flags = sys::join({{"-include", header}, flags});
  Preprocessed host =
      preprocess(toolchain, source, sys::join({flags, {"-DEMU_HOST_VIEW"}}), scratch);
  if (!host.built.ok()) return host;
  Preprocessed device = preprocess(toolchain, source, flags, scratch);
  device.source = merge_views(device.source, host.source);
  return device;
}

// The file holds assembly, and is replaced by its object.
Built assemble(const Toolchain& toolchain, const sys::Path& object) {
  const sys::Path marked = object.string() + ".s";
  sys::write_file(marked, with_arithmetic(sys::read_file(object)));
  const Built built = run_tool(toolchain, {toolchain.compiler, "-c", marked, "-o", object});
  std::filesystem::remove(marked);
  return built;
}

}  // namespace

sys::Command plain_thrust_macros() {
  return {"-DEMU_PLAIN_THRUST", "-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP"};
}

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
  const Preprocessed cuda = preprocess_both_sides(toolchain, source, flags, mode, expanded);
  if (!cuda.built.ok()) return explained(cuda.built);
  const Rewritten hooked = keep_hooks(cuda.source, source, toolchain.emulator_folder);
  if (!hooked.refusals.empty()) return refused(hooked.refusals);
  const Rewritten rewritten = rewrite(hooked.source, mode);
  if (!rewritten.refusals.empty()) return refused(rewritten.refusals);
  sys::write_file(expanded, rewritten.source);

  // CUB has declarations that nvcc accepts, and g++ only if it is told to be lenient.
  const bool is_lenient = rewritten.has_cub && !toolchain.is_clang;
  Built compiled = run_tool(
      toolchain, sys::join({{toolchain.compiler},
                            is_lenient ? sys::Command{"-fpermissive"} : sys::Command{},
                            mode == Mode::fast ? fast_flags(toolchain.is_clang, rewritten.may_spin)
                                               : hook_flags(toolchain.is_clang),
                            {mode == Mode::fast ? "-c" : "-S", expanded, "-o", object}}));
  std::filesystem::remove(expanded);
  if (compiled.ok() && compiled.diagnostics.find("[-fpermissive]") != std::string::npos) {
    compiled.status = Built::Status::failed;  // the program itself gets no lenience
  }
  if (const sys::Path calls = sys::Path(object).replace_extension(".ci"); exists(calls)) {
    const std::string errors =
        compiled.ok() ? calls_across_spaces(hooked.source, sys::read_file(calls)) : "";
    std::filesystem::remove(calls);
    if (!errors.empty()) compiled = {Built::Status::failed, errors};
  }
  if (compiled.ok() && mode == Mode::checked) {
    if (Built assembled = assemble(toolchain, object); !assembled.ok())
      compiled = std::move(assembled);
  }
  if (!compiled.ok()) std::filesystem::remove(object);
  compiled.diagnostics.insert(0, cuda.built.diagnostics);
  compiled = explained(compiled);
  compiled.diagnostics = readable_diagnostics(compiled.diagnostics, cuda.source);
  return compiled;
}

Built seal(const Toolchain& toolchain, const std::vector<sys::Path>& objects,
           const sys::Path& sealed, std::optional<Mode> mode, bool shows_main) {
  sys::Command merge = {"ld", "-r", "--force-group-allocation", "-o", sealed};
  merge.insert(merge.end(), objects.begin(), objects.end());
  sys::Command hide = {"objcopy", "--keep-global-symbol=main", sealed};
  if (!shows_main) hide.emplace_back("--localize-symbol=main");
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
