#pragma once

#include "harness/device/device.hpp"

namespace course {

// The life of a step's own process: answers calls on the channel until the other side hangs up.
int serve(Device& device);

// Answers the call in progress.
void answer_call(const Reply& reply);

}  // namespace course
