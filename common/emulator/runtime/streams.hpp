// The order that streams and events give to work, whenever work_queue.hpp gets round to running it.
#pragma once

#include <emu/launch.h>

#include <deque>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "emulator/runtime/access.hpp"
#include "emulator/runtime/position.hpp"

namespace emu {

// For each stream, how many of its operations are known to have finished.
class StreamClock {
 public:
  uint32_t operator[](unsigned stream) const { return stream < done_.size() ? done_[stream] : 0; }
  uint32_t advance(unsigned stream);
  void join(const StreamClock& other);
  bool includes(const StreamClock& other) const;

  uint64_t span = 0;  // the longest chain of dependent work through those operations

 private:
  std::vector<uint32_t> done_;
};

// A launch, or a copy. Its accesses are stamped with block numbers from `first_block` on.
struct Operation {
  uint32_t first_block = 0;
  unsigned stream = 0;
  uint32_t position = 0;  // in its stream, from 1
  const char* name = "";
  bool is_kernel = false;
  bool is_staged = false;  // a copy from pageable memory, which the host has half waited for
  StreamClock clock;       // it, and all that it waits for
  dim3 grid;
  dim3 block;
};

// What has finished, as far as an operation or the host knows.
struct Past {
  const StreamClock* clock = nullptr;
  uint32_t all_below = 1;  // spares most accesses the lookup

  bool includes(uint32_t block) const { return block < all_below || looks_finished(block); }
  bool looks_finished(uint32_t block) const;
};

// Where a stream is in the graph that it is being captured into: see api/capture.cpp.
struct CapturePlace {
  std::shared_ptr<struct Capture> capture;
  std::set<size_t> last_nodes;
};

}  // namespace emu

struct CUstream_st {
  unsigned index = 0;
  bool waits_for_default = true;
  bool destroyed = false;
  uint32_t queried_at = 0;  // the position that was last found not ready
  int priority = 0;
  emu::StreamClock clock;
  emu::CapturePlace captured;
};

namespace emu {

using Stream = CUstream_st;

class Streams {
 public:
  Stream& default_stream() { return streams_.front(); }
  bool several() const { return streams_.size() > 1; }
  Stream& create(bool waits_for_default);
  Stream* find(cudaStream_t handle);  // null if it is not a live stream

  // Makes a stream wait for what CUDA makes it wait for: the host, and the default stream.
  void catch_up(Stream& stream);

  struct Started {
    Operation& operation;
    Past past;
  };
  Started start(Stream& stream, const char* name, uint64_t blocks);

  // The operation that was started last, in this stream, had this span.
  void extend_span(Stream& stream, uint64_t span);

  void host_waits_for(const StreamClock& clock);
  bool host_has_seen(const StreamClock& clock) const { return host_.includes(clock); }
  void host_waits_for_all() { host_waits_for(queued_); }
  Past host_past() const { return {&host_, finished_below_}; }

  const Operation& operation_of(uint32_t block) const;

 private:
  std::deque<Stream> streams_{1};
  std::deque<Operation> operations_;
  StreamClock queued_;
  StreamClock host_;
  StreamClock blocking_;  // everything queued on streams that the default stream waits for
  uint32_t next_block_ = 1;
  uint32_t finished_below_ = 1;
};

Streams& streams();

// Such as "thread 3 of block (1, 2)".
std::string describe_thread(const Stamp& stamp);

}  // namespace emu
