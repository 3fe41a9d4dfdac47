#include "base/text.hpp"
#include "emulator/runtime/library_sites.hpp"
#include "emulator/runtime/races.hpp"

namespace emu {
namespace {

const char* does(AccessKind kind) {
  if (kind == AccessKind::atomic_write) return " updates it atomically";
  return writes(kind) ? " writes it" : " reads it";
}

const char* did(AccessKind kind) {
  if (kind == AccessKind::atomic_write) return " updated it atomically";
  return writes(kind) ? " wrote it" : " read it";
}

std::string describe_in_stream(const Stamp& stamp) {
  if (stamp.block == 0) return "the host";
  const Operation& operation = streams().operation_of(stamp.block);
  const std::string stream =
      operation.stream == 0 ? "the default stream" : fmt::format("stream {}", operation.stream);
  return fmt::format("{}{} in {}", describe_thread(stamp),
                     operation.is_kernel ? fmt::format(" of {}", operation.name) : "", stream);
}

struct Explanation {
  const char* gap;
  const char* cure;
};

Explanation explain(const Race& race, Severity severity) {
  const Stamp& earlier = race.earlier;
  const Stamp& later = race.later;
  if (race.cause == RaceCause::in_flight) {
    return {"with an asynchronous copy that may still be under way",
            "Commit the copy and wait for it first. Other threads need a barrier after that wait."};
  }
  if (race.cause == RaceCause::equal_stores) {
    return {"with the same value", "That is undefined, though it works. One thread is enough."};
  }
  if (race.cause != RaceCause::unordered) {
    return {"and published it with a fence",
            earlier.block == later.block
                ? "This side needs a fence too, after the atomic that lets it go on."
                : "This side needs a __threadfence() too, after the atomic that lets it go on. A "
                  "block's fence is not enough."};
  }
  if (severity == Severity::warning) {
    return {"in no fixed order",
            "The plain read may be stale: harmless only if the atomic after it makes up for that."};
  }
  if (is_library_site(earlier.site) && is_library_site(later.site)) {
    return {
        "both inside the library",
        race.allocation->space == Space::shared
            ? "Put a __syncthreads() before temporary storage is used again, and give each warp "
              "its own for a warp's operation."
            : "The library takes the elements in any order. No two may write the same place, and "
              "the output may not overlap the input."};
  }
  if (earlier.block != later.block) {
    return {"and nothing orders the two blocks",
            "__syncthreads() does not span blocks. Use an atomic, another launch, or a "
            "__threadfence() on each side of an atomic flag."};
  }
  if (is_volatile(earlier.kind) || is_volatile(later.kind)) {
    return {"with no barrier in between",
            "volatile orders nothing, and lanes do not run in lockstep. Separate the two with "
            "__syncwarp() or __syncthreads()."};
  }
  if (writes(earlier.kind) && writes(later.kind) && earlier.site == later.site) {
    return {"with no barrier in between",
            "Give each thread its own element, or update a common one with an atomic."};
  }
  if (race.is_across_rounds) {
    return {"with no barrier in between",
            "A loop that refills shared memory needs two barriers: one after the writes, and one "
            "after the last read."};
  }
  return {"with no barrier in between",
          "Put a __syncthreads() between the two, or use an atomic if threads update one value."};
}

}  // namespace

Observation describe_race(const Race& race, Severity severity) {
  const Stamp& earlier = race.earlier;
  const Stamp& later = race.later;
  Observation finding{race.allocation->space == Space::shared ? "shared-race" : "global-race",
                      severity,
                      describe_element(*race.allocation, race.address, race.size),
                      {},
                      {later.site, earlier.site}};
  if (later.block == 0 ||
      (race.cause == RaceCause::unordered &&
       &streams().operation_of(later.block) != &streams().operation_of(earlier.block))) {
    finding.details = {
        fmt::format("{}{} here", describe_in_stream(later), does(later.kind)),
        fmt::format("{}{} at {{1}}, and may still be running", describe_in_stream(earlier),
                    did(earlier.kind)),
        streams().operation_of(earlier.block).is_staged
            ? "A copy from pageable memory returns before the data has arrived, and a non-blocking "
              "stream does not wait for it. Copy in that stream, or call cudaDeviceSynchronize."
            : "Queued work is asynchronous. Wait for it first, with cudaStreamSynchronize, "
              "cudaDeviceSynchronize or an event."};
  } else {
    const Explanation why = explain(race, severity);
    finding.details = {
        fmt::format("{}{} here", describe_thread(later), does(later.kind)),
        fmt::format("{}{} at {{1}}, {}", describe_thread(earlier), did(earlier.kind), why.gap),
        why.cure};
  }
  return finding;
}

}  // namespace emu
