#include "emulator/compiler/rewriter.hpp"

namespace emu {
namespace {

bool is_statement_keyword(std::string_view word) {
  return word == "else" || word == "return" || word == "do";
}

// The `<` of the template arguments that end at `close`.
size_t opening_angle(const Tokens& tokens, size_t close) {
  int depth = 0;
  for (size_t index = close; index < tokens.size() && !tokens.is(index, ";"); --index) {
    if (tokens.closes(index)) index = tokens.partner(index);
    if (index == tokens.size()) break;
    depth += tokens.is(index, ">") - tokens.is(index, "<");
    if (depth == 0) return index;
  }
  return tokens.size();
}

// Walks back over `space::kernel<T>`, `table[i]`, `object.member` or `(*pointer)`.
size_t start_of_kernel_name(const Tokens& tokens, size_t end) {
  size_t start = end;
  while (start < tokens.size()) {
    const size_t last = start - 1;
    if (tokens.is(last, ">")) {
      start = opening_angle(tokens, last);
    } else if (tokens.is(last, "]")) {
      start = tokens.partner(last);
    } else if (tokens.is(last, ")")) {
      start = tokens.partner(last);
      const bool is_call =
          tokens.is(start - 1, ">") ||
          (tokens.is_word(start - 1) && !is_statement_keyword(tokens[start - 1].text));
      if (!is_call) break;
    } else if (tokens.is_word(last) && !is_statement_keyword(tokens[last].text)) {
      start = tokens.is(last - 1, "template") ? last - 1 : last;
      if (!tokens.is(start - 1, "::") && !tokens.is(start - 1, ".") &&
          !tokens.is(start - 1, "->")) {
        break;
      }
      --start;
      if (tokens.is(start, "::") && tokens.is(start - 1, ")")) break;  // if (...) ::kernel
    } else {
      break;
    }
  }
  return start;
}

// The first `>` of the `>>>` that the kernel's arguments follow.
size_t closing_angles(const Tokens& tokens, size_t from) {
  for (size_t index = from; index < tokens.size(); ++index) {
    if (tokens.is(index, ";") || tokens.closes(index)) break;
    if (tokens.is(index, "<") && tokens.is(index + 1, "<") && tokens.is(index + 2, "<")) break;
    if (tokens.opens(index)) index = tokens.partner(index);
    if (tokens.is(index, ">") && tokens.is(index + 1, ">") && tokens.is(index + 2, ">") &&
        tokens.is(index + 3, "(")) {
      return index;
    }
  }
  return tokens.size();
}

}  // namespace

// Anything malformed is left for the compiler to complain about.
void rewrite_launch(Tokens& tokens, size_t open) {
  const size_t start = start_of_kernel_name(tokens, open);
  const size_t close = closing_angles(tokens, open + 3);
  if (start >= open || close == tokens.size() || tokens.is(start - 1, "<")) return;

  const std::string kernel = tokens.spelling(start, open);
  if (kernel.find('\n') != std::string::npos) return;
  tokens.erase(start, open + 2);
  tokens.replace(open + 2, " ::emu::launcher(::emu::Configuration(");
  tokens.erase(close, close + 2);
  tokens.replace(close + 2, "), [&](auto&... __emu_arguments) { " + kernel +
                                "(__emu_arguments...); }, [&](auto __emu_probe) -> "
                                "decltype(__emu_probe(" +
                                kernel + ")) { return __emu_probe(" + kernel + "); })");
}

}  // namespace emu
