#include "course/whole_program.hpp"

#include "base/text.hpp"

namespace course {

emu::Built build_program(const Installation& installation, const std::vector<sys::Path>& sources,
                         const sys::Command& flags, const sys::Path& program, emu::Mode mode) {
  const emu::Toolchain& toolchain = installation.toolchain;
  const sys::TemporaryFolder folder;
  std::vector<sys::Path> objects;
  std::string warnings;
  for (const sys::Path& source : sources) {
    objects.push_back(folder / fmt::format("{}.o", objects.size()));
    // A name that begins with a dash is still a file.
    const bool like_flag = source.string().starts_with('-') || source.string().starts_with('@');
    emu::Built compiled =
        emu::compile(toolchain, like_flag ? "." / source : source, flags, objects.back(), mode);
    if (!compiled.ok()) return compiled;
    warnings += compiled.diagnostics;
  }
  emu::Built sealed = emu::seal(toolchain, objects, folder / "all.o", mode, /*shows_main=*/true);
  if (!sealed.ok()) return sealed;
  emu::Built linked =
      emu::run_tool(toolchain, sys::join({{toolchain.compiler, folder / "all.o", "-o", program},
                                          installation.link_lines.at("emulator_standalone")}));
  if (linked.diagnostics.find("undefined reference to `main'") != std::string::npos) {
    linked.diagnostics =
        "error: the program has no main function. A step file is run by `course check`.\n";
  }
  linked.diagnostics.insert(0, warnings);
  return linked;
}

}  // namespace course
