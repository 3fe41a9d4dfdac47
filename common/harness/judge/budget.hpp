// A step's technique, stated as counts. Each function returns the complaint, or "".
#pragma once

#include "emulator/report/report.hpp"
#include "harness/call.hpp"
#include "harness/step.hpp"

namespace course {

std::string check_rule(const BudgetRule& rule, const emu::Report& report, size_t elements);

// What holds for every call: the work is done on the device, and by the step's own kernels.
std::string check_own_work(const Step& step, const emu::Report& report);

// Whether the step brought most of its input to the host, and so not just partial results.
bool fetches_input(const Step& step, const Call& call, const emu::Report& report);

}  // namespace course
