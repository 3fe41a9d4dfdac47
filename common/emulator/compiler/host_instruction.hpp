// One line of the host's x86-64 assembly, as g++ and clang write it.
#pragma once

#include <algorithm>
#include <string_view>

namespace emu {

struct HostInstruction {
  std::string_view name;    // or a label, with its colon
  std::string_view source;  // the first operand
  std::string_view target;  // the last
  const char* end;

  bool is_any_of(std::initializer_list<std::string_view> beginnings) const {
    return std::ranges::any_of(beginnings,
                               [&](std::string_view each) { return name.starts_with(each); });
  }
  bool calls(std::string_view beginning) const {
    return name.starts_with("call") && source.starts_with(beginning);
  }
};

inline HostInstruction parse_host_instruction(std::string_view line) {
  HostInstruction instruction{line, "", "", line.end()};
  if (!line.starts_with('\t')) return {line.substr(0, line.find(':') + 1), "", "", line.end()};
  line = line.substr(1, line.find('#') - 1);
  line = line.substr(0, line.find_last_not_of(' ') + 1);
  const size_t gap = line.find('\t');
  instruction.name = line.substr(0, gap);
  if (gap == std::string_view::npos) return instruction;
  const std::string_view operands = line.substr(gap + 1);
  const size_t last = operands.rfind(", ");
  instruction.source = operands.substr(0, std::min(operands.find(", "), operands.find('@')));
  instruction.target = last == std::string_view::npos ? operands : operands.substr(last + 2);
  return instruction;
}

// %al, %eax and %rax are one register, and so are %r8d and %r8.
inline std::string_view register_of(std::string_view operand) {
  operand.remove_prefix(1);
  if (operand.starts_with('x')) return operand;
  if (operand[0] == 'r' && operand[1] <= '9')
    return operand.substr(0, operand.find_first_of("dwb"));
  if (operand[0] == 'r' || operand[0] == 'e') operand.remove_prefix(1);
  return operand.substr(0, operand[1] == 'i' ? 2 : 1);
}

inline bool is_slot(std::string_view operand) { return operand.ends_with("(%rbp)"); }

}  // namespace emu
