// Programs include this by name. All that it declares is in cuda_runtime.h.
#pragma once

#include "cuda_runtime.h"
