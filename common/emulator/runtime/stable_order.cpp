#include <emu/stable_order.h>

#include <algorithm>
#include <vector>

namespace emu {

void replace_with_stable_order(uint64_t* keys, size_t count) noexcept {
  std::vector<std::pair<uint64_t, uint64_t>> entries(count);
  for (size_t index = 0; index < count; ++index) entries[index] = {keys[index], index};
  std::ranges::sort(entries);
  for (size_t index = 0; index < count; ++index) keys[index] = entries[index].second;
}

}  // namespace emu
