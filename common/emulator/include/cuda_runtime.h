// The emulator's stand-in for the CUDA Toolkit's header. Like nvcc, the compiler driver includes
// it ahead of every program.
#pragma once

#include <cassert>
#include <cstdio>
#include <cstring>
#include <ctime>

#include "emu/device_api.h"
#include "emu/graph_api.h"
#include "emu/launch.h"
#include "emu/one_device.h"
#include "emu/ptx.h"
#include "emu/runtime_api.h"
#include "emu/textures.h"
#include "emu/vector_types.h"
