// A shared or device variable becomes a reference to memory that the emulator places:
//   __shared__ float tile[32];  ->  typedef float T[32]; static T& tile = shared_variable<T>(...);
//   __device__ int total = 1;   ->  int initial = 1; auto& total = device_variable(..., initial);
#include <utility>

#include "base/text.hpp"
#include "emulator/compiler/rewriter.hpp"

namespace emu {
namespace {

bool is_attribute(std::string_view word) { return word == "__attribute__" || word == "alignas"; }

bool takes_parentheses(std::string_view word) {
  return is_attribute(word) || word == "decltype" || word == "__typeof__" ||
         word == "__launch_bounds__";
}

bool is_space(std::string_view word) {
  return word == "__shared__" || word == "__device__" || word == "__constant__" ||
         word == "__managed__";
}

bool is_class_key(std::string_view word) {
  return word == "struct" || word == "union" || word == "class" || word == "enum";
}

size_t start_of_declaration(const Tokens& tokens, size_t qualifier) {
  size_t start = qualifier;
  for (;;) {
    const size_t last = start - 1;
    if (tokens.is(last, ")") && tokens.partner(last) < last &&
        takes_parentheses(tokens[tokens.partner(last) - 1].text)) {
      start = tokens.partner(last) - 1;
    } else if (tokens.is_word(last) || tokens.is(last, "::") || tokens.is(last, "*")) {
      start = last;
    } else {
      return start;
    }
  }
}

// The last token of what starts at `index`, if that is a bracket or template arguments.
size_t end_of_group(const Tokens& tokens, size_t index) {
  if (tokens.opens(index)) return tokens.partner(index);
  if (!tokens.is(index, "<")) return index;
  for (int depth = 0; index < tokens.size() && !tokens.is(index, ";"); ++index) {
    if (tokens.opens(index)) index = tokens.partner(index);
    if (tokens.is(index, "<") && tokens.is(index + 1, "<")) {
      ++index;  // a shift
    } else if ((depth += tokens.is(index, "<") - tokens.is(index, ">")) == 0) {
      return index;
    }
  }
  return tokens.size();
}

struct Declaration {
  std::vector<size_t> names;
  std::vector<size_t> specifiers;  // the words outside brackets and initialisers
  bool has_array = false;
  bool has_initialiser = false;
  bool is_function = false;
  size_t semicolon = 0;
};

Declaration parse_declaration(const Tokens& tokens, size_t start) {
  Declaration declaration;
  size_t name = tokens.size();
  bool named = false;  // the declarator is past its name
  bool in_initialiser = false;
  size_t index = start;
  for (; index < tokens.size() && !tokens.is(index, ";"); ++index) {
    const std::string_view word = tokens[index].text;
    if (word == ",") {
      declaration.names.push_back(std::exchange(name, tokens.size()));
      named = in_initialiser = false;
    } else if (word == "=" || in_initialiser) {
      declaration.has_initialiser = in_initialiser = true;
    } else if (takes_parentheses(word)) {
      declaration.specifiers.push_back(index++);
    } else if (word == "operator" || (word == "(" && !named && !tokens.is(index + 1, "*") &&
                                      tokens[index + 1].kind != TokenKind::literal)) {
      declaration.is_function = true;
      break;
    } else if (word == "(" && !named && tokens.is(index + 1, "*")) {
      for (name = index + 2; tokens.is(name, "const") || tokens.is(name, "*");) ++name;
      declaration.is_function = tokens.is(name + 1, "(");
      named = true;
    } else if (word == "[" && !tokens.is(index + 1, "[")) {
      declaration.has_array = named = true;
    } else if (tokens.is_word(index) && !named) {
      declaration.specifiers.push_back(index);
      if (!is_space(word) && !is_class_key(word)) name = index;
    }
    if (tokens.opens(index) || !in_initialiser) index = end_of_group(tokens, index);
  }
  declaration.names.push_back(name);
  declaration.semicolon = std::min(index, tokens.size());
  return declaration;
}

bool says(const Tokens& tokens, const Declaration& declaration, std::string_view word) {
  for (const size_t index : declaration.specifiers) {
    if (tokens.is(index, word)) return true;
  }
  return false;
}

void rewrite_shared(Tokens& tokens, const Declaration& declaration, Mode mode) {
  for (const size_t index : declaration.specifiers) {
    const std::string_view word = tokens[index].text;
    if (word == "__shared__") tokens.replace(index, "typedef   ");
    if (word == "extern" || word == "static") tokens.erase(index, index + 1);
    // Every shared variable starts on a page, which satisfies any alignment.
    if (is_attribute(word) && !is_class_key(tokens[index - 1].text)) {
      tokens.erase(index, tokens.partner(index + 1) + 1);
    }
  }
  for (const size_t index : declaration.names) {
    const std::string_view name = tokens[index].text;
    const std::string type = fmt::format("__emu_type_of_{}", name);
    tokens.replace(index, type);
    if (tokens.is(index + 1, "[") && !says(tokens, declaration, "extern")) {
      tokens.insert_after(
          declaration.semicolon,
          fmt::format(" static_assert({}, \"a __shared__ array needs a constant size. "
                      "Or declare it extern, and give its bytes in the launch\");",
                      tokens.is(index + 2, "]")
                          ? "false"
                          : fmt::format("__builtin_constant_p(sizeof({}))", type)));
    }
    tokens.insert_after(
        declaration.semicolon,
        fmt::format(" [[maybe_unused]] static {} {}& {} = ::emu::shared_variable<{}>(\"{}\");",
                    mode == Mode::fast ? "thread_local" : "", type, name, type, name));
  }
}

void rewrite_global(Tokens& tokens, const Declaration& declaration, bool in_function) {
  const auto has = [&](std::string_view word) { return says(tokens, declaration, word); };
  // Constants must stay usable in constant expressions, and a kernel may read them where they are.
  const bool whole_number = has("int") || has("unsigned") || has("long") || has("size_t");
  if (has("constexpr") ||
      (has("const") && (whole_number || in_function) && !declaration.has_array &&
       !tokens.is(declaration.names.front() - 1, "*"))) {
    return;
  }
  const char* space = has("__managed__")    ? "managed"
                      : has("__constant__") ? "constant"
                                            : "variable";
  const char* linkage = in_function || has("static") || has("const") ? "static"
                        : has("inline")                              ? "inline"
                                                                     : "";
  for (const size_t index : declaration.names) {
    const std::string_view name = tokens[index].text;
    const std::string initial = fmt::format("__emu_initial_{}", name);
    tokens.replace(index, initial);
    tokens.insert_after(declaration.semicolon,
                        has("extern")
                            ? fmt::format(" extern decltype({})& {};", initial, name)
                            : fmt::format(" [[maybe_unused]] {} decltype({})& {} = "
                                          "::emu::device_variable(::emu::Space::{}, \"{}\", {});",
                                          linkage, initial, name, space, name, initial));
  }
}

}  // namespace

bool declares_variable(const Tokens& tokens, size_t qualifier) {
  const size_t start = start_of_declaration(tokens, qualifier);
  const bool in_lambda = tokens.is(start - 1, "]") && !tokens.is(start - 2, "]");
  return !in_lambda && !parse_declaration(tokens, start).is_function;
}

size_t rewrite_variables(Tokens& tokens, size_t qualifier, bool in_function, Mode mode) {
  const Declaration declaration =
      parse_declaration(tokens, start_of_declaration(tokens, qualifier));
  bool well_formed = tokens.is(declaration.semicolon, ";") && !declaration.is_function;
  for (const size_t name : declaration.names) well_formed = well_formed && tokens.is_word(name);
  if (!well_formed) return qualifier;

  if (!says(tokens, declaration, "__shared__")) {
    rewrite_global(tokens, declaration, in_function);
  } else if (declaration.has_initialiser) {
    tokens.insert_after(declaration.semicolon,
                        " static_assert(false, \"a __shared__ variable cannot have an initialiser. "
                        "Let the threads write it, and then call __syncthreads()\");");
  } else {
    rewrite_shared(tokens, declaration, mode);
  }
  for (const size_t index : declaration.specifiers) {
    if (is_space(tokens[index].text)) tokens.erase(index, index + 1);
  }
  return std::max(declaration.semicolon, qualifier);
}

}  // namespace emu
