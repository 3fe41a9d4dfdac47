#include "course/blank.hpp"

#include <set>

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

std::string blank_of(const ChosenStep& chosen) {
  const Step& step = *chosen.step;
  const sys::Path header = header_of(step, chosen.chapter->folder);
  const std::string source = sys::read_file(header);
  const emu::Tokens tokens(source);
  std::string blank = fmt::format(
      "// Step {0}: {1}.\n// chapters/{2}/{3} says what to compute.\n#include \"{3}\"\n", step.id,
      step.title, chosen.chapter->name, header.filename().string());
  std::set<std::string> written;  // one template may do several jobs
  for (const auto& [job, function] : step.jobs) {
    const std::string declaration = declaration_of(function.substr(0, function.find('<')), tokens);
    if (declaration.empty()) return "";
    if (written.insert(declaration).second) blank += fmt::format("\n{} {{\n}}\n", declaration);
  }
  return blank;
}

}  // namespace course
