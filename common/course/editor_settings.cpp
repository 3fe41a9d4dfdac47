#include "course/editor_settings.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace course {

static constexpr std::string_view generated_mark =
    "# Written by `course`. Delete this line to keep changes of your own.\n";

static std::string added_flags(const sys::Command& flags) {
  std::string yaml = "CompileFlags:\n  Add:\n";
  for (const std::string& flag : flags)
    yaml += fmt::format("    - {}\n", nlohmann::json(flag).dump());
  return yaml;
}

static std::string editor_settings(const Installation& installation, const Catalog& catalog) {
  const std::string common = installation.root / "common";
  sys::Command flags = {"-xcuda",
                        "-std=c++20",
                        "--cuda-host-only",
                        "--cuda-path=/nonexistent",  // the Toolkit's version would change launches
                        "-nocudainc",
                        "-nocudalib",
                        "-U__CUDA__",
                        "-I" + common,
                        "--include=" + common + "/course/editor.h",
                        "-isystem" + common + "/emulator/include"};
  flags = sys::join({flags, emu::plain_thrust_macros()});
  for (const std::string& folder : installation.toolchain.thrust_folders) {
    flags.push_back("-isystem" + folder);
  }
  std::string yaml = fmt::format("{}{}Diagnostics:\n  Suppress: [kern_call_not_global_function]\n",
                                 generated_mark, added_flags(flags));
  for (const ChapterInfo& chapter : catalog.chapters()) {
    yaml += fmt::format(
        "---\nIf:\n  PathMatch: {}/.*\n{}", chapter.name,
        added_flags({"-I" + chapter.folder.string(), "-I" + (chapter.folder / "given").string()}));
  }
  return yaml;
}

void write_editor_settings(const Installation& installation, const Catalog& catalog,
                           const sys::Path& workspace) {
  const sys::Path file = workspace / ".clangd";
  const std::string wanted = editor_settings(installation, catalog);
  if (std::filesystem::exists(file)) {
    const std::string present = sys::read_file(file);
    if (present == wanted || !present.starts_with(generated_mark)) return;
  }
  sys::write_file(file, wanted);
}

}  // namespace course
