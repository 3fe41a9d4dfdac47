// The hooks see accesses and branches, but no arithmetic. That is read from the assembly, which is
// not optimised. So values are followed through registers and stack slots, to leave out what nvcc
// would: checks, copies, constants, the counters of loops that it unrolls, and the making of
// addresses, for which the runtime charges each access a fixed price.
#include "emulator/compiler/count_arithmetic.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "emulator/compiler/function_costs.hpp"
#include "emulator/compiler/host_instruction.hpp"

namespace emu {
namespace {

using Text = std::string_view;

struct Value {
  bool constant = false;  // once the loops with fixed bounds are unrolled
  bool varies_by_lane = false;
  bool is_product = false;  // an addition to it is part of the same instruction
  float unpaid = 0;         // integer instructions, which count once the value is put to use
  // Instructions since a variable that changes. Other work can be done ahead, beside that chain.
  std::optional<float> depth = {};
  Text slot = {};  // that it was loaded from
  bool is_last_sum = false;
};

class FunctionReader {
 public:
  using Blocks = std::vector<std::pair<const char*, Arithmetic>>;  // each after its hook's call

  FunctionReader(std::span<const HostInstruction> code, Blocks& blocks)
      : code_(code), blocks_(blocks) {
    for (size_t index = 0; index < code.size(); ++index) {
      const HostInstruction& each = code[index];
      if (each.name.ends_with(':')) labels_[each.name.substr(0, each.name.size() - 1)] = index;
      if (is_slot(each.target) && !each.is_any_of({"cmp", "test"})) ++stores_[each.target];
      if (ends_loop(index) && has_few_rounds(index)) unrolled_.insert(code[index - 1].target);
    }
  }

  void read() {
    for (size_t index = 0; index < code_.size(); ++index) {
      const HostInstruction& each = code_[index];
      if (each.calls("__sanitizer_cov_trace_pc")) {
        blocks_.emplace_back(each.end, Arithmetic{});
        forget_block();
      } else if (blocks_.empty() || each.source.empty()) {
        continue;
      } else if (each.name.starts_with('j')) {
        index = jump(index);
      } else if (each.name.starts_with("call")) {
        call(each.source);
      } else if (!float_instruction(each)) {
        integer_instruction(each);
      }
    }
  }

 private:
  static std::optional<long> number_in(Text operand) {
    long number = 0;
    const bool is_number =
        operand.starts_with('$') &&
        std::from_chars(operand.begin() + 1, operand.end(), number).ec == std::errc{};
    return is_number ? std::optional(number) : std::nullopt;
  }

  // Of the loop that this jump ends. Its counter is stepped just before the test.
  bool has_few_rounds(size_t jump) const {
    constexpr long most_unrolled_rounds = 128;
    const std::optional<long> bound = number_in(code_[jump - 1].source);
    if (!bound || !code_[jump - 1].name.starts_with("cmp")) return false;
    while (--jump != 0 && !code_[jump].is_any_of({"add", "sub", "sal", "shr", "sar", "imul"})) {
    }
    const HostInstruction& step = code_[jump];
    const bool doubles = !step.is_any_of({"add", "sub"}) || step.source == step.target;
    return doubles || *bound < most_unrolled_rounds * number_in(step.source).value_or(0);
  }

  // How many times nvcc 13 unrolls a loop whose rounds it can only count when it runs.
  float unrolling(const HostInstruction& jump) const {
    if (jump.name == "jmp") return 4;  // clang's loops all end like this
    if (std::ranges::count(compared_, stepped_) == 0) return 1;
    const bool is_signed_int = jump.is_any_of({"jl", "jg"}) && !compared_wide_;
    if (step_.constant) return is_signed_int ? 16 : 4;
    return is_signed_int && !step_.slot.empty() ? 4 : 1;
  }

  bool ends_loop(size_t index) const {
    const auto label = labels_.find(code_[index].source);
    return code_[index].name.starts_with('j') && label != labels_.end() && label->second < index;
  }

  Arithmetic& block() { return blocks_.back().second; }

  // Another path may have led here, so a variable that changes is no longer known.
  void forget_block() {
    for (const Text place : std::exchange(changed_, {})) {
      Value& value = values_[place];
      value.depth.reset();
      if (is_slot(place) && stores_[place] > 1 && !unrolled_.contains(place))
        value.constant = false;
    }
  }

  Value get(Text operand) {
    if (operand.starts_with('$') || operand.starts_with(".LC")) return {.constant = true};
    if (operand.starts_with('%')) return values_[register_of(operand)];
    if (!is_slot(operand)) {
      return {.varies_by_lane = operand.starts_with("threadIdx") || !operand.ends_with("(%rip)")};
    }
    Value value = values_[operand];
    value.slot = operand;
    value.is_last_sum = false;
    if (stores_[operand] > 1 && !value.depth) value.depth = 0;
    return value;
  }

  void set(Text operand, Value value) {
    if (!operand.starts_with('%')) {
      pay(value);
      if (!is_slot(operand)) return;
      for (size_t side = 0; side < 2 && value.is_last_sum; ++side) {
        if (last_sum_[side].slot != operand) continue;
        stepped_ = operand;
        step_ = last_sum_[1 - side];
      }
      block().depth = std::max(block().depth, value.depth.value_or(0));
    }
    const Text place = operand.starts_with('%') ? register_of(operand) : operand;
    values_[place] = value;
    changed_.push_back(place);
  }

  void pay(Value& value) {
    block().operations += value.unpaid;
    block().instructions += std::exchange(value.unpaid, 0);
  }

  static Value combined(const Value& left, const Value& right, float instructions) {
    if (left.constant && right.constant) return {.constant = true};
    Value result{.varies_by_lane = left.varies_by_lane || right.varies_by_lane,
                 .unpaid = left.unpaid + right.unpaid + instructions,
                 .depth = std::max(left.depth, right.depth)};
    if (result.depth) *result.depth += instructions;
    return result;
  }

  // For what no optimiser leaves out.
  Value computed(const Value& left, const Value& right, const Arithmetic& cost) {
    Value result = combined(left, right, 0);
    if (result.constant) return result;
    pay(result);
    block().instructions += cost.instructions;
    block().operations += std::max(cost.instructions, 1.0F);
    block().double_instructions += cost.double_instructions;
    block().special_instructions += cost.special_instructions;
    if (result.depth) *result.depth += cost.depth;
    return result;
  }

  // Gives the index of the last instruction that it has dealt with.
  size_t jump(size_t index) {
    const HostInstruction& each = code_[index];
    const auto label = labels_.find(each.source);
    if (label == labels_.end()) return index;
    if (label->second > index && code_[label->second - 1].calls("__ubsan")) return label->second;

    const bool is_conditional = each.name != "jmp";
    if (is_conditional && condition_.constant && !ends_loop(index)) return index;
    if (ends_loop(index)) {
      if (condition_.constant && has_few_rounds(index)) return index;
      const bool has_fixed_bound =
          number_in(code_[index - 1].source) && step_.constant && unrolling(each) > 1;
      block().round = has_fixed_bound ? fixed_loop_round : 1 / unrolling(each);
      block().instructions += 3 * block().round;
      block().depth += 6 * block().round;  // a jump that is taken is slow
    } else if (is_conditional && each.name != "jp" && each.name != "js") {
      block().instructions += 1;
      block().depth = std::max(block().depth, condition_.depth.value_or(0) + 1);
      pay(condition_);
    }
    return index;
  }

  void call(Text symbol) {
    if (symbol.starts_with("__tsan") || symbol.starts_with("_ZN3emu")) return set("%rax", {});
    if (symbol.find("atomic") != Text::npos) block().indexed_atomics += get("%rdi").varies_by_lane;
    Value result = combined(get("%rdi"), get("%rsi"), 0);
    pay(result);
    if (const std::optional<Arithmetic> cost = cost_of_call(symbol)) {
      result = computed(result, combined(get("%xmm0"), {}, 0), *cost);
    }
    for (const Text argument : {"%rdi", "%rsi"}) set(argument, {});
    result.constant = false;
    for (const Text returned : {"%rax", "%xmm0"}) set(returned, result);
  }

  bool float_instruction(const HostInstruction& each) {
    const bool in_double = each.name.find("sd") != Text::npos;
    const float doubles = in_double ? 1 : 0;
    if (!in_double && each.name.find("ss") == Text::npos) return false;
    const Value source = get(each.source);
    const Value target = get(each.target);
    const Arithmetic one{1, doubles, 0, 1 + doubles};
    if (each.is_any_of({"mul"})) {
      Value product = computed(source, target, one);
      product.is_product = !product.constant;
      set(each.target, product);
    } else if (each.is_any_of({"add", "sub", "min", "max"})) {
      set(each.target,
          computed(source, target, source.is_product || target.is_product ? Arithmetic{} : one));
    } else if (each.is_any_of({"div"})) {
      set(each.target,
          computed(source, target, {9 + 4 * doubles, 8 * doubles, 1, 12 + 12 * doubles}));
    } else if (each.is_any_of({"cvt"})) {
      const bool is_quick = each.name.starts_with("cvtsi2ss");
      set(each.target, computed(source, source, is_quick ? one : Arithmetic{1, 0, 1, 4}));
    } else if (each.is_any_of({"comi", "ucomi"})) {
      condition_ = computed(source, target, one);
      compared_ = {};
    } else {
      return false;
    }
    return true;
  }

  void integer_instruction(const HostInstruction& each) {
    const bool is_wide = each.name.ends_with('q');
    Value source = get(each.source);
    const Value target = get(each.target);
    if (each.is_any_of({"mov"})) {
      // A wide load mostly fetches a pointer, through `this` or a reference.
      if (is_wide && each.source.ends_with(')') && !is_slot(each.source)) source = {};
      set(each.target, source);
    } else if (each.is_any_of({"lea"})) {
      set(each.target, address_in(each.source, is_wide));
    } else if (each.is_any_of({"pxor", "xor"}) && each.source == each.target) {
      set(each.target, {.constant = true});
    } else if (each.is_any_of({"cmp", "test"})) {
      condition_ = combined(source, target, each.name == "testb" ? 0 : 1);
      if (each.name != "testb") compared_ = {source.slot, target.slot};
      compared_wide_ = is_wide;
    } else if (each.is_any_of({"set"})) {
      set(each.target, condition_);
    } else if (each.is_any_of({"add", "sub"})) {
      // Wide sums are mostly addresses. Others merge with a product, or in threes.
      const bool is_free = is_wide || source.is_product || target.is_product;
      Value sum = combined(source, target, is_free ? 0 : 0.75F);
      sum.is_last_sum = true;
      last_sum_ = {source, target};
      set(each.target, sum);
    } else if (each.is_any_of({"imul", "sal", "shl"})) {
      const bool is_shift = !each.name.starts_with('i');
      Value product = combined(source, target, !is_wide ? 1 : is_shift ? 0 : 3);
      product.is_product = !product.constant;
      set(each.target, product);
    } else if (each.is_any_of({"div", "idiv", "mul"})) {
      const Arithmetic cost = source.constant              ? Arithmetic{2, 0, 0, 2}
                              : each.name.starts_with('m') ? Arithmetic{4, 0, 0, 4}
                              : is_wide                    ? Arithmetic{24, 0, 3, 28}
                                                           : Arithmetic{16, 0, 2, 20};
      const Value result = computed(source, get("%rax"), cost);
      for (const Text half : {"%rax", "%rdx"}) set(half, result);
    } else if (each.is_any_of({"and", "or", "xor", "not", "neg", "shr", "sar", "ro", "cmov"})) {
      set(each.target, combined(source, target, is_wide ? 2 : 1));
    }
  }

  // Such as 4(%rdx,%rax,8).
  Value address_in(Text operand, bool is_wide) {
    if (is_slot(operand) || operand.ends_with("(%rip)")) return {.constant = true};
    Value address{.constant = true};
    for (size_t at = operand.find('%'); at != Text::npos; at = operand.find('%', at + 1)) {
      const Value part = get(operand.substr(at, operand.find_first_of(",)", at) - at));
      address = combined(address, part, is_wide ? 0 : 0.5F);
    }
    return address;
  }

  std::span<const HostInstruction> code_;
  Blocks& blocks_;
  std::unordered_map<Text, size_t> labels_;
  std::unordered_map<Text, int> stores_;
  std::unordered_set<Text> unrolled_;  // the counters of loops with few rounds
  std::unordered_map<Text, Value> values_;
  std::vector<Text> changed_;
  Value condition_;
  std::array<Text, 2> compared_;
  bool compared_wide_ = false;
  std::array<Value, 2> last_sum_;
  Text stepped_ = "none";  // the slot that was last added to,
  Value step_;             // and what was added
};

FunctionReader::Blocks blocks_in(Text assembly) {
  FunctionReader::Blocks blocks;
  std::vector<HostInstruction> code;
  Text function;
  for (size_t begin = 0, end = 0; (end = assembly.find('\n', begin)) != Text::npos;
       begin = end + 1) {
    const Text line = assembly.substr(begin, end - begin);
    if (line.starts_with("\t.cfi_endproc")) {
      // The call of an intrinsic is priced, whatever stands in for it here.
      FunctionReader::Blocks own;
      if (!cost_of_call(function)) FunctionReader(code, own).read();
      blocks.insert(blocks.end(), own.begin(), own.end());
      code.clear();
    } else if (line.starts_with('\t') ? !line.starts_with("\t.") : line.starts_with(".L")) {
      code.push_back(parse_host_instruction(line));
    } else if (!line.empty() && (line[0] == '_' || std::isalpha(line[0]) != 0)) {
      function = line.substr(0, line.find(':'));
      code.clear();
    }
  }
  return blocks;
}

}  // namespace

std::string with_arithmetic(std::string_view assembly) {
  std::string marked;
  std::string table = "\t.section .rodata.emu_arithmetic,\"a\"\n\t.balign 4\n";
  const char* copied = assembly.begin();
  size_t number = 0;
  for (const auto& [place, block] : blocks_in(assembly)) {
    if (block.instructions + block.operations + block.indexed_atomics == 0) continue;
    marked.append(copied, place + 1);
    copied = place + 1;
    marked += fmt::format(fmt::runtime(arithmetic_mark), ++number);
    table += fmt::format(".Lemu_arithmetic{}:\n\t.float {}, {}, {}, {}, {}, {}, {}\n", number,
                         block.instructions, block.double_instructions, block.special_instructions,
                         block.depth, block.round, block.indexed_atomics, block.operations);
  }
  return marked.append(copied, assembly.end()) + table;
}

}  // namespace emu
