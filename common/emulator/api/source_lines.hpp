#pragma once

#include <vector>

#include "emulator/report/report.hpp"
#include "emulator/runtime/access.hpp"

namespace emu {

// Asks addr2line about all sites not yet known. Each call costs a process, hence the batch.
void look_up_source_lines(const std::vector<Site>& sites);

// Line 0 for a site that was not looked up, or that has no debug information.
Location source_line(Site site);

}  // namespace emu
