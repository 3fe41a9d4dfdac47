#include "emulator/compiler/assembly.hpp"

#include "base/text.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace emu {
namespace {

// Instructions that reach memory, or other code, without an operand that shows it.
constexpr std::string_view unseen_instructions =
    "call* jmp* ret* syscall sysenter int movs movsb movsw movsl movsd movsq movabs* stos* "
    "lods* cmps* scas* xlat* maskmov* vmaskmov* push* pop popq enter* leave* bl blr br svc";

// `asm` after a declarator names its symbol. A register variable has none.
bool is_label(const Tokens& tokens, size_t index) {
  for (size_t at = index; at < tokens.size() && !is_among(tokens[at].text, "; { }"); --at) {
    if (tokens.is(at, "register")) return false;
  }
  const size_t last = index - 1;
  if (tokens.is(last, ")")) {
    return !is_among(tokens[tokens.partner(last) - 1].text, "if constexpr while for switch");
  }
  return tokens.is_word(last) ? !is_among(tokens[last].text, "else do __extension__")
                              : is_among(tokens[last].text, "] &");
}

bool has_memory_operand(const Tokens& tokens, size_t first, size_t last) {
  for (size_t at = first; at < last; ++at) {
    if (tokens[at].text.ends_with('"') && tokens.is(at + 1, "(") &&
        tokens[at].text.find_first_of("mogpVX<>\\") != std::string_view::npos) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::string read_instructions(const Tokens& tokens, size_t& at) {
  std::string text;
  for (; tokens[at].text.ends_with('"'); ++at) {
    const std::string_view literal = tokens[at].text;
    const bool is_raw = literal.starts_with('R');
    const size_t first = literal.find(is_raw ? '(' : '"') + 1;
    text += literal.substr(first, literal.rfind(is_raw ? ')' : '"') - first);
  }
  sys::replace_all(text, "\\n", "\n");
  sys::replace_all(text, "\\t", " ");
  sys::replace_all(text, "%[", "%");  // an operand's name
  return text;
}

std::string refused_in_assembly(const Tokens& tokens, size_t keyword, Side side) {
  size_t open = keyword + 1;
  while (tokens.is_word(open)) ++open;
  size_t operands = open + 1;
  std::string text = read_instructions(tokens, operands);

  // A dot begins a directive, which could define any symbol or spell any instruction.
  bool reaches_memory = text.find_first_of("([.\\{=") != std::string::npos ||
                        has_memory_operand(tokens, operands, tokens.partner(open));
  for (char& letter : text) {
    if (std::string_view("\"'/$").find(letter) != std::string_view::npos) letter = ' ';
  }
  const Tokens words(text, true);
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string word(words[at].text);
    if (is_reserved_symbol(word)) return "assembly that names " + word;
    reaches_memory = reaches_memory || is_among(sys::lower_case(word), unseen_instructions);
  }
  if (is_label(tokens, keyword)) return "asm labels";
  if (words.size() == 0 || (side == Side::device && !tokens.is(open + 1, "\"\""))) return "";
  if (side != Side::host) return "assembly in a function that a kernel calls";
  return reaches_memory ? "host assembly that can reach memory" : "";
}

}  // namespace emu
