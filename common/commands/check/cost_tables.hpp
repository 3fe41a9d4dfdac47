#pragma once

#include <string>

#include "emulator/report/report.hpp"

namespace course {

// The counts that are not zero for both. A `solution` without launches gets no column.
std::string count_table(const emu::Report& mine, const emu::Report& solution);

// A row for each benchmark that step `id` takes part in. `mine` and `solutions` are what a
// chapter's executable prints for --bench --json, with the learner's step and with its own.
std::string time_table(const std::string& id, const std::string& mine,
                       const std::string& solutions);

}  // namespace course
