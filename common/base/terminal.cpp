#include "base/terminal.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace sys {

static bool takes_escapes(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && kind != nullptr && std::string(kind) != "dumb";
}

std::string painted(Colour colour, const std::string& words) {
  const char* unwanted = std::getenv("NO_COLOR");
  if (!takes_escapes(STDOUT_FILENO) || (unwanted != nullptr && *unwanted != '\0')) return words;
  return "\33[" + std::to_string(static_cast<int>(colour)) + 'm' + words + "\33[0m";
}

// With wrapping off, the words stay on the one line that is erased afterwards.
StatusLine::StatusLine(const std::string& words) {
  if (takes_escapes(STDERR_FILENO)) std::fprintf(stderr, "\33[?7l%s ... \33[?7h", words.c_str());
}

StatusLine::~StatusLine() {
  if (takes_escapes(STDERR_FILENO)) std::fputs("\r\33[K", stderr);
}

}  // namespace sys
