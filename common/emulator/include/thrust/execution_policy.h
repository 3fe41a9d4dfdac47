// The plain system has no policy of CUDA's, so one is added.
#pragma once

#include_next <thrust/execution_policy.h>

#ifdef EMU_PLAIN_THRUST
#include "system/cuda/execution_policy.h"
#endif
