#pragma once

#include <stdexcept>

#include "base/text.hpp"

namespace course {

// The user's input cannot be used. Print the message, "FILE:LINE: cause. Fix.", and exit 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws an InputError that reads "WHERE: MESSAGE".
template <class... Values>
[[noreturn]] void refuse_input(const std::string& where, fmt::format_string<Values...> message,
                               Values&&... values) {
  throw InputError(where + ": " + fmt::format(message, std::forward<Values>(values)...));
}

}  // namespace course
