// Translates one instruction of PTX: by its rule in ptx_rules.hpp, or, if its operands or modifiers
// take more than a rule can say, by a function of its own.
#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "emulator/compiler/ptx.hpp"
#include "emulator/compiler/ptx_rules.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace emu {
namespace {

using ptx_rules::any_type, ptx_rules::floats, ptx_rules::narrow_floats, ptx_rules::plain_floats;

std::vector<std::string> parts_of(std::string_view opcode) {
  std::vector<std::string> parts(1);
  for (const char letter : opcode) letter == '.' ? parts.emplace_back() : parts.back() += letter;
  return parts;
}

unsigned width_of(const std::string& type) {
  return type.ends_with("x2") ? 32
                              : std::atoi(&type[std::min(type.find_first_of("1368"), type.size())]);
}

bool is_placeholder(std::string_view meaning, size_t at) {
  return is_among(meaning.substr(at, 1), "$ # @ &") && std::isdigit(meaning[at + 1]) != 0;
}

class Instruction {
 public:
  Instruction(const std::string& opcode, std::vector<PtxOperand> operands)
      : opcode_(opcode), operands_(std::move(operands)) {
    const std::vector<std::string> parts = parts_of(opcode);
    name_ = parts.front() == "barrier" ? "bar" : parts.front();
    for (const std::string& part : std::span(parts).subspan(1)) {
      is_among(part, any_type) ? types_.push_back(part) : modifiers_.push_back(part);
    }
    if (!types_.empty()) type_ = types_.front();
    // These have no mask without .sync, and were dropped with compute capability 7.0.
    if (take("sync").empty() && is_among(name_, "shfl vote")) refuse();
    take(
        "aligned approx full rn noftz weak ca cg cs lu cv wb wt L1* L2 L2::e* L2::64B L2::128B "
        "L2::256B");
    if (!take("L2::cache_hint").empty() && !operands_.empty()) operands_.pop_back();
    const std::string space = take("shared* global local");
    is_shared_ = space.starts_with("shared");
    // A copy names its target's space first, and only those into shared memory are known.
    if (name_ == "cp" && space == "global") refuse();
    // In place of its source's size, a copy may be told to ignore the source.
    if (name_ == "cp" && operands_.size() == 4 && operands_[3].is_predicate) {
      operands_[3].parts = {fmt::format("{} * !as<pred>({})", bits(2), bits(3))};
    }
    order_ = take("relaxed acquire release acq_rel sc");
    scope_ = take("cta cluster gpu sys");
    rounding_ = take("rz rm rp");
    flushes_ = !take("ftz").empty() && type_ != "f64";
    saturates_ = (is_among(type_, floats) || name_ == "cvt") && !take("sat").empty();
  }

  std::string translate() {
    std::string code = name_ == "mov" && operands_.size() == 2 && is_packing() ? packing()
                       : name_ == "setp"                                       ? comparison()
                       : name_ == "cvt"                                        ? conversion()
                       : is_among(name_, "ld ldu st")                          ? access()
                       : is_among(name_, "atom red")                           ? update()
                       : is_among(name_, "ldmatrix stmatrix")                  ? tiles()
                       : name_ == "mma"                                        ? product()
                                                                               : by_rule();
    if (!modifiers_.empty()) refuse();
    return code;
  }

 private:
  [[noreturn]] void refuse() const { throw UnsupportedPtx("the PTX instruction " + opcode_); }

  // Removes the modifiers that are in `list`, and gives the first of them.
  std::string take(std::string_view list) {
    const auto listed = [&](const std::string& modifier) { return is_among(modifier, list); };
    const auto first = std::ranges::find_if(modifiers_, listed);
    std::string found = first == modifiers_.end() ? "" : *first;
    std::erase_if(modifiers_, listed);
    return found;
  }

  const std::vector<std::string>& parts(size_t operand) const {
    if (operand >= operands_.size()) refuse();
    return operands_[operand].parts;
  }

  // A decimal constant takes the instruction's type.
  std::string bits(size_t operand, size_t part = 0) const {
    const std::string& held = parts(operand).at(part);
    if (!held.starts_with("real(")) return held;
    return fmt::format("bits({}{})", types_.empty() || types_.back() == "f64" ? "f64" : "f32",
                       held.substr(4));
  }

  std::string address(size_t operand, bool is_generic = false) const {
    const std::string base = bits(operand);
    return fmt::format("{}({}, {})", is_shared_ && !is_generic ? "shared" : "generic", base,
                       operands_[operand].offset);
  }

  static std::string format_of(const std::string& type) {
    return type.starts_with('b') ? "::emu::Narrow::bfloat16" : "::emu::Narrow::half";
  }

  std::string value(const std::string& type, const std::string& held) const {
    if (is_among(type, narrow_floats))
      return fmt::format("f64{{::emu::from_narrow({}, {})}}", format_of(type), held);
    return fmt::format("{}(as<{}>({}))", flushes_ && type == "f32" ? "flushed" : "", type, held);
  }

  std::string result(std::string expression) const {
    if (saturates_ && is_among(type_, floats))
      expression = fmt::format("::emu::saturated({})", expression);
    if (is_among(type_, narrow_floats)) {
      return fmt::format("bits(::emu::to_narrow({}, {}, {}))", format_of(type_), expression,
                         rounding());
    }
    return fmt::format("bits({}({}))", flushes_ && type_ == "f32" ? "flushed" : "", expression);
  }

  std::string rounding() const { return rounding_.empty() ? "rn" : rounding_; }

  std::string order(const std::string& otherwise) const {
    const std::string& name = order_.empty() ? otherwise : order_;
    return "::emu::Order::" + (is_among(name, "acq_rel sc") ? "acquire_release" : name);
  }

  std::string scope() const {
    return scope_ == "cta" || name_ == "mbarrier" ? "::emu::Scope::block" : "::emu::Scope::device";
  }

  // `shift` picks one of the two halves of a pair.
  std::string expand(std::string_view meaning, unsigned shift = 0) const {
    std::string code;
    for (size_t at = 0; at < meaning.size(); ++at) {
      if (!is_placeholder(meaning, at)) {
        code += meaning[at];
        continue;
      }
      const char kind = meaning[at];
      const size_t operand = meaning[++at] - '0';
      const std::string held = fmt::format("({} >> {})", bits(operand), shift);
      code += kind == '$'   ? value(type_, held)
              : kind == '#' ? bits(operand)
                            : address(operand, kind == '&');
    }
    return code;
  }

  std::string by_rule() {
    std::multiset<std::string> spelt(modifiers_.begin(), modifiers_.end());
    spelt.insert(name_);
    if (!rounding_.empty()) spelt.insert("R");
    for (const ptx_rules::Rule& rule : ptx_rules::all) {
      const std::vector<std::string> wanted = parts_of(rule.opcode);
      if (wanted.front() != name_ || spelt != std::multiset(wanted.begin(), wanted.end()) ||
          !(rule.types.empty() ? types_.empty() : is_among(type_, rule.types)) ||
          std::ranges::count(types_, type_) != std::ssize(types_) ||
          operands_in(rule.meaning) != operands_.size()) {
        continue;
      }
      modifiers_.clear();
      return apply(std::string(rule.meaning));
    }
    refuse();
  }

  static size_t operands_in(std::string_view meaning) {
    size_t count = meaning.ends_with(';') ? 0 : 1;
    for (size_t at = 0; at < meaning.size(); ++at) {
      if (is_placeholder(meaning, at)) count = std::max<size_t>(count, meaning[at + 1] - '0' + 1);
    }
    return count;
  }

  std::string apply(std::string meaning) const {
    sys::replace_all(meaning, "<T>", '<' + type_ + '>');
    sys::replace_all(meaning, "(R,", '(' + rounding() + ',');
    sys::replace_all(meaning, "ORDER", order("acq_rel"));
    sys::replace_all(meaning, "SCOPE", scope());
    sys::replace_all(meaning, "IS_SHARED", fmt::to_string(is_shared_));
    if (meaning.ends_with(';')) return expand(meaning);
    if (type_.ends_with("x2")) {
      return fmt::format("{} = {} | {} << 16;", bits(0), result(expand(meaning)),
                         result(expand(meaning, 16)));
    }
    if (parts(0).size() == 1) return fmt::format("{} = {};", bits(0), result(expand(meaning)));
    return fmt::format("__emu_sink = {}; {} = __emu_sink >> 32; {} = __emu_sink;", expand(meaning),
                       bits(0, 1), bits(0));
  }

  bool is_packing() const { return parts(0).size() > 1 || parts(1).size() > 1; }

  std::string packing() const {
    const bool unpacks = parts(0).size() > 1;
    const size_t count = parts(unpacks ? 0 : 1).size();
    const size_t width = width_of(type_) / count;
    std::string code = fmt::format("__emu_sink = {};", unpacks ? bits(1) : "0");
    for (size_t part = 0; part < count; ++part) {
      if (!unpacks) {
        code += fmt::format("__emu_sink |= bits(as<b{}>({})) << {};", width, bits(1, part),
                            part * width);
      } else if (bits(0, part) != "__emu_sink") {
        code += fmt::format("{} = __emu_sink >> {};", bits(0, part), part * width);
      }
    }
    return unpacks ? code : code + bits(0) + " = __emu_sink;";
  }

  std::string comparison() {
    static const std::map<std::string, std::string_view> tests = {
        {"eq", "$1 == $2"},
        {"ne", "($1 < $2) | ($1 > $2)"},
        {"lt", "$1 < $2"},
        {"le", "$1 <= $2"},
        {"gt", "$1 > $2"},
        {"ge", "$1 >= $2"},
        {"lo", "$1 < $2"},
        {"ls", "$1 <= $2"},
        {"hi", "$1 > $2"},
        {"hs", "$1 >= $2"},
        {"neu", "$1 != $2"},
        {"equ", "!(($1 < $2) | ($1 > $2))"},
        {"ltu", "!($1 >= $2)"},
        {"leu", "!($1 > $2)"},
        {"gtu", "!($1 <= $2)"},
        {"geu", "!($1 < $2)"},
        {"num", "($1 == $1) & ($2 == $2)"},
        {"nan", "($1 != $1) | ($2 != $2)"}};
    const std::string logic = take("and or xor");
    if (modifiers_.size() != 1 || !tests.contains(modifiers_[0]) || type_.ends_with("x2")) refuse();
    std::string code = fmt::format("__emu_sink = {};", expand(tests.at(modifiers_[0])));
    modifiers_.clear();
    const std::string rest = logic.empty() ? ""
                                           : (logic == "and"  ? " & "
                                              : logic == "or" ? " | "
                                                              : " ^ ") +
                                                 bits(3);
    if (parts(0).size() > 1) code += fmt::format("{} = !__emu_sink{};", bits(0, 1), rest);
    return code + fmt::format("{} = __emu_sink{};", bits(0), rest);
  }

  std::string conversion() {
    if (types_.size() != 2) refuse();
    const std::string& from = types_[1];
    const std::string whole = take("rni rzi rmi rpi");
    const auto converted = [&](size_t operand) {
      std::string number = value(from, bits(operand));
      static const std::map<std::string, std::string> to_whole = {
          {"rni", "nearbyint"}, {"rzi", "trunc"}, {"rmi", "floor"}, {"rpi", "ceil"}};
      if (!whole.empty()) number = fmt::format("::{}({})", to_whole.at(whole), number);
      if (type_ == "tf32") return fmt::format("bits(::emu::round_to_tf32({}))", number);
      if (is_among(type_, narrow_floats)) return result(number);
      if (is_among(type_, plain_floats))
        return result(fmt::format("::emu::convert<{}>({}, {})", type_, rounding(), number));
      return result(fmt::format("{}<{}>({})",
                                is_among(from, floats) ? "::emu::saturate"
                                : saturates_           ? "clamped"
                                                       : "as",
                                type_, number));
    };
    if (type_ == "tf32" && take("rna").empty()) refuse();
    if (!type_.ends_with("x2")) return fmt::format("{} = {};", bits(0), converted(1));
    return fmt::format("{} = {} << 16 | {};", bits(0), converted(1), converted(2));
  }

  std::string access() {
    take("v2 v4");
    const bool stores = name_ == "st";
    const size_t data = stores ? 1 : 0;
    const char* strength = !take("volatile").empty()               ? "as_volatile"
                           : !take("nc").empty() || name_ == "ldu" ? "read_only"
                           : order_.empty()                        ? "weak"
                                                                   : "atomic";
    if (types_.size() != 1 || width_of(type_) * parts(data).size() > 128) refuse();
    const std::string element =
        type_.starts_with('s') ? type_ : fmt::format("b{}", width_of(type_));
    const std::string call =
        fmt::format("{}<Vector<{}, {}>, Strength::{}>({}", stores ? "store" : "load", element,
                    parts(data).size(), strength, address(1 - data));
    std::string each;
    for (size_t part = 0; part < parts(data).size(); ++part) {
      each += stores ? fmt::format("as<{}>({}), ", element, bits(1, part))
                     : fmt::format("{} = bits(__emu_loaded.x[{}]);", bits(0, part), part);
    }
    return stores ? fmt::format("{}, {{{{{}}}}}, {}, {});", call, each, order("relaxed"), scope())
                  : fmt::format("{{ const auto __emu_loaded = {}, {}, {}); {} }}", call,
                                order("relaxed"), scope(), each);
  }

  std::string update() {
    static const std::map<std::string, std::string> operations = {{"add", "add"},
                                                                  {"min", "min"},
                                                                  {"max", "max"},
                                                                  {"and", "bit_and"},
                                                                  {"or", "bit_or"},
                                                                  {"xor", "bit_xor"},
                                                                  {"exch", "exchange"},
                                                                  {"cas", "compare_exchange"},
                                                                  {"inc", "wrapping_increment"},
                                                                  {"dec", "wrapping_decrement"}};
    const std::string operation = take("add min max and or xor exch cas inc dec");
    take("v2 v4");
    if (operation.empty() || types_.size() != 1) refuse();
    const char* kind = type_.starts_with("f16")  ? "half"
                       : type_.starts_with("bf") ? "bfloat16"
                       : type_.starts_with('f')  ? "floating_point"
                       : type_.starts_with('s')  ? "signed_integer"
                                                 : "unsigned_integer";
    const size_t place = name_ == "atom" ? 1 : 0;
    const size_t size = width_of(type_) / 8;
    std::string code;
    for (size_t part = 0; part < parts(place + 1).size(); ++part) {
      code += fmt::format(
          "{} = ::emu::atomic(as<u8*>(bits({})) + {}, {{::emu::AtomicOperation::{}, "
          "::emu::NumberKind::{}, {}, {}, {}}}, {}{});",
          place == 1 ? bits(0, part) : "__emu_sink", address(place), part * size,
          operations.at(operation), kind, size, order("relaxed"), scope(),
          operation == "cas" ? bits(3) + ", " : "", bits(place + 1, part));
    }
    return code;
  }

  // The registers of an operand, as an array.
  std::string array(const char* name, size_t operand, const std::string& type) const {
    std::string code = fmt::format("{} __emu_{}[] = {{", type, name);
    for (size_t part = 0; part < parts(operand).size(); ++part)
      code += fmt::format("as<{}>({}), ", type, bits(operand, part));
    return code + "};";
  }

  std::string results_from(const char* name) const {
    std::string code;
    for (size_t part = 0; part < parts(0).size(); ++part)
      code += fmt::format("{} = __emu_{}[{}];", bits(0, part), name, part);
    return code;
  }

  std::string tiles() {
    const bool loads = name_ == "ldmatrix";
    const size_t count = parts(loads ? 0 : 1).size();
    if (take("m8n8").empty() || take("x1 x2 x4") != fmt::format("x{}", count) || type_ != "b16")
      refuse();
    const bool transposed = !take("trans").empty();
    return fmt::format("{{ {} ::emu::{}_tiles({}, {}, {}, __emu_pieces); {} }}",
                       array("pieces", loads ? 0 : 1, "b32"), loads ? "load" : "store", count,
                       transposed, address(loads ? 1 : 0), loads ? results_from("pieces") : "");
  }

  std::string product() {
    constexpr std::string_view known =
        "f16:m16n8k8 f16:m16n8k16 bf16:m16n8k8 bf16:m16n8k16 tf32:m16n8k4 tf32:m16n8k8 f64:m8n8k4 "
        "s8:m8n8k16 s8:m16n8k16 s8:m16n8k32 u8:m8n8k16 u8:m16n8k16 u8:m16n8k32";
    std::string shape = take("m*");
    const bool saturates = !take("satfinite").empty();
    if (types_.size() != 4 || !is_among(types_[1] + ':' + shape, known) ||
        std::exchange(modifiers_, {}) != std::vector<std::string>{"row", "col"}) {
      refuse();
    }
    std::ranges::replace_if(shape, [](char letter) { return letter > '9'; }, ',');
    const std::string word = type_ == "f64" ? "b64" : "b32";
    return fmt::format(
        "{{ {}{}{}{} ::emu::multiply_add({{{}, ::emu::Element::{}, {}}}, __emu_d, __emu_a, "
        "__emu_b, __emu_c); {} }}",
        array("d", 0, word), array("a", 1, word), array("b", 2, word), array("c", 3, word),
        shape.substr(1), fmt::join(types_, ", ::emu::Element::"), saturates, results_from("d"));
  }

  std::string opcode_;
  std::vector<PtxOperand> operands_;
  std::string name_;
  std::vector<std::string> modifiers_;  // those not yet understood
  std::vector<std::string> types_;
  std::string type_;  // the first
  std::string order_;
  std::string scope_;
  std::string rounding_;
  bool is_shared_ = false;
  bool flushes_ = false;
  bool saturates_ = false;
};

}  // namespace

std::string translate_instruction(const std::string& opcode,
                                  const std::vector<PtxOperand>& operands) {
  return Instruction(opcode, operands).translate();
}

}  // namespace emu
