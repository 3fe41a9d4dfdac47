#include "emulator/runtime/block_pool.hpp"

#include "base/text.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {
namespace {

std::vector<std::unique_ptr<Block>>& idle_blocks() {
  static auto& blocks = *new std::vector<std::unique_ptr<Block>>;
  return blocks;
}

Block* block_on_stacks = nullptr;

// A kernel's static shared memory is only discovered as it runs.
void check_shared_total(const Block& block) {
  const Launch& launch = *current_launch;
  const size_t total = shared_bytes_of(block);
  if (total - launch.configuration.shared_bytes <= 48 * size_t{1024} &&
      total <= launch.shared_limit) {
    return;
  }
  abandon_launch(Failure::out_of_resources,
                 {"invalid-launch",
                  Severity::error,
                  "",
                  {fmt::format("a block needs {} bytes of static and dynamic shared memory", total),
                   "The limit is 48 KiB, unless cudaFuncSetAttribute allows more of the dynamic "
                   "kind."},
                  {launch.site}});
}

}  // namespace

const Stacks& stacks() {
  static const Stacks& only = *new Stacks;
  return only;
}

void claim_stacks(Block& block) {
  Block* const other = std::exchange(block_on_stacks, &block);
  if (other == &block) return;
  if (other != nullptr)
    stacks().save(std::span(other->threads).first(other->size), other->saved_stacks);
  if (block.saved_stacks.empty()) return;
  stacks().restore(std::span(block.threads).first(block.size), block.saved_stacks);
}

std::unique_ptr<Block> take_block(dim3 shape) {
  std::unique_ptr<Block> block;
  if (idle_blocks().empty()) {
    block = std::make_unique<Block>();
  } else {
    block = std::move(idle_blocks().back());
    idle_blocks().pop_back();
  }
  const unsigned size = shape.x * shape.y * shape.z;
  if (block->threads.size() < size) block->threads.resize(size);
  block->size = block->alive = size;
  block->saved_stacks.clear();
  block->warps.resize((size + lanes_per_warp - 1) / lanes_per_warp);
  uint3 position{};
  for (unsigned index = 0; index < size; ++index) {
    Thread& thread = block->threads[index];
    thread.stack_bottom = address_of(stacks().bottom(index));
    thread.block = block.get();
    thread.warp = &block->warps[index / lanes_per_warp];
    thread.index = index;
    thread.position = position;
    if (thread.lane() == 0) {
      thread.warp->threads = &thread;
      thread.warp->existing = 0;
    }
    thread.warp->existing |= thread.lane_bit();
    if (++position.x == shape.x) position = {0, position.y + 1, position.z};
    if (position.y == shape.y) position = {0, 0, position.z + 1};
  }
  return block;
}

size_t shared_bytes_of(const Block& block) {
  size_t total = current_launch->configuration.shared_bytes;
  for (const Allocation* variable : block.shared_in_use) {
    if (variable->shared_index != 0 && !variable->is_block_scratch) total += variable->size;
  }
  return total;
}

void return_block(std::unique_ptr<Block> block) {
  for (Allocation* variable : block->shared_in_use) {
    if (variable->holder == block.get()) variable->holder = nullptr;
  }
  block->shared_in_use.clear();
  if (block_on_stacks == block.get()) block_on_stacks = nullptr;
  idle_blocks().push_back(std::move(block));
}

static void move_aside(Allocation& variable) {
  if (variable.holder == nullptr) return;
  const char* bytes = reinterpret_cast<char*>(variable.begin);
  std::exchange(variable.holder, nullptr)
      ->shared[variable.shared_index]
      ->saved.assign(bytes, bytes + variable.size);
}

void resize_dynamic_shared_memory(size_t bytes) {
  move_aside(dynamic_shared_memory());
  dynamic_shared_memory().size = bytes;
}

[[gnu::noinline]] SharedCopy& claim_shared(Block& block, Allocation& variable) {
  char* const bytes = reinterpret_cast<char*>(variable.begin);
  const unsigned index = variable.shared_index;
  move_aside(variable);
  if (block.shared.size() <= index) block.shared.resize(index + 1);
  if (block.shared[index] == nullptr) {
    block.shared[index] =
        std::make_unique<SharedCopy>(index == 0 ? max_dynamic_shared_bytes : variable.size);
  }
  variable.holder = &block;

  SharedCopy& copy = *block.shared[index];
  if (std::exchange(copy.block, block.number) == block.number) {
    std::ranges::copy(copy.saved, bytes);
  } else {
    std::memset(bytes, variable.is_block_scratch ? 0 : poison_byte, variable.size);
    copy.shadow.set_written(0, variable.size, variable.is_block_scratch);
    block.shared_in_use.push_back(&variable);
    check_shared_total(block);
  }
  return copy;
}

}  // namespace emu
