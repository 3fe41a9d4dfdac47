// Options that a chapter's executable takes, and that `course` has to know as well.
#pragma once

#include "base/options.hpp"

namespace course {

inline const sys::Option backend_option = {"--backend", "gpu|emulator",
                                           "The default is the GPU, if one is usable"};
inline const sys::Option device_option = {
    "--device", "NAME",
    "The card whose time is estimated: h100 (the default), h200, t4, rtx3060, or a card's file"};

// They follow the chapter's own in --help.
inline const std::vector<sys::Option> common_run_options = {
    {"--delimiter", "CHAR", "Of a table's cells, if it cannot be worked out"},
    {"--decimal", "CHAR", "A table's decimal mark, likewise"},
    {"--header", "", "A table's first row names the columns"},
    {"--no-header", "", "A table's first row is data"},
    backend_option,
    {"--all-checks", "", "On the emulator, check and count every access of a large input too"},
    device_option,
    {"--json", "", "Print only JSON"},
    {"--bench", "", "Time the steps beside the library (GPU only)"},
    {"--sweep", "", "As --bench, and at every size up to 2^28 or --size"},
    {"--plan", "FILE", "Steps built apart, as `course run --mine` lists them"}};

}  // namespace course
