// The plain system takes the place of Thrust's system for OpenMP: see emu/plain_thrust.h.
#pragma once

#include_next <thrust/system/omp/detail/execution_policy.h>

#ifdef EMU_PLAIN_THRUST
#include "../../../../emu/plain_thrust.h"
#endif
