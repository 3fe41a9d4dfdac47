#include "support/variants.hpp"

namespace course::test {

static sys::Path tests_of(const ChosenStep& chosen) {
  return context().installation.root / "tests" / chosen.chapter->name;
}

nlohmann::json variants_of(const ChosenStep& chosen) {
  return nlohmann::json::parse(sys::read_file(tests_of(chosen) / "variants.json"))
      .at(chosen.step->id);
}

std::string source_of(const ChosenStep& chosen, const nlohmann::json& variant) {
  const ChosenStep solved =
      variant.contains("step") ? context().catalog.choose(variant["step"]).front() : chosen;
  sys::Path base = context().solutions() / solved.step->file;
  if (variant.contains("file")) base = tests_of(chosen) / variant["file"].get<std::string>();
  if (variant.value("skeleton", false)) base = chosen.chapter->skeleton(*chosen.step);
  std::string source = sys::read_file(base);
  for (const nlohmann::json& edit : variant.value("edits", nlohmann::json::array())) {
    source = replaced(source, edit.at(0), edit.at(1));
  }
  return source + variant.value("append", "");
}

}  // namespace course::test
