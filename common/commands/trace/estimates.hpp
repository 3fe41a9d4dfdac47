#pragma once

#include "emulator/report/report.hpp"

namespace course {

// The part of a trace's page that is about time: limits, occupancy, the roofline and the streams.
std::string estimates_html(const emu::Report& report);

}  // namespace course
