#pragma once

#include <stdexcept>

namespace course {

// The user's input cannot be used. The message reads "FILE:LINE: cause. Cure."; print it and
// exit 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace course
