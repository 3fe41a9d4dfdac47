#include "emulator/api/source_lines.hpp"

#include <cstdlib>
#include <filesystem>
#include <map>

#include "base/process.hpp"
#include "base/text.hpp"
#include "emulator/runtime/library_sites.hpp"

namespace emu {

static std::map<Site, Location>& known_lines() {
  static auto& lines = *new std::map<Site, Location>;  // never destroyed, like the journal
  return lines;
}

void look_up_source_lines(const std::vector<Site>& sites) {
  std::vector<std::string> command = {"addr2line", "-e",
                                      std::filesystem::read_symlink("/proc/self/exe")};
  std::vector<Site> asked;
  for (const Site exact : sites) {
    const Site site = users_own(exact);
    if (site == 0 || !known_lines().try_emplace(site).second) continue;
    asked.push_back(site);
    // A return address may already belong to the next line; the call before it does not.
    command.push_back(fmt::format("{:x}", link_time_address(site) - 1));
  }
  if (asked.empty()) return;

  std::istringstream answers(sys::run(command).output);
  std::string answer;
  for (const Site site : asked) {
    if (!std::getline(answers, answer)) break;
    const size_t colon = answer.rfind(':');  // "file:line", perhaps with a remark after it
    if (colon == std::string::npos) continue;
    const auto line = static_cast<unsigned>(std::strtoul(&answer[colon + 1], nullptr, 10));
    known_lines()[site] = {std::filesystem::path(answer.substr(0, colon)).lexically_normal(), line};
  }
}

Location source_line(Site site) {
  const auto found = known_lines().find(users_own(site));
  return found == known_lines().end() ? Location{} : found->second;
}

}  // namespace emu
