// `course init`, which makes a folder to hand out.
#include <iostream>
#include <sstream>

#include "base/text.hpp"
#include "commands/commands.hpp"
#include "commands/init/handout.hpp"

namespace course {
namespace {

// From a list such as "1-3,5". An empty one is all chapters.
std::vector<const ChapterInfo*> chapters_named(const Catalog& catalog, const std::string& list) {
  std::vector<std::pair<unsigned, unsigned>> ranges;
  std::istringstream items(list);
  for (std::string item; std::getline(items >> std::ws, item, ',');) {
    const size_t dash = item.find('-');
    const unsigned first = catalog.chapter(item.substr(0, dash)).number;
    const unsigned last =
        dash == std::string::npos ? first : catalog.chapter(item.substr(dash + 1)).number;
    if (last < first) throw sys::UsageError(fmt::format("--chapters {} runs backwards", item));
    ranges.emplace_back(first, last);
  }
  std::vector<const ChapterInfo*> chosen;
  for (const ChapterInfo& chapter : catalog.chapters()) {
    const auto covers = [&](const auto& range) {
      return range.first <= chapter.number && chapter.number <= range.second;
    };
    if (ranges.empty() || std::ranges::any_of(ranges, covers)) chosen.push_back(&chapter);
  }
  return chosen;
}

}  // namespace

int init_command(const Arguments& arguments) {
  const sys::Options given = sys::parse_options(
      {"course init",
       "Makes a learner's folder that works by itself, on this machine or another.",
       {{"folder", "DIR", "New, or empty"},
        {"--chapters", "LIST", "Such as 1-3 or 1,2,5; the default is all"},
        {"--no-solutions", "", "Leave out the solutions, and each step's last hint"},
        extra_option}},
      arguments);
  const sys::Path folder = given.text("folder");
  if (folder.empty()) throw sys::UsageError("which folder? Usage: course init DIR");
  using namespace std::filesystem;
  if (exists(folder) && !(is_directory(folder) && is_empty(folder))) {
    throw sys::UsageError(
        fmt::format("\"{}\" exists already. init takes a new or an empty folder, so that it "
                    "replaces nobody's work.",
                    folder.string()));
  }

  const Context context(given.all("--extra"));
  const std::vector<const ChapterInfo*> chapters =
      chapters_named(context.catalog, given.text("--chapters"));
  const bool with_solutions = !given.has("--no-solutions") && is_directory(context.solutions());
  for (const auto& [name, contents] : make_handout(context, chapters, with_solutions)) {
    sys::write_file(folder / name, contents);
  }
  permissions(folder / "course", perms::owner_exec | perms::group_exec | perms::others_exec,
              perm_options::add);

  size_t steps = 0;
  for (const ChapterInfo* chapter : chapters) steps += chapter->steps.size();
  std::cout << "Made " << folder << ": " << steps << " steps, "
            << (with_solutions ? "with" : "without") << " solutions. Run ./course there.\n";
  if (!with_solutions) {
    std::cout
        << "Later steps are given what earlier ones teach: see the course's docs/teaching.md.\n";
  }
  return 0;
}

}  // namespace course
