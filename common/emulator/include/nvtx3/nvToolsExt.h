// Marks for a profiler. Without one they do nothing, on a GPU too.
#pragma once

#include <cstdint>

using nvtxRangeId_t = uint64_t;

inline void nvtxMarkA(const char* /*text*/) {}
inline int nvtxRangePushA(const char* /*text*/) { return -2; }
inline int nvtxRangePop() { return -2; }
inline nvtxRangeId_t nvtxRangeStartA(const char* /*text*/) { return 0; }
inline void nvtxRangeEnd(nvtxRangeId_t /*range*/) {}

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
