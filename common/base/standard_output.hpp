#pragma once

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace sys {

// Makes the program end with a message and exit status 2 if something that it printed was lost,
// as on a full disk. The check runs at exit, because --help ends the program with std::exit.
// std::cout writes through stdout, so this covers both.
inline void check_standard_output_at_exit() {
  std::atexit([] {
    const char* cause =
        std::fflush(stdout) != 0 ? std::strerror(errno) : "the output is incomplete";
    if (std::ferror(stdout) == 0) return;
    std::fprintf(stderr, "error: cannot write to standard output: %s\n", cause);
    std::_Exit(2);
  });
}

}  // namespace sys
