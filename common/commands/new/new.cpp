// `course new`, which starts an instructor's own step or chapter from a working example.
#include <iostream>
#include <nlohmann/json.hpp>
#include <regex>

#include "base/text.hpp"
#include "commands/commands.hpp"
#include "course/blank.hpp"
#include "course/context.hpp"

namespace course {
namespace {

struct Draft {
  std::string step;                                 // its id
  std::map<sys::Path, std::string> files = {};      // none of which may exist
  std::map<sys::Path, std::string> additions = {};  // to the ends of files that may
};

// The step's host functions get new names, so that the copy can stand beside it.
std::string with_new_names(std::string source, const Step& model, unsigned number) {
  for (const std::string& function : model.functions()) {
    source = std::regex_replace(source, std::regex("\\b" + function + "\\b"),
                                fmt::format("{}_{}", function, number));
  }
  return source;
}

// Any chapter's cases fit a copy of one of its own steps.
Draft draft_step(const Context& context, const ChapterInfo& chapter, const sys::Path& folder) {
  const Step* model = nullptr;
  unsigned number = 1;
  for (const Step& step : chapter.steps) {
    if (step.kind != StepKind::numbered) continue;
    number = std::get<unsigned>(step.position()) + 1;
    if (model == nullptr && exists(context.solutions() / step.file) &&
        !declarations_of({&chapter, &step}).empty())
      model = &step;
  }
  if (model == nullptr) {
    throw sys::UsageError(
        fmt::format("the example is a copy of one of the chapter's solutions, and {} has none here",
                    chapter.name));
  }
  Draft draft{fmt::format("{}.{}", chapter.number, number)};
  const auto copy_of = [&](const sys::Path& file) {
    static const std::regex heading(R"(^// Step \d+: .*)");
    return std::regex_replace(
        with_new_names(sys::read_file(file), *model, number), heading,
        fmt::format("// Step {}: a copy of step {}, to edit.", number, model->id),
        std::regex_constants::format_first_only);
  };
  const sys::Path skeleton = chapter.skeleton(*model);
  const std::string manifest = sys::read_file(sys::Path(skeleton).replace_extension(".json"));
  nlohmann::ordered_json json = nlohmann::ordered_json::parse(manifest);
  json["title"] = "a copy of step " + model->id;
  for (auto& function : json["jobs"]) function = with_new_names(function, *model, number);

  const sys::Path place = sys::Path("chapters") / chapter.name;
  const std::string name = fmt::format("step{}_example", number);
  draft.files = {{place / (name + ".json"), json.dump(2) + '\n'},
                 {place / (name + ".cu"), copy_of(skeleton)},
                 {sys::Path("solutions") / chapter.name / (name + ".cu"),
                  copy_of(context.solutions() / model->file)}};
  for (const std::string& declaration : declarations_of({&chapter, model})) {
    draft.additions[place / "steps.hpp"] += with_new_names(declaration, *model, number) + ";\n";
  }
  // A lesson replaces its namesake, so the first new step brings a copy of the chapter's.
  std::string& lesson = draft.additions[place / "README.md"];
  if (!exists(folder / place / "README.md") && exists(chapter.folder / "README.md")) {
    lesson = sys::read_file(chapter.folder / "README.md");
  }
  lesson += fmt::format(
      "\n## Step {}: your title\n\nSay here what to write.\n\n<details>\n<summary>Hint "
      "1</summary>\n\n"
      "It works like step {}.\n\n</details>\n",
      draft.step, model->id);
  return draft;
}

Draft draft_chapter(const Context& context, const std::string& name) {
  static const std::regex form(R"((?:(\d\d)_)?([a-z][a-z0-9_]{0,60}))");
  std::smatch parts;
  if (!std::regex_match(name, parts, form)) {
    throw sys::UsageError(
        fmt::format("name a chapter like stencils or 20_stencils, in small letters, digits and "
                    "underscores, and not \"{}\"",
                    name));
  }
  const std::vector<ChapterInfo>& chapters = context.catalog.chapters();
  const size_t number = parts[1].matched ? std::stoul(parts[1]) : chapters.back().number + 1;
  for (const ChapterInfo& other : chapters) {
    if (other.number != number && other.name.substr(3) != parts[2]) continue;
    if (!other.is_extra && other.number >= first_yielding_chapter) {
      if (other.number == number) std::cout << "It takes the place of " << other.name << ".\n";
      continue;
    }
    throw sys::UsageError(
        fmt::format("there is a chapter {} already. Choose another name or number.", other.name));
  }
  if (number > 99)
    throw sys::UsageError("chapters end at 99. Choose a free number, as in 20_stencils.");
  const std::string folder = fmt::format("{:02}_{}", number, parts.str(2));
  Draft draft{fmt::format("{}.1", number)};
  for (const auto& [asset, place] : {std::pair{"lesson.md", "chapters/{}/README.md"},
                                     {"steps.hpp", "chapters/{}/steps.hpp"},
                                     {"step.json", "chapters/{}/step1_count.json"},
                                     {"skeleton.cu", "chapters/{}/step1_count.cu"},
                                     {"problems.hpp", "chapters/{}/harness/problems.hpp"},
                                     {"problems.cpp", "chapters/{}/harness/problems.cpp"},
                                     {"solution.cu", "solutions/{}/step1_count.cu"},
                                     {"checks.cpp", "tests/{}/checks.cpp"}}) {
    std::string& contents = draft.files[fmt::format(fmt::runtime(place), folder)];
    contents = sys::read_file(context.installation.root / "common/commands/new/assets" /
                              fmt::format("{}.in", asset));
    sys::replace_all(contents, "@NUMBER@", fmt::to_string(number));
    sys::replace_all(contents, "@TOPIC@", parts[2]);
  }
  return draft;
}

void write_draft(const Draft& draft, const sys::Path& folder) {
  for (const auto& [place, contents] : draft.files) {
    if (!exists(symlink_status(folder / place))) continue;
    throw sys::UsageError(
        fmt::format("{} exists already, and is never replaced", (folder / place).string()));
  }
  for (const auto& [place, contents] : draft.files) {
    sys::write_file(folder / place, contents);
    std::cout << "Wrote " << (folder / place).string() << '\n';
  }
  for (const auto& [place, contents] : draft.additions) {
    std::string before = exists(folder / place) ? sys::read_file(folder / place) : "";
    if (!before.empty() && !before.ends_with('\n')) before += '\n';
    sys::write_file(folder / place, before + contents);
    std::cout << (before.empty() ? "Wrote " : "Added to ") << (folder / place).string() << '\n';
  }
}

}  // namespace

int new_command(const Arguments& arguments) {
  const sys::Options given = sys::parse_options(
      {"course new",
       "Makes a working step or chapter in a folder of your own, for you to edit.",
       {{"kind", "step|chapter", "What to make"},
        {"name", "CH or NAME", "The chapter that gets the step, or the new chapter's topic"},
        {"--extra", "DIR", "Your folder, new or not. Of several, the last gets the files.", true}}},
      arguments);
  if (!given.has("name") || !given.has("--extra")) {
    throw sys::UsageError(
        "usage: course new step CH --extra DIR, or course new chapter NAME --extra DIR");
  }
  const sys::Path folder = given.text("--extra");
  std::vector<std::string> extras = given.all("--extra");
  if (!exists(folder / "chapters") && !exists(folder / "tests")) extras.pop_back();
  const Context context(extras);
  const Draft draft = given.text("kind") == "step"
                          ? draft_step(context, context.catalog.chapter(given.text("name")), folder)
                          : draft_chapter(context, given.text("name"));
  write_draft(draft, folder);
  std::cout << "Try it: ./course check " << draft.step << " --solutions";
  for (const std::string& word : passed_on({extra_option}, given)) std::cout << ' ' << word;
  std::cout << '\n';
  return 0;
}

}  // namespace course
