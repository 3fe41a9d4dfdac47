#include "emulator/runtime/executable.hpp"

#include <link.h>

#include <algorithm>
#include <span>

namespace emu {

static const dl_phdr_info& executable() {
  static const dl_phdr_info first = [] {
    dl_phdr_info found{};
    const auto keep_first = [](dl_phdr_info* info, size_t, void* out) {
      *static_cast<dl_phdr_info*>(out) = *info;
      return 1;
    };
    dl_iterate_phdr(keep_first, &found);
    return found;
  }();
  return first;
}

bool is_read_only(uintptr_t address) {
  const dl_phdr_info& image = executable();
  return std::ranges::any_of(std::span(image.dlpi_phdr, image.dlpi_phnum), [&](const auto& part) {
    const bool constant =
        part.p_type == PT_GNU_RELRO || (part.p_type == PT_LOAD && (part.p_flags & PF_W) == 0);
    return constant && address - image.dlpi_addr - part.p_vaddr < part.p_memsz;
  });
}

uintptr_t link_time_address(Site site) {
  return address_of(__executable_start) + site - executable().dlpi_addr;
}

}  // namespace emu
