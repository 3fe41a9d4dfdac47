// The command line of a chapter's executable.
#pragma once

#include <optional>
#include <string>

#include "base/options.hpp"
#include "input/table.hpp"

namespace course {

struct Chapter;

struct Settings {
  std::optional<std::string> input;
  std::optional<size_t> size;
  uint64_t seed = 0;
  TableFormat format;
  sys::Options given;  // for the chapter's own
  std::string backend;
  std::string plan;
  bool json = false;
  bool bench = false;
  bool sweep = false;
};

Settings parse_settings(int argc, char** argv, const Chapter& chapter);

}  // namespace course
