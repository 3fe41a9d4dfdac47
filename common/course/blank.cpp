#include "course/blank.hpp"

#include "base/text.hpp"
#include "course/step_builder.hpp"
#include "emulator/compiler/tokens.hpp"

namespace course {

// As the header writes it, without the semicolon.
static std::string declaration_of(const std::string& function, const emu::Tokens& header) {
  size_t first = 0;
  for (size_t at = 0; at < header.size(); ++at) {
    if (header.is(at, ";") || header.is(at, "}")) first = at + 1;
    if (!header.is(at, function) || !header.is(at + 1, "(")) continue;
    const size_t last = header.partner(at + 1);
    if (header.is(last + 1, ";")) return {header[first].text.begin(), header[last].text.end()};
  }
  return "";
}

std::vector<std::string> declarations_of(const ChosenStep& chosen) {
  const std::string source = sys::read_file(header_of(*chosen.step, chosen.chapter->folder));
  const emu::Tokens tokens(source);
  std::vector<std::string> declarations;
  for (const std::string& function : chosen.step->functions()) {
    if (declarations.emplace_back(declaration_of(function, tokens)).empty()) return {};
  }
  return declarations;
}

std::string blank_of(const ChosenStep& chosen) {
  const Step& step = *chosen.step;
  std::string bodies;
  for (const std::string& declaration : declarations_of(chosen)) {
    bodies += fmt::format("\n{} {{\n}}\n", declaration);
  }
  if (bodies.empty()) return "";
  return fmt::format(
      "// Step {0}: {1}.\n// chapters/{2}/{3} says what to compute.\n#include \"{3}\"\n{4}",
      step.id, step.title, chosen.chapter->name,
      header_of(step, chosen.chapter->folder).filename().string(), bodies);
}

}  // namespace course
