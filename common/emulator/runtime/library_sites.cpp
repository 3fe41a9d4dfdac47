#include "emulator/runtime/library_sites.hpp"

#include <array>
#include <unordered_map>

namespace emu {
namespace {

// Below the mark come the caller's number and the place in the library. A call takes at least four
// bytes. Where either has too few bits, two sites merely become one.
constexpr unsigned place_bits = 21;
constexpr Site caller_count = library_site_mark >> place_bits;

constinit std::array<Site, caller_count> library_callers{};

Site number_of_caller(Site caller) {
  static auto& numbers = *new std::unordered_map<Site, Site>;
  const Site number = numbers.try_emplace(caller, numbers.size() % caller_count).first->second;
  library_callers[number] = caller;
  return number;
}

}  // namespace

[[gnu::noinline]] Site library_site(Site caller, uintptr_t code) {
  const Site place = (code - address_of(__start_emu_library)) / 4 % (1U << place_bits);
  const Site above =
      is_library_site(caller) ? caller >> place_bits : caller_count + number_of_caller(caller);
  return above << place_bits | place;
}

Site users_own(Site site) {
  return is_library_site(site) ? library_callers[(site >> place_bits) % caller_count] : site;
}

}  // namespace emu
