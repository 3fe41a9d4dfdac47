#include "emulator/compiler/sides.hpp"

#include <algorithm>
#include <set>

namespace emu {
namespace {

struct Definition {
  size_t begin;
  size_t end;
  std::string_view name = {};  // of a function, or of a variable that may hold one
};

// Up to its semicolon, the end of a function's body, or the start of a class's or namespace's.
Definition definition_at(const Tokens& tokens, size_t begin) {
  Definition definition{begin, begin};
  bool has_parameters = false;
  for (size_t& at = definition.end; at < tokens.size() && !tokens.is(at, ";"); ++at) {
    const std::string_view word = tokens[at].text;
    if (word == "{" && definition.name.empty() && !has_parameters) break;
    if (tokens.is_word(at) && !has_parameters && !word.starts_with("__") && word != "decltype" &&
        word != "alignas") {
      has_parameters = tokens.is(at + 1, "(") || word == "operator";
      if (has_parameters || tokens.is(at + 1, "=")) definition.name = word;
    }
    if (word == "(" && tokens.is(at - 1, "__device__")) has_parameters = true;  // a lambda's
    if (tokens.opens(at)) at = tokens.partner(at);
    if (tokens.is(at, "}") && !tokens.is(at + 1, ",") && !tokens.is(at + 1, "{")) break;
  }
  return definition;
}

}  // namespace

std::vector<Side> find_sides(const Tokens& tokens, const OwnCode& own) {
  std::vector<Side> sides(tokens.size(), Side::host);
  std::set<std::string_view> called;
  const auto mark = [&](const Definition& definition, Side side) {
    for (size_t at = definition.begin; at < std::min(definition.end, tokens.size()); ++at) {
      if (sides[at] == Side::host) sides[at] = side;
      if (tokens.is(at + 1, "(") || tokens.is(at + 1, "<")) called.insert(tokens[at].text);
    }
  };
  std::vector<Definition> unreached;
  for (size_t index = 0; index < tokens.size(); ++index) {
    if (own.authors[index] != Author::user) continue;
    if (unreached.empty() || index > unreached.back().end) {
      unreached.push_back(definition_at(tokens, index));
    }
    if (tokens.is(index, "__global__") || tokens.is(index, "__device__")) {
      mark(definition_at(tokens, index), Side::device);
      called.insert("operator");  // which needs no name to be called
    }
  }
  for (size_t before = 0; before != called.size();) {
    before = called.size();
    for (Definition& each : unreached) {
      if (!called.contains(each.name)) continue;
      mark(each, Side::called);
      each.name = {};
    }
  }
  return sides;
}

}  // namespace emu
