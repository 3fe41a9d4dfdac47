// The emulator sees bytes, not types. This reads them as the kind of number that they look like.
#pragma once

#include "emulator/recorder/recording.hpp"

namespace course {

// One number for each element. `element_size` is 0 where it is not known.
std::string value_text(const emu::recording::Bytes& bytes, size_t size, size_t element_size);

}  // namespace course
