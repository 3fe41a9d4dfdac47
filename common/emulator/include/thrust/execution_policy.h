// Thrust runs on its CPU system here, so CUDA's own policy has to be added.
#pragma once

#include_next <thrust/execution_policy.h>

#include "system/cuda/execution_policy.h"
