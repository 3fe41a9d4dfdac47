#include "harness/device/buffer.hpp"

namespace course {

Buffer::Buffer(Device& device, Argument argument, bool bare)
    : device_(device),
      argument_(std::move(argument)),
      guard_(bare ? 0 : device.guard_bytes()),
      skew_(argument_.placement.offset * argument_.element_size) {
  if (argument_.placement.pageable) {
    guard_ = 4096;  // no backend knows the bounds of such an array
    pageable_.assign(argument_.bytes + 2 * guard_, emu::poison_byte);
    memory_ = pageable_.data();
  } else {
    memory_ = device.allocate(argument_, argument_.bytes + 2 * guard_, skew_);
    if (memory_ == nullptr) throw NoRoom{argument_.bytes};
    if (!bare) device.poison(memory_, argument_.bytes + 2 * guard_);
  }
  upload();
}

Buffer::~Buffer() {
  if (!argument_.placement.pageable) device_.release(memory_, skew_, argument_.placement.pinned);
}

void Buffer::upload() const {
  size_t filled = std::min(argument_.content_bytes, argument_.bytes);
  if (filled == 0) return;
  device_.copy(data(), argument_.contents.get(), filled);
  for (; filled < argument_.bytes; filled *= 2) {
    device_.copy(data() + filled, data(), std::min(filled, argument_.bytes - filled));
  }
  for (const Argument::Patch& patch : argument_.patches) {
    device_.copy(data() + patch.at, patch.bytes.data(), patch.bytes.size());
  }
}

void Buffer::download(std::vector<char>& bytes) const {
  bytes.resize(argument_.bytes);
  if (argument_.placement.pageable) {
    std::copy_n(data(), bytes.size(), bytes.begin());
  } else if (argument_.placement.pinned) {
    device_.read_pinned(bytes.data(), data(), bytes.size());
  } else {
    device_.copy(bytes.data(), data(), bytes.size());
  }
}

std::vector<char> Buffer::read(const char* from, size_t bytes) const {
  std::vector<char> copy(bytes);
  device_.copy(copy.data(), from, bytes);
  return copy;
}

// Of a repeated input only the first round is compared; it is too large to fetch. A piece at a time
// stays in the cache, where a copy of the whole would need fresh pages.
bool Buffer::is_unchanged() const {
  constexpr size_t piece = 1 << 18;
  const auto* first = static_cast<const char*>(argument_.contents.get());
  const size_t bytes = std::min(argument_.content_bytes, argument_.bytes);
  std::vector<char> patched;
  for (const Argument::Patch& patch : argument_.patches) {
    if (patch.at >= bytes) continue;
    if (patched.empty()) first = (patched = {first, first + bytes}).data();
    std::ranges::copy(patch.bytes, patched.begin() + patch.at);
  }
  for (size_t at = 0; at < bytes; at += piece) {
    const std::vector<char> found = read(data() + at, std::min(piece, bytes - at));
    if (!std::equal(found.begin(), found.end(), first + at)) return false;
  }
  return true;
}

std::string Buffer::damage(bool compare_contents) const {
  const std::vector<char> poison(guard_, emu::poison_byte);
  if (read(memory_, guard_) != poison)
    return "the step wrote before the start of " + argument_.name;
  if (read(data() + argument_.bytes, guard_) != poison) {
    return "the step wrote past the end of " + argument_.name;
  }
  if (compare_contents && argument_.role == Argument::Role::input && !is_unchanged()) {
    return fmt::format(
        "the step changed its input {}. Keep intermediate results in the scratch memory.",
        argument_.name);
  }
  return "";
}

}  // namespace course
