#include "harness/call.hpp"

#include <stdexcept>

namespace course {

Argument& Call::add_array(Argument::Role role, const std::string& name, size_t element_size,
                          size_t count, Placement placement) {
  return arguments.emplace_back(
      Argument{role, name, element_size, count * element_size, placement});
}

void Call::table(const std::string& name, size_t members) {
  add_array(Argument::Role::table, name, sizeof(void*), members).members = members;
}

void Call::scratch(size_t bytes) {
  arguments.push_back(
      {.role = Argument::Role::scratch, .name = "scratch", .element_size = 0, .bytes = bytes});
}

std::string Call::describe() const {
  constexpr size_t most_lines = 8;
  std::string lines;
  size_t shown = 0;
  for (const Argument& argument : arguments) {
    if (argument.preview.empty() || ++shown > most_lines) continue;
    lines += fmt::format("  {} = {}", argument.name, argument.preview);
    if (argument.placement.offset != 0) {
      lines += fmt::format(", starting {} bytes past an aligned address",
                           argument.placement.offset * argument.element_size);
    }
    lines += '\n';
  }
  return shown > most_lines ? fmt::format("{}  and {} more\n", lines, shown - most_lines) : lines;
}

const std::vector<char>& Outputs::find(const std::string& name) const {
  for (const auto& [array_name, bytes] : arrays) {
    if (array_name == name) return bytes;
  }
  throw std::logic_error("the call has no output named " + name);
}

}  // namespace course
