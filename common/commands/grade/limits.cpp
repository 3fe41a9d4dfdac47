#include "commands/grade/limits.hpp"

#include "base/text.hpp"
#include "harness/limit_notes.hpp"

namespace course::grading {

static bool says_any(const std::string& message, std::initializer_list<std::string_view> signs) {
  return std::ranges::any_of(
      signs, [&](std::string_view sign) { return message.find(sign) != std::string::npos; });
}

// The step's process writes the notes. The other signs are the compilers' words.
std::string limits_met(const std::string& message, const Conditions& conditions) {
  std::string lines;
  if (says_any(message, {limit_notes::memory, "out of memory allocating", "memory exhausted"})) {
    lines += fmt::format("Past the memory limit: a process may take {} MiB.\n",
                         conditions.sandbox.memory_mib);
  }
  if (says_any(message, {"relocation overflow", "relocation truncated to fit"})) {
    lines += "Past the memory limit: global and static arrays may take 2 GiB in all.\n";
  }
  if (says_any(message, {limit_notes::processes})) {
    lines += fmt::format("Past the limit on processes: a step may have {} processes and threads.\n",
                         conditions.sandbox.most_processes());
  }
  if (says_any(message, {limit_notes::files, "File size limit exceeded"})) {
    lines += fmt::format(
        "Past the limit on files: a step may write none and hold {} open, and the compiler may "
        "write {} MiB to one.\n",
        Sandbox::most_open_files, Sandbox::largest_file_mib);
  }
  if (says_any(message, {"the call did not return within", " s in all\n"})) {
    lines += fmt::format("Past the time limit: {:g} s for a call, and {:g} s for a file.\n",
                         conditions.seconds_per_call, conditions.seconds_per_file);
  }
  return lines;
}

std::string output_limit_met(const std::string& message) {
  if (!says_any(message, {limit_notes::output})) return "";
  return fmt::format("Past the output limit: {} bytes are kept of what a call prints.\n",
                     limit_notes::most_printed_bytes);
}

// No limit of the sandbox kills a process without notice, but Linux does when memory runs out.
bool blames_machine(const std::string& message) {
  return says_any(message, {"by a signal (Killed)", "Killed signal terminated program",
                            "No space left on device", "Disk quota exceeded"});
}

}  // namespace course::grading
