#include "commands/grade/step_match.hpp"

#include "base/text.hpp"
#include "commands/grade/download.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace course::grading {
namespace {

bool defines_function_of(const Step& step, const std::string& source) {
  return std::ranges::any_of(step.functions(), [&](const std::string& function) {
    if (source.find(function) == std::string::npos) return false;
    const emu::Tokens tokens(source);
    for (size_t at = 0; at < tokens.size(); ++at) {
      if (tokens.is(at, function) && tokens.is(at + 1, "(") &&
          emu::is_among(tokens[tokens.partner(at + 1) + 1].text, "{ try ->")) {
        return true;
      }
    }
    return false;
  });
}

bool is_header_name(const sys::Path& name) {
  return is_source_name(name) && !emu::is_among(sys::lower_case(name.extension()), ".cu .cpp");
}

}  // namespace

bool lies_in(const Upload& upload, const std::string& folder) {
  return std::ranges::count(upload.path, sys::Path(folder)) != 0;
}

StepMatcher::StepMatcher(const Catalog& catalog, std::vector<ChosenStep> graded)
    : graded_(std::move(graded)) {
  for (const ChosenStep& chosen : catalog.choose("")) {
    by_file_.emplace(sys::lower_case(sys::Path(chosen.step->file).filename()), chosen);
    chapters_.insert(chosen.chapter->name);
  }
}

std::vector<ChosenStep> StepMatcher::by_name(const Upload& upload) const {
  if (!sys::lower_case(upload.name).ends_with(".cu")) return {};
  std::vector<ChosenStep> meant;
  for (auto [each, end] = by_file_.equal_range(source_name(upload.name).file); each != end;
       ++each) {
    meant.push_back(each->second);
  }
  const auto narrow = [&](auto fits) {
    if (meant.size() > 1 && std::ranges::any_of(meant, fits))
      std::erase_if(meant, std::not_fn(fits));
  };
  narrow([&](const ChosenStep& each) { return lies_in(upload, each.chapter->name); });
  narrow([&](const ChosenStep& each) { return defines_function_of(*each.step, upload.contents); });
  narrow([&](const ChosenStep& each) {
    return std::ranges::count(graded_, each.step, &ChosenStep::step) != 0;
  });
  return meant;
}

std::vector<Match> StepMatcher::matches(const Upload& upload) const {
  const std::vector<ChosenStep> named = by_name(upload);
  std::vector<Match> found;
  for (const ChosenStep& chosen : graded_) {
    // What a skeleton defines is not the student's answer to another step.
    const auto gives_it = [&](const ChosenStep& own) {
      return defines_function_of(*chosen.step, sys::read_file(own.chapter->skeleton(*own.step)));
    };
    if (!upload.contents.empty() &&
        std::ranges::count(named, chosen.step, &ChosenStep::step) == 0 &&
        defines_function_of(*chosen.step, upload.contents) &&
        std::ranges::none_of(named, gives_it)) {
      found.push_back(
          {chosen, is_header_name(upload.name) ? Claim::function_in_header : Claim::function});
    }
  }
  if (named.size() == 1 && std::ranges::count(graded_, named[0].step, &ChosenStep::step) != 0) {
    const bool fits = found.empty() || defines_function_of(*named[0].step, upload.contents);
    found.push_back({named[0], fits ? Claim::name : Claim::name_only});
  }
  return found;
}

}  // namespace course::grading
