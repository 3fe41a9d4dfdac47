// Many programs include the driver API's header and call only the runtime API. Driver calls, such
// as cuInit, are refused by name.
#pragma once

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
