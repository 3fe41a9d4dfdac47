// The emulator sees bytes, not types. This reads them as the kind of number that they look like.
#pragma once

#include "emulator/recorder/recording.hpp"

namespace course {

// A large integer can pass for a real number, but a whole array of them cannot.
void find_integer_arrays(emu::recording::Launch& launch);

// One number for each element of `array`. A register has the default Array.
std::string value_text(const emu::recording::Bytes& bytes, size_t size,
                       const emu::recording::Array& array);

}  // namespace course
