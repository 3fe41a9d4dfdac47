#include "emulator/compiler/diagnostics.hpp"

#include <set>
#include <sstream>
#include <vector>

#include "base/text.hpp"
#include "emulator/compiler/tokens.hpp"

namespace emu {
namespace {

// One line of the compiler's, and the lines below it that quote the source and point into it.
struct Diagnostic {
  std::string line;
  std::vector<std::string> quotation = {};

  bool says(std::string_view words) const { return line.find(words) != std::string::npos; }
  bool is_complaint() const { return says(" error: ") || says(" warning: "); }
  std::string file() const { return line.substr(0, line.find(':')); }
};

std::vector<Diagnostic> parse_diagnostics(std::string_view diagnostics) {
  std::vector<Diagnostic> parsed;
  std::istringstream lines{std::string(diagnostics)};
  for (std::string line; std::getline(lines, line);) {
    const size_t gutter_end = line.find_first_not_of(" +0123456789");
    if (gutter_end != std::string::npos && line[gutter_end] == '|' && !parsed.empty()) {
      parsed.back().quotation.push_back(line);
    } else {
      parsed.push_back({line});
    }
  }
  return parsed;
}

bool is_chain_of_includes(const Diagnostic& diagnostic) {
  return diagnostic.line.starts_with("In file included from ") ||
         diagnostic.line.starts_with("                 from ");
}

// Such a note only announces the next one, or names what the rewriter put into the program.
bool is_useless_note(const Diagnostic& note) {
  return note.says("emu::Launcher") || note.says("__emu_") || note.says("substitution failed") ||
         note.says("constraints not satisfied") || note.says("would be ill-formed") ||
         note.says("sizeof ...");
}

// The rewriter moves what is in these lines, so the compiler points at the wrong column.
bool is_rewritten(const std::string& source_line) {
  return source_line.find("<<<") != std::string::npos ||
         source_line.find("__shared__") != std::string::npos;
}

std::string spelt_out(Diagnostic diagnostic) {
  if (const size_t at = diagnostic.line.find("no match for call to '(emu::Launcher<");
      at != std::string::npos) {
    diagnostic.line.replace(at, std::string::npos,
                            "the arguments of this launch do not fit the kernel's parameters");
  }
  for (const char* space : {"emu_device::", "emu::"}) sys::replace_all(diagnostic.line, space, "");
  std::string lines = diagnostic.line + '\n';
  for (const std::string& quoted : diagnostic.quotation) {
    lines += quoted + '\n';
    if (is_rewritten(quoted)) break;
  }
  return lines;
}

}  // namespace

std::string readable_diagnostics(std::string_view diagnostics, std::string_view preprocessed) {
  if (diagnostics.empty()) return "";
  std::set<std::string> system_headers;
  for (const Inclusion& inclusion : inclusions_in(preprocessed)) {
    if (inclusion.is_system) system_headers.insert(inclusion.file);
  }

  constexpr unsigned most_notes = 4;  // for each complaint: min alone has twelve candidates
  unsigned notes = 0;
  std::string readable;
  for (const Diagnostic& each : parse_diagnostics(diagnostics)) {
    const bool is_own = !system_headers.contains(each.file());
    if (each.is_complaint()) {
      notes = 0;
      readable += spelt_out(is_own ? each : Diagnostic{each.line});
    } else if (const size_t note = each.line.find(" note: "); note != std::string::npos) {
      if (is_useless_note(each) || ++notes > most_notes) continue;
      readable += spelt_out({is_own ? each.line : ' ' + each.line.substr(note)});
    } else if (is_own && !is_chain_of_includes(each) && !each.says("emu::Launcher")) {
      readable += spelt_out(each);  // such as "required from here"
    }
  }
  return readable;
}

}  // namespace emu
