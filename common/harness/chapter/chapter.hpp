// What a chapter's main.cpp fills in to become an executable.
#pragma once

#include "harness/chapter/bench.hpp"
#include "harness/chapter/run.hpp"

namespace course {

struct Chapter {
  std::string question;  // "the largest value of an array"
  std::vector<sys::Option> options;
  void (*run)(Run&);
  size_t device_bytes_per_value;            // for refusing an input that the GPU has no room for
  size_t emulator_limit = size_t{1} << 24;  // rows
  size_t most_checked = size_t{1} << 18;    // elements; more run in the emulator's fast mode
};

inline const sys::Option column_option = {"--column", "COLUMN",
                                          "A header name, or a number from 1"};

int chapter_main(int argc, char** argv, const Chapter& chapter);

}  // namespace course

// Each chapter defines it in its bench.cpp.
void bench_chapter(course::Bench& bench);
