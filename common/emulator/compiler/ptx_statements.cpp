// The frame of an `asm` statement: its operands, and the registers, scopes and labels of its text.
#include <iomanip>
#include <map>
#include <set>
#include <sstream>

#include "base/text.hpp"
#include "emulator/compiler/assembly.hpp"
#include "emulator/compiler/ptx.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace emu {
namespace {

const std::map<std::string, std::string, std::less<>> special_registers = {
    {"tid", "::threadIdx"},
    {"ntid", "::blockDim"},
    {"ctaid", "::blockIdx"},
    {"nctaid", "::gridDim"},
    {"laneid", "::emu::lane_index()"},
    {"warpid", "::emu::rank_in_block() / 32"},
    {"nwarpid", "64"},
    {"smid", "::emu::multiprocessor_index()"},
    {"nsmid", "::emu::multiprocessor_count()"},
    {"lanemask_eq", "1u << ::emu::lane_index()"},
    {"lanemask_lt", "(1u << ::emu::lane_index()) - 1"},
    {"lanemask_le", "(2u << ::emu::lane_index()) - 1"},
    {"lanemask_gt", "~1u << ::emu::lane_index()"},
    {"lanemask_ge", "~0u << ::emu::lane_index()"},
    {"clock", "::emu::ticks()"},
    {"clock64", "::emu::ticks()"},
    {"globaltimer", "::emu::ticks()"},
    {"dynamic_smem_size", "::emu::dynamic_shared_size()"},
    {"WARP_SZ", "32"}};

class PtxText {
 public:
  // `unique` sets its labels apart from those of the function's other statements.
  PtxText(const std::string& text, size_t operands, size_t unique)
      : tokens_(text, true), operands_(operands), unique_(unique) {}

  std::string translate() {
    std::string code;
    while (at_ < tokens_.size()) code += statement();
    // A jump may not pass a declaration, so they all come first.
    std::string registers = "[[maybe_unused]] Register __emu_sink";
    for (size_t number = 0; number < registers_; ++number)
      registers += fmt::format(", __emu_r{} = 0", number);
    return registers + "; " + code;
  }

 private:
  bool take(std::string_view text) { return tokens_.is(at_, text) && ++at_ != 0; }

  void expect(std::string_view text) {
    if (!take(text))
      throw UnsupportedPtx(fmt::format("\"{}\" at this place in PTX", tokens_[at_].text));
  }

  // Nothing else may get into the C++, where it would be code that no rule has looked at.
  static bool is_part_of_word(const Token& token) {
    return token.kind == TokenKind::punctuation
               ? is_among(token.text, ". :: % =")
               : token.text.find_first_of("\"'") == std::string_view::npos;
  }

  // The tokens up to the next blank or separator, such as `ld.shared::cta.v4.u32` or `%tid.x`.
  std::string word() {
    const size_t first = at_;
    while (at_ < tokens_.size() && is_part_of_word(tokens_[at_]) &&
           (at_ == first || (tokens_[at_ - 1].text.end() == tokens_[at_].text.begin() &&
                             (!tokens_.is(at_, "%") || tokens_.is(at_ - 1, "%"))))) {
      ++at_;
    }
    if (at_ == first) expect("a name");
    return tokens_.spelling(first, at_);
  }

  static std::string without_percent(const std::string& name) {
    return name.substr(std::min(name.find_first_not_of('%'), name.size()));
  }

  std::string statement() {
    if (take(";")) return "";
    if (take("{")) return scopes_.emplace_back(), "";
    if (scopes_.size() > 1 && take("}")) return scopes_.pop_back(), "";
    if (take("@")) {
      const std::string condition = value();
      return fmt::format("if (as<pred>({})) {{ {} }} ", condition, statement());
    }
    const std::string opcode = word();
    if (take(":")) return label(opcode) + ":; ";
    if (opcode.starts_with(".reg")) return declare(opcode == ".reg" ? word() : opcode), "";
    if (is_among(opcode, "bra bra.uni")) return fmt::format("goto {}; ", label(word()));
    if (opcode.starts_with('.')) throw UnsupportedPtx("the PTX directive " + opcode);
    // The instruction is named first, even if one of its operands is unknown too.
    std::vector<PtxOperand> operands;
    while (at_ < tokens_.size() && !tokens_.is(at_, ";")) {
      if (!operands.empty()) expect(",");
      operands.push_back(operand());
    }
    const std::string code = translate_instruction(opcode, operands);
    if (!unknown_.empty()) throw UnsupportedPtx("the PTX register " + unknown_);
    return code + ' ';
  }

  std::string label(std::string name) const {
    std::erase_if(name, [](char letter) { return letter != '_' && std::isalnum(letter) == 0; });
    return fmt::format("__emu_label_{}_{}", unique_, name);
  }

  // `.reg .b32 a, b<4>` declares a and b0 to b3.
  void declare(const std::string& type) {
    do {
      const std::string name = without_percent(word());
      if (take("<")) {
        unsigned long number = std::strtoul(word().c_str(), nullptr, 10);
        if (number > 4096) throw UnsupportedPtx("more than 4096 registers of one name in PTX");
        while (number-- > 0) {
          scopes_.back()[name + std::to_string(number)] = registers_++;
        }
        expect(">");
      } else {
        if (type.ends_with(".pred")) predicates_.insert(fmt::format("__emu_r{}", registers_));
        scopes_.back()[name] = registers_++;
      }
    } while (take(","));
  }

  PtxOperand operand() {
    PtxOperand read;
    const bool is_list = take("{");
    const bool is_address = take("[");
    do {
      read.parts.push_back(value());
    } while (take("|") || (is_list && take(",")));
    read.is_predicate = predicates_.contains(read.parts[0]) || read.parts[0].starts_with("bits(!");
    if (is_list) expect("}");
    if (is_address && (take("+") || tokens_.is(at_, "-"))) read.offset = value();
    // The coordinates of a texture or a tensor, which only refused instructions have.
    while (is_address && at_ < tokens_.size() && !take("]")) ++at_;
    return read;
  }

  std::string value() {
    if (take("!")) return fmt::format("bits(!as<pred>({}))", value());
    if (take("-")) {
      const bool is_real = tokens_[at_].text.find('.') != std::string_view::npos;
      return is_real ? "real(-" + value().substr(5) : '-' + value();
    }
    const std::string spelt = word();
    const std::string name = without_percent(spelt);
    if (name.find_first_of(":=%") != std::string::npos)
      throw UnsupportedPtx("the PTX operand " + spelt);
    if (name == "_") return "__emu_sink";
    if (!name.empty() && std::isdigit(name.front()) != 0)
      return name == spelt ? number(name) : parameter(name);
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      if (scope->contains(name)) return fmt::format("__emu_r{}", scope->at(name));
    }
    const size_t dot = std::min(name.find('.'), name.size());
    if (const auto special = special_registers.find(name.substr(0, dot));
        special != special_registers.end() &&
        (dot == name.size() || is_among(name.substr(dot), ".x .y .z"))) {
      return fmt::format("bits({}{})", special->second, name.substr(dot));
    }
    if (unknown_.empty()) unknown_ = '%' + name;
    return name;
  }

  // 0f and 0d begin the bits of a float and of a double.
  static std::string number(const std::string& digits) {
    if (is_among(digits, "0f* 0F* 0d* 0D*")) return fmt::format("bits(0x{}u)", digits.substr(2));
    return fmt::format("{}({})", digits.find('.') == std::string::npos ? "bits" : "real", digits);
  }

  std::string parameter(const std::string& digits) const {
    if (std::strtoul(digits.c_str(), nullptr, 10) >= operands_) {
      throw UnsupportedPtx(fmt::format("%{} in PTX that has {} operands", digits, operands_));
    }
    return "__emu_p" + digits;
  }

  Tokens tokens_;
  size_t operands_;
  size_t unique_;
  size_t at_ = 0;
  size_t registers_ = 0;
  std::vector<std::map<std::string, size_t>> scopes_{1};
  std::set<std::string> predicates_;
  std::string unknown_;
};

// A `using namespace` would not do, since the program may have a variable that is called `bits`.
std::string with_full_names(const std::string& code) {
  Tokens tokens(code);
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view word = tokens[at].text;
    if (tokens.is_word(at) && !is_among(tokens[at - 1].text, ":: .") &&
        !is_among(word, "__emu_* __builtin_* if else goto const auto true false maybe_unused")) {
      tokens.replace(at, fmt::format("::emu::ptx::{}", word));
    }
  }
  return tokens.edited();
}

std::string translate_statement(const Tokens& tokens, size_t open) {
  size_t at = open + 1;
  const std::string text = read_instructions(tokens, at);
  std::string before;
  std::string after;
  size_t count = 0;
  for (; at < tokens.partner(open); ++at) {
    const std::string_view constraint = tokens[at].text;
    if (!constraint.ends_with('"') || !tokens.is(at + 1, "(")) continue;
    if (constraint.find_first_of("Cq") != std::string_view::npos) {
      throw UnsupportedPtx(fmt::format("the constraint {} in PTX", constraint));
    }
    const std::string operand = tokens.spelling(at + 1, tokens.partner(at + 1) + 1);
    if (constraint[1] == '=' || constraint[1] == '+') {
      before += fmt::format(
          "auto& __emu_v{} = {}; ::emu::ptx::Register __emu_p{} = {}; ", count, operand, count,
          constraint[1] == '=' ? "0" : fmt::format("::emu::ptx::bits(__emu_v{})", count));
      after += fmt::format("::emu::ptx::assign(__emu_v{0}, __emu_p{0}); ", count);
    } else {
      before +=
          fmt::format("[[maybe_unused]] ::emu::ptx::Register __emu_p{} = ::emu::ptx::bits({}); ",
                      count, operand);
    }
    ++count;
    at = tokens.partner(at + 1);
  }
  return before + with_full_names(PtxText(text, count, open).translate()) + after;
}

}  // namespace

size_t rewrite_ptx(Tokens& tokens, size_t keyword, std::string& refused) {
  size_t open = keyword + 1;
  while (tokens.is_word(open)) ++open;
  const size_t close = tokens.partner(open);
  size_t operands = open + 1;
  // An empty one only binds the compiler.
  if (!tokens.is(open, "(") || close == tokens.size() ||
      read_instructions(tokens, operands).empty())
    return keyword;
  std::string code;
  try {
    code = translate_statement(tokens, open);
  } catch (const UnsupportedPtx& feature) {
    if (!tokens[keyword].in_system_header) {
      refused = feature.what();
      return close;
    }
    // A library has much that a program never reaches.
    code = (std::ostringstream() << "::emu::refuse(" << std::quoted(feature.what()) << ");").str();
  }
  tokens.replace(keyword, fmt::format("do {{ {} }} while (false)", code));
  tokens.erase(keyword + 1, close + 1);
  return close;
}

}  // namespace emu
