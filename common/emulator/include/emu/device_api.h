// Every function that a kernel may call without including a header.
//
// They are in `inline namespace emu_device`, and their helpers in `emu`: the emulator reports what
// happens in those namespaces at the line of the program that called them.
#pragma once

#include "address_spaces.h"
#include "atomics.h"
#include "bits.h"
#include "cache_hints.h"
#include "math.h"
#include "rounding.h"
#include "simd.h"
#include "vector_types.h"
#include "warp.h"
