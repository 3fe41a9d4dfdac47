#include "emulator/runtime/streams.hpp"

#include <emu/primitives.h>
#include <emu/runtime_types.h>

#include <algorithm>

#include "base/text.hpp"
#include "emulator/runtime/timeline.hpp"
#include "emulator/runtime/work_queue.hpp"

namespace emu {

uint32_t StreamClock::advance(unsigned stream) {
  done_.resize(std::max<size_t>(done_.size(), stream + 1));
  return ++done_[stream];
}

void StreamClock::join(const StreamClock& other) {
  span = std::max(span, other.span);
  done_.resize(std::max(done_.size(), other.done_.size()));
  for (size_t stream = 0; stream < other.done_.size(); ++stream) {
    done_[stream] = std::max(done_[stream], other.done_[stream]);
  }
}

bool StreamClock::includes(const StreamClock& other) const {
  for (unsigned stream = 0; stream < other.done_.size(); ++stream) {
    if ((*this)[stream] < other[stream]) return false;
  }
  return true;
}

bool Past::looks_finished(uint32_t block) const {
  const Operation& operation = streams().operation_of(block);
  return (*clock)[operation.stream] >= operation.position;
}

Stream& Streams::create(bool waits_for_default) {
  Stream& stream = streams_.emplace_back();
  stream.index = streams_.size() - 1;
  stream.waits_for_default = waits_for_default;
  return stream;
}

Stream* Streams::find(cudaStream_t handle) {
  if (handle == nullptr || handle == cudaStreamLegacy) return &default_stream();
  if (handle == cudaStreamPerThread) {
    static thread_local Stream& own = create(true);
    return &own;
  }
  const auto found = std::ranges::find_if(streams_, [&](Stream& each) { return &each == handle; });
  return found == streams_.end() || handle->destroyed ? nullptr : handle;
}

void Streams::catch_up(Stream& stream) {
  stream.clock.join(host_);
  if (stream.index == 0) stream.clock.join(blocking_);
  if (stream.waits_for_default) stream.clock.join(default_stream().clock);
}

Streams::Started Streams::start(Stream& stream, const char* name, uint64_t blocks) {
  if (blocks > UINT32_MAX - next_block_) refuse("more than 2^32 blocks in one program");
  catch_up(stream);
  Operation& operation = operations_.emplace_back();
  const Past past{&operation.clock, stream.clock.includes(queued_) ? next_block_ : finished_below_};
  operation.first_block = next_block_;
  operation.stream = stream.index;
  operation.position = stream.clock.advance(stream.index);
  operation.name = name;
  operation.clock = stream.clock;
  next_block_ += blocks;
  extend_span(stream, 0);
  timeline().add(operation);
  return {operation, past};
}

void Streams::extend_span(Stream& stream, uint64_t span) {
  stream.clock.span += span;
  queued_.join(stream.clock);
  if (stream.waits_for_default) blocking_.join(stream.clock);
}

void Streams::host_waits_for(const StreamClock& clock) {
  // Other host threads may add to `clock` meanwhile.
  const StreamClock awaited = clock;  // NOLINT(performance-unnecessary-copy-initialization)
  work_queue().finish(awaited);
  timeline().host_waits_for(awaited);
  host_.join(awaited);
  if (host_.includes(queued_)) finished_below_ = next_block_;
}

const Operation& Streams::operation_of(uint32_t block) const {
  return *std::prev(std::ranges::upper_bound(operations_, block, {}, &Operation::first_block));
}

Streams& streams() {
  static Streams& all = *new Streams;  // never destroyed: static destructors still call CUDA
  return all;
}

static std::string describe_position(dim3 shape, uint64_t index) {
  const uint3 at = position_in(shape, index);
  if (shape.z > 1) return fmt::format("({}, {}, {})", at.x, at.y, at.z);
  return shape.y > 1 ? fmt::format("({}, {})", at.x, at.y) : fmt::to_string(at.x);
}

std::string describe_thread(const Stamp& stamp) {
  const Operation& operation = streams().operation_of(stamp.block);
  if (!operation.is_kernel) return operation.name;
  return fmt::format("thread {} of block {}", describe_position(operation.block, stamp.thread),
                     describe_position(operation.grid, stamp.block - operation.first_block));
}

}  // namespace emu
