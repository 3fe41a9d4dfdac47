#include "emulator/runtime/streams.hpp"

#include <emu/primitives.h>

#include <algorithm>

#include "base/text.hpp"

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
  // Null, cudaStreamLegacy and cudaStreamPerThread.
  if (reinterpret_cast<uintptr_t>(handle) <= 2) return &default_stream();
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
  const Past past{&stream.clock, stream.clock.includes(queued_) ? next_block_ : finished_below_};

  Operation& operation = operations_.emplace_back();
  operation.first_block = next_block_;
  operation.stream = stream.index;
  operation.position = stream.clock.advance(stream.index);
  operation.name = name;
  next_block_ += blocks;
  extend_span(stream, 0);
  return {operation, past};
}

void Streams::extend_span(Stream& stream, uint64_t span) {
  stream.clock.span += span;
  queued_.join(stream.clock);
  if (stream.waits_for_default) blocking_.join(stream.clock);
}

void Streams::host_waits_for(const StreamClock& clock) {
  host_.join(clock);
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
