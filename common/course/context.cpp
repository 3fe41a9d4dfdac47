#include "course/context.hpp"

#include "base/text.hpp"
#include "course/editor_settings.hpp"
#include "course/extra.hpp"

namespace course {

Context::Context(const std::vector<std::string>& extras)
    : installation(find_installation()),
      merged(extras.empty() ? sys::Path() : merge_extra(installation, extras, cache())),
      catalog(installation, merged) {}

// An installed package belongs to all users, so what one of them writes goes into their home.
static sys::Path home_folder() {
  const char* home = std::getenv("HOME");
  if (home == nullptr) throw std::runtime_error("HOME is not set, so there is nowhere to write");
  return home;
}

sys::Path Context::cache() const {
  return installation.build_tree.empty() ? home_folder() / ".cache/warp-by-warp"
                                         : installation.build_tree / "cache";
}

sys::Path Context::workspace() const {
  const char* chosen = std::getenv("COURSE_WORKSPACE");
  sys::Path folder = chosen != nullptr && *chosen != '\0' ? chosen
                     : installation.build_tree.empty()    ? home_folder() / "warp-by-warp/workspace"
                                                          : installation.root / "workspace";
  for (const ChosenStep& each : catalog.choose("")) {
    const sys::Path file = folder / each.step->file;
    // Even a link that leads nowhere is the learner's.
    if (std::filesystem::exists(std::filesystem::symlink_status(file))) continue;
    // An editor that saves by renaming may put the file back at any moment, and must win.
    using namespace std::filesystem;
    create_directories(file.parent_path());
    if (copy_file(each.chapter->skeleton(*each.step), file, copy_options::skip_existing)) {
      permissions(file, perms::owner_write, perm_options::add);
    }
  }
  write_editor_settings(installation, catalog, folder);
  return folder;
}

sys::Path Context::step_folder(const sys::Options& given, bool prefer_solutions) const {
  given.allow_one_of({"--mine", "--solutions", "--from"});
  const bool has_solutions = std::filesystem::is_directory(solutions());
  if (given.has("--from")) {
    const sys::Path folder = given.text("--from");
    if (std::ranges::none_of(catalog.chapters(), [&](const ChapterInfo& chapter) {
          return std::filesystem::is_directory(folder / chapter.name);
        })) {
      throw sys::UsageError(fmt::format(
          "--from takes a folder that holds chapters' folders, such as {}, and \"{}\" does not",
          catalog.chapters().front().name, folder.string()));
    }
    return folder;
  }
  if (given.has("--solutions") && !has_solutions) {
    throw sys::UsageError("this copy of the course comes without solutions");
  }
  const bool wants_solutions =
      given.has("--solutions") || (prefer_solutions && !given.has("--mine"));
  return wants_solutions && has_solutions ? solutions() : workspace();
}

Backend Context::backend(const sys::Options& given) const {
  if (given.text("--backend") == "emulator") return Backend::emulator;
  std::string why_not = "the course was built without GPU code, since it found no GPU or no nvcc\n";
  if (installation.has_gpu_code && !installation.nvcc.empty()) {
    installation.build({"gpu_probe"});
    const sys::Outcome probe = sys::run({installation.helpers / "gpu_probe"});
    if (probe.succeeded()) return Backend::gpu;
    why_not = probe.output;
  }
  if (!given.has("--backend")) return Backend::emulator;
  throw sys::UsageError("no GPU is usable: " + why_not.substr(0, why_not.find('\n')));
}

}  // namespace course
