// Runs a step or a whole program on the emulator, with the recorder linked in.
#pragma once

#include <optional>

#include "course/context.hpp"
#include "emulator/recorder/recording.hpp"
#include "emulator/report/report.hpp"

namespace course {

struct Capture {
  std::string title;
  std::string outcome;  // "passed", "fault" and so on
  std::string message;  // the findings, the input, and what the program printed
  bool fine = false;
  bool calls_library = false;
  std::vector<emu::recording::Launch> launches;
  emu::Report report;
};

// The code does not compile, or not for the emulator.
class BuildFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct CaptureSettings {
  std::optional<uint64_t> size = {};  // of a step's input
  uint64_t seed = 1;
  std::string budget_case = {};  // which kind of input, if not the first
  std::optional<uint64_t> block = {};
};

Capture capture_step(const Context& context, const ChosenStep& chosen, const sys::Path& file,
                     const CaptureSettings& settings);

Capture capture_program(const Context& context, const sys::Path& source, const sys::Command& flags,
                        const sys::Command& arguments, const CaptureSettings& settings);

}  // namespace course
