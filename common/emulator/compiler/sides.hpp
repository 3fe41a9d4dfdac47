// Which of the user's code a kernel can run.
#pragma once

#include "emulator/compiler/own_code.hpp"

namespace emu {

enum class Side : uint8_t {
  host,
  device,  // marked __global__ or __device__
  called   // not marked, but called by device code, directly or not
};

// By token. It goes by names alone, so it misses a function that a kernel gets as an argument.
std::vector<Side> find_sides(const Tokens& tokens, const OwnCode& own);

}  // namespace emu
