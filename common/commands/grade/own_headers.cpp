#include "commands/grade/own_headers.hpp"

#include <deque>
#include <set>

#include "base/text.hpp"
#include "commands/grade/download.hpp"
#include "emulator/compiler/tokens.hpp"

namespace course::grading {
namespace {

constexpr size_t most_headers = 100;
constexpr size_t most_names = 1000;  // to look for, in one step's files

// Any string counts, since a macro may bring it to an #include.
std::set<sys::Path> quoted_names(const std::string& source) {
  const emu::Tokens tokens(source, true);
  std::set<sys::Path> names;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const std::string_view text = tokens[index].text;
    if (!text.starts_with('"')) continue;
    const sys::Path name = text.substr(1, text.size() - 2);
    if (is_source_name(name)) names.insert(name);
  }
  return names;
}

// Writing it must neither lead out of the folder nor fail, as it would if a folder had a file's
// name.
bool is_safe_place(const sys::Path& place) {
  const auto is_odd = [](const std::string& part) {
    return part == ".." || part.size() > 200 || part.find(".draft") != std::string::npos ||
           std::ranges::any_of(part, [](unsigned char letter) { return letter < ' '; });
  };
  return place.is_relative() && place.native().size() <= 1024 &&
         std::ranges::none_of(place, is_odd) &&
         std::ranges::none_of(place.parent_path(), is_source_name);
}

// As in `check`, a changed copy beside the step goes before the course's header. A copy that only
// came along with the upload would clash with the original. The folders are compile_step's.
bool yields_to_course(const sys::Path& name, const Upload& header, const Upload& includer,
                      const ChosenStep& chosen) {
  const ChapterInfo& chapter = *chosen.chapter;
  static const sys::Path common = find_installation().root / "common";
  const bool is_beside = header.path == (includer.path.parent_path() / name).lexically_normal();
  return name.extension() != ".cu" &&
         std::ranges::any_of(std::array{chapter.folder, chapter.folder / "given", common},
                             [&](const sys::Path& folder) {
                               std::error_code ignored;
                               return is_regular_file(folder / name, ignored) &&
                                      (!is_beside || name == "steps.hpp" ||
                                       name == chosen.step->header() ||
                                       sys::read_file(folder / name) == header.contents);
                             });
}

// The file that the compiler would find. Failing that, the latest of its name among the files that
// a platform may have taken out of their folders and renamed.
const Upload* find_upload(const sys::Path& name, const Upload& includer,
                          const std::vector<const Upload*>& uploads) {
  const sys::Path folder = includer.path.parent_path();
  const sys::Path exact = (folder / name).lexically_normal();
  const Upload* found = nullptr;
  std::pair<uint64_t, uint64_t> latest;
  for (const Upload* upload : uploads) {
    if (upload->path == exact) return upload;
    const std::optional<uint64_t> copy = copy_number(upload->name, name.filename());
    if (!copy) continue;
    const bool is_flattened = upload->name != upload->path.filename();
    if (!is_flattened && upload->path.parent_path() != folder) continue;
    const std::pair age(upload->attachment, *copy);
    if (found != nullptr && age <= latest) continue;
    found = upload;
    latest = age;
  }
  return found;
}

}  // namespace

StepSources gather_sources(const Upload& step_file, const ChosenStep& chosen,
                           const std::vector<const Upload*>& uploads) {
  StepSources gathered{{{chosen.step->file, step_file.contents}}, {}};
  std::deque<std::pair<sys::Path, const Upload*>> unread = {{chosen.step->file, &step_file}};
  for (size_t names = 0; !unread.empty(); unread.pop_front()) {
    const auto& [own_place, includer] = unread.front();
    for (const sys::Path& name : quoted_names(includer->contents)) {
      const sys::Path place = (own_place.parent_path() / name).lexically_normal();
      if (gathered.sources.contains(place) || ++names > most_names) continue;
      const Upload* header = find_upload(name, *includer, uploads);
      if (header == nullptr) continue;
      if (!header->problem.empty()) {
        gathered.unreadable = header;
        continue;
      }
      std::string reason;
      if (!is_safe_place(place)) {
        reason = "it is included from outside the workspace, or by an unusable name";
      } else if (yields_to_course(name.lexically_normal(), *header, *includer, chosen)) {
        reason = "the course's own file of this name is used";
      } else if (gathered.sources.size() > most_headers) {
        reason = fmt::format("a step may include at most {} files of its own", most_headers);
      } else {
        gathered.sources[place] = header->contents;
        unread.emplace_back(place, header);
      }
      if (reason.empty() || !gathered.reasons.contains(header->path)) {
        gathered.reasons[header->path] = reason;
      }
    }
  }
  return gathered;
}

}  // namespace course::grading
