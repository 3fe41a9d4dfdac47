// How the environment steers a whole program that was built for the emulator.
#pragma once

namespace emu {

inline constexpr const char* report_variable = "EMU_REPORT";  // a file for the JSON report
inline constexpr const char* counts_variable = "EMU_COUNTS";  // 0 turns counting off
inline constexpr const char* order_variable = "EMU_ORDER";    // forward, reverse or shuffled
inline constexpr const char* seed_variable = "EMU_SEED";
inline constexpr const char* steps_variable = "EMU_MAX_STEPS";
inline constexpr const char* fast_variable = "EMU_FAST_MODE";  // set if it was built in Mode::fast

}  // namespace emu
