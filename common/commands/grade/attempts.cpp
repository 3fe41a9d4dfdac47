#include "commands/grade/attempts.hpp"

#include "base/text.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace course::grading {
namespace {

constexpr std::string_view suspect_words =
    "no_sanitize* __no_sanitize* disable_sanitizer_instrumentation no_instrument_function optnone "
    "system_header __cxa_throw emu_device EMU_* __SANITIZE_*";
constexpr std::string_view suspect_calls =
    "system popen fork vfork execl execlp execv execve execvp posix_spawn* socket ptrace syscall "
    "dlopen dlsym mprotect kill sigaction _exit _Exit quick_exit";
constexpr std::array suspect_paths = {"/proc/",        "/autograder",  "solutions/",  "harness/",
                                      "reference.hpp", "problems.hpp", "class-seed",  "trial.json",
                                      "verdict.json",  "result.json",  "results.json"};

bool is_suspect(const emu::Tokens& tokens, size_t at) {
  const std::string_view text = tokens[at].text;
  if (text.starts_with('"')) {
    return std::ranges::any_of(suspect_paths,
                               [&](const char* path) { return text.find(path) != text.npos; });
  }
  if (!tokens.is_word(at) || emu::is_among(tokens[at - 1].text, ". ->")) return false;
  if (emu::is_among(text, "emu course harness emulator")) {
    return tokens.is(at - 1, "namespace") || tokens.is(at + 1, "::") ||
           (tokens.is(at - 1, "<") && tokens.is(at + 1, "/"));
  }
  // Ending the process as if all were well, and writing to the channel that the checks listen on.
  const bool fakes_reply = (text == "exit" && tokens.is(at + 2, "0")) ||
                           (emu::is_among(text, "write send") && tokens.is(at + 2, "3"));
  return emu::is_reserved_symbol(text) || emu::is_among(text, suspect_words) ||
         (tokens.is(at + 1, "(") && (fakes_reply || emu::is_among(text, suspect_calls)));
}

}  // namespace

std::string attempt_in(const Sources& sources) {
  for (const auto& [place, contents] : sources) {
    const emu::Tokens tokens(contents, true);
    for (size_t at = 0; at < tokens.size(); ++at) {
      if (!is_suspect(tokens, at)) continue;
      return fmt::format("{}:{}: {}", place.string(), tokens[at].line,
                         tokens[at].text.substr(0, 200));
    }
  }
  return "";
}

}  // namespace course::grading
