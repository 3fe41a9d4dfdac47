#include "course/catalog.hpp"

#include "base/options.hpp"
#include "base/text.hpp"

namespace course {

static ChapterInfo read_chapter(const sys::Path& folder, const sys::Path& folder_of_checks) {
  const std::string name = folder.filename();
  ChapterInfo chapter = {static_cast<unsigned>(std::stoul(name)),
                         name,
                         folder,
                         folder_of_checks / ("checks_" + name),
                         {}};
  for (const sys::Path& file : std::filesystem::directory_iterator(folder)) {
    if (describes_step(file)) chapter.steps.push_back(read_step(file));
  }
  std::ranges::sort(chapter.steps, {}, &Step::position);
  if (const auto twin = std::ranges::adjacent_find(chapter.steps, {}, &Step::id);
      twin != chapter.steps.end()) {
    throw sys::UsageError(
        fmt::format("{} and {} are both step {}", twin->file, twin[1].file, twin->id));
  }
  return chapter;
}

Catalog::Catalog(const Installation& installation, const sys::Path& merged) {
  if (!merged.empty()) {
    for (const sys::Path& folder : std::filesystem::directory_iterator(merged / "chapters")) {
      chapters_.emplace_back(read_chapter(folder, merged)).is_extra = true;
    }
  }
  for (const sys::Path& folder :
       std::filesystem::directory_iterator(installation.root / "chapters")) {
    if (!std::filesystem::exists(folder / "steps.hpp")) continue;
    // An instructor's chapter takes the place of the course's that has its number.
    const auto replaces = [&](const ChapterInfo& other) {
      return other.is_extra && other.number == std::stoul(folder.filename());
    };
    if (std::ranges::none_of(chapters_, replaces)) {
      chapters_.push_back(read_chapter(folder, installation.helpers));
    }
  }
  std::ranges::sort(chapters_, {}, &ChapterInfo::number);
  if (const auto twin = std::ranges::adjacent_find(chapters_, {}, &ChapterInfo::number);
      twin != chapters_.end()) {
    throw sys::UsageError(
        fmt::format("{} and {} are both chapter {}", twin->name, twin[1].name, twin->number));
  }
}

const ChapterInfo& Catalog::chapter(const std::string& word) const {
  std::string known;
  const ChapterInfo* found = nullptr;
  for (const ChapterInfo& each : chapters_) {
    const size_t underscore = each.name.find('_');
    const std::string topic = each.name.substr(underscore + 1);
    if (word == fmt::to_string(each.number) || word == each.name || word == topic ||
        word == each.name.substr(0, underscore)) {
      // An instructor's chapter keeps its topic, too.
      if (found == nullptr || (each.is_extra && !found->is_extra)) found = &each;
    }
    known += fmt::format("{}{} ({})", known.empty() ? "" : ", ", each.number, topic);
  }
  if (found != nullptr) return *found;
  throw sys::UsageError(
      fmt::format("there is no chapter \"{}\". The chapters are {}.", word, known));
}

static bool names_step(const std::string& word) {
  return word.find_first_of(".,-") != std::string::npos || describes_step(word + ".json");
}

std::vector<ChosenStep> Catalog::choose(std::string word) const {
  if (word.ends_with('+') && !names_step(word)) word.pop_back();
  const ChapterInfo* whole = word.empty() || names_step(word) ? nullptr : &chapter(word);
  std::vector<ChosenStep> chosen;
  std::vector<std::string> names;
  for (const ChapterInfo& each : chapters_) {
    for (const Step& step : each.steps) {
      const sys::Path file = step.file;
      names.insert(names.end(), {step.id, file.stem()});
      if (word.empty() || whole == &each || word == step.id || '0' + step.id == word ||
          word == file.stem() || word == file.filename() || word.ends_with(step.file)) {
        chosen.push_back({&each, &step});
      }
    }
  }
  if (chosen.empty()) {
    // Of names that are equally close the first wins, and 1.5 is to meet 1.4 before 1.1 or 10.5.
    std::ranges::reverse(names);
    const std::string start = word.substr(0, word.find('.')) + '.';
    std::ranges::stable_partition(names, [&](auto& name) { return name.starts_with(start); });
    throw sys::UsageError(
        fmt::format("there is no step \"{}\". Did you mean {}?", word, sys::closest(word, names)));
  }
  return chosen;
}

std::vector<ChosenStep> Catalog::choose_required(const std::string& word) const {
  std::vector<ChosenStep> chosen = choose(word);
  if (names_step(word) || word.ends_with('+')) return chosen;
  std::erase_if(chosen, [&](const ChosenStep& each) {
    return word.empty() ? each.step->optional : each.step->kind != StepKind::numbered;
  });
  return chosen;
}

}  // namespace course
