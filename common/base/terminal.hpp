// Colour and progress. Both appear only on a terminal, so that logs and pipes get plain text.
#pragma once

#include <string>

namespace sys {

enum class Colour : unsigned char { bold = 1, dim = 2, red = 31, green = 32, yellow = 33 };

// For standard output. NO_COLOR turns it off.
std::string painted(Colour colour, const std::string& words);

// Says on standard error what is being waited for, and takes that back when it ends.
class StatusLine {
 public:
  explicit StatusLine(const std::string& words);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();
};

}  // namespace sys
