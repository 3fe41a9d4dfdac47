#include "course/step_builder.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace course {

sys::Path header_of(const Step& step, const sys::Path& chapter_folder) {
  const sys::Path own = chapter_folder / step.header();
  return std::filesystem::exists(own) ? own : chapter_folder / "steps.hpp";
}

// It goes ahead of the step file, so the step's own declarations cannot confuse it.
static std::string registration_of(const StepSource& source, Backend backend) {
  const Step& step = source.step;
  std::string code = fmt::format("#include <{}>\n#include <harness/entry.hpp>\n",
                                 header_of(step, source.chapter_folder).filename().string());
  const auto literal = [](const std::string& words) { return nlohmann::json(words).dump(); };
  unsigned number = 0;
  for (const auto& [job, function] : step.jobs) {
    code += fmt::format(
        "static const course::Registration<&{}> course_registration_{}(course::Backend::{}, {}, "
        "{});\n",
        function, ++number, name_of(backend), literal(step.manifest), literal(job));
  }
  return code;
}

// A step is compiled for the oldest card that it can run on, if the build's own is older still.
static sys::Command nvcc_for(const Step& step, sys::Command nvcc) {
  const std::string flag = "-arch=sm_";
  const long needed = std::lround(10 * step.compute_capability);
  for (std::string& word : nvcc) {
    if (word.starts_with(flag) && std::stol(word.substr(flag.size())) < needed) {
      word = flag + fmt::to_string(needed);
    }
  }
  return nvcc;
}

sys::Path dependency_file(const sys::Path& object) { return object.string() + ".d"; }

std::vector<sys::Path> dependencies_of(const sys::Path& object) {
  const std::string rule = sys::read_file(dependency_file(object));
  std::vector<sys::Path> files;
  std::string name;
  for (size_t at = rule.find(": ") + 1; at < rule.size(); ++at) {
    const bool escaped = (rule[at] == '\\' || rule[at] == '$') && at + 1 < rule.size();
    const char letter = rule[at += escaped];
    if (letter != '\n' && (letter != ' ' || escaped)) {
      name += letter;
    } else if (!name.empty()) {
      files.emplace_back(std::exchange(name, ""));
    }
  }
  return files;
}

static sys::Path unsealed_file(const sys::Path& object) { return object.string() + ".unsealed.o"; }

static std::optional<emu::Mode> mode_of(Backend backend) {
  if (backend == Backend::gpu) return std::nullopt;
  return backend == Backend::emulator ? emu::Mode::checked : emu::Mode::fast;
}

emu::Built compile_unsealed(const Installation& installation, const StepSource& source,
                            Backend backend, const sys::Path& object, bool warnings_are_errors) {
  const sys::Path registration = object.string() + ".registration.hpp";
  const sys::Path unsealed = unsealed_file(object);
  sys::write_file(registration, registration_of(source, backend));
  const sys::Command flags = {"-I",
                              source.chapter_folder,
                              "-I",
                              source.chapter_folder / "given",
                              "-I",
                              installation.root / "common",
                              "-include",
                              registration,
                              "-MMD",
                              "-MF",
                              dependency_file(object),
                              "-MT",
                              object};
  // A skeleton has parameters and variables that only the learner's code will use.
  const bool is_skeleton = source.file.parent_path() == source.chapter_folder;
  const sys::Command strict = {"-Werror=all-warnings", is_skeleton
                                                           ? "--diag-suppress=177,550"
                                                           : "-Xcompiler=-Wall,-Wextra,-Werror"};
  if (const std::optional<emu::Mode> mode = mode_of(backend))
    return emu::compile(installation.toolchain, source.file, flags, unsealed, *mode);
  return emu::run_tool(installation.toolchain,
                       sys::join({nvcc_for(source.step, installation.nvcc),
                                  flags,
                                  warnings_are_errors ? strict : sys::Command{},
                                  {"-c", source.file, "-o", unsealed}}));
}

emu::Built compile_step(const Installation& installation, const StepSource& source, Backend backend,
                        const sys::Path& object, bool warnings_are_errors) {
  const emu::Built built =
      compile_unsealed(installation, source, backend, object, warnings_are_errors);
  if (!built.ok()) return built;
  const sys::Path unsealed = unsealed_file(object);
  // A `main` that is left over from trying the file out must not meet the runner's.
  const emu::Built sealed =
      emu::seal(installation.toolchain, {unsealed}, object, mode_of(backend), /*shows_main=*/false);
  std::filesystem::remove(unsealed);
  return sealed.ok() ? built : sealed;
}

emu::Built link_runner(const Installation& installation, const StepSource& source, Backend backend,
                       const sys::Path& object, const sys::Path& runner) {
  emu::Built linked = emu::run_tool(
      installation.toolchain, sys::join({{installation.toolchain.compiler, object, "-o", runner},
                                         installation.runner_link_line(backend)}));
  for (const auto& [job, function] : source.step.jobs) {
    const size_t missing = linked.diagnostics.find("undefined reference");
    if (linked.diagnostics.find(function.substr(0, function.find('<')), missing) !=
        std::string::npos) {
      linked.diagnostics = fmt::format(
          "{}: error: the file must define {}, with the parameters that {} gives it\n",
          source.file.string(), function, header_of(source.step, source.chapter_folder).string());
    }
  }
  return linked;
}

}  // namespace course
