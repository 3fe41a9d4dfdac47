// The primitives carry values of every type as bit patterns in a uint64_t.
#pragma once

#include <cstdint>
#include <type_traits>

namespace emu {

template <class T, class... Allowed>
concept OneOf = (std::is_same_v<T, Allowed> || ...);

// The unsigned integer that is as wide as T.
template <class T>
using BitPattern =
    std::conditional_t<sizeof(T) == 1, uint8_t,
                       std::conditional_t<sizeof(T) == 2, uint16_t,
                                          std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>>;

}  // namespace emu
