// Host accesses that may read garbage from a download, or race with a host function.
#include <list>

#include "base/text.hpp"
#include "emulator/runtime/host_memory.hpp"
#include "emulator/runtime/races.hpp"
#include "emulator/runtime/unset_values.hpp"

namespace emu {
namespace {

struct Download {
  AddressRange range;
  std::vector<uint8_t> written;
  std::vector<char> bytes;  // unhooked code may replace them
  std::vector<Observation> causes;
  const char* name;
  std::string array;
  Site site;
};

struct Watches {
  std::list<Download> downloads;
  std::map<uintptr_t, Stamp> host_function_accesses;
  const Operation* recorded_function = nullptr;
};

Watches& watches() {
  static Watches& all = *new Watches;
  return all;
}

void update_watched_range() {
  const bool all =
      watches().recorded_function != nullptr || !watches().host_function_accesses.empty();
  uintptr_t begin = all ? 0 : UINTPTR_MAX;
  uintptr_t end = all ? UINTPTR_MAX : 0;
  for (const Download& download : watches().downloads) {
    begin = std::min(begin, download.range.begin);
    end = std::max(end, download.range.begin + download.range.size);
  }
  watched_host_memory = {begin, end > begin ? end - begin : 0};
}

Observation describe_download(const Download& download) {
  const auto unwritten = static_cast<size_t>(std::ranges::count(download.written, 0));
  return {
      "uninitialized-read",
      Severity::warning,
      download.array,
      {unwritten == download.range.size
           ? fmt::format("{} brings it to the host here, but nothing has written it", download.name)
           : fmt::format("{} brings {} bytes to the host here, but nothing has written {} of them",
                         download.name, download.range.size, unwritten),
       "Check that the kernel ran, and that its grid covers the whole result."},
      {download.site}};
}

// True if the download has been dealt with.
bool reads_garbage(Download& download, const Access& access) {
  const size_t offset = access.address - download.range.begin;
  if (!download.range.contains(access.address) || access.size > download.range.size - offset)
    return false;
  if (writes(access.kind)) std::fill_n(&download.written[offset], access.size, 1);
  // A wider access moves a struct, and need not use its members.
  if (access.size > 8 || std::memchr(&download.written[offset], 1, access.size) != nullptr ||
      std::memcmp(&download.bytes[offset], reinterpret_cast<const void*>(access.address),
                  access.size) != 0) {
    return false;
  }
  if (download.causes.empty() && !run_log().has_error()) {
    Observation finding = describe_download(download);
    finding.see_also = access.site;
    finding.details.insert(finding.details.begin() + 1,
                           fmt::format("the host reads element {}, which is garbage, at {{see}}",
                                       offset / access.size));
    drop_doubt(download.site);
    finding.severity = Severity::error;
    run_log().add(finding);
  }
  confirm(download.causes);
  return true;
}

void check_against_host_functions(const Access& access) {
  auto& accesses = watches().host_function_accesses;
  const Past past = streams().host_past();
  if (watches().recorded_function != nullptr &&
      past.includes(watches().recorded_function->first_block)) {
    watches().recorded_function = nullptr;
  }
  if (watches().recorded_function == nullptr) {
    std::erase_if(accesses, [&](const auto& entry) { return past.includes(entry.second.block); });
  }
  const auto found = accesses.find(access.address);
  if (found == accesses.end() || past.includes(found->second.block)) return;
  const Stamp earlier = found->second;
  if (!writes(earlier.kind) && !writes(access.kind)) return;
  accesses.erase(found);
  run_log().add(
      {"global-race",
       Severity::error,
       "",
       {fmt::format("the host {} a variable here", writes(access.kind) ? "writes" : "reads"),
        fmt::format("a host function in a stream {} it at {{1}}, and may not have run yet",
                    writes(earlier.kind) ? "writes" : "reads"),
        "A host function runs when its stream gets to it. Wait for the stream first."},
       {access.site, earlier.site}});
}

}  // namespace

void watch_host_access(const Access& access, uintptr_t code) {
  const HostLock lock;
  std::erase_if(watches().downloads,
                [&](Download& download) { return reads_garbage(download, access); });
  if (!is_plain(access.kind)) host_function_synchronises();
  if (in_arena(access.address) || is_support_code(code)) {
    // The shadow has the former, and the latter may be a library's own state.
  } else if (host_function == nullptr) {
    check_against_host_functions(access);
  } else if (host_function == watches().recorded_function) {
    Stamp& stamp = watches().host_function_accesses[access.address];
    if (stamp.block != host_function->first_block || writes(access.kind)) {
      stamp = {.block = host_function->first_block, .site = access.site, .kind = access.kind};
    }
  }
  update_watched_range();
}

void note_download(uintptr_t to, const Allocation& source, uintptr_t from, size_t bytes,
                   const char* name, Site site) {
  std::list<Download>& downloads = watches().downloads;
  std::erase_if(downloads, [&](const Download& old) {
    return old.range.contains(to) || old.range.begin - to < bytes;
  });
  const uint8_t* written = source.shadow->written(source.shadow_offset(from));
  if (!(source.host_accessible() && source.garbage_causes.empty()) &&
      std::memchr(written, 0, bytes) != nullptr) {
    constexpr size_t most_kept = 8;
    if (downloads.size() == most_kept) downloads.pop_front();
    const char* first = reinterpret_cast<const char*>(from);
    downloads.push_back({{to, bytes},
                         {written, written + bytes},
                         {first, first + bytes},
                         source.garbage_causes,
                         name,
                         source.name,
                         site});
    if (source.garbage_causes.empty() &&
        !source.shadow->any_written(source.shadow_offset(from), bytes)) {
      add_doubt(describe_download(downloads.back()));
    }
  }
  update_watched_range();
}

void forget_downloads() {
  watches().downloads.clear();
  update_watched_range();
}

void watch_host_function() {
  const HostLock lock;
  watches().recorded_function = host_function;
  update_watched_range();
}

void stop_watching_host_function() {
  const HostLock lock;
  if (watches().recorded_function != host_function) return;
  watches().recorded_function = nullptr;
  std::erase_if(watches().host_function_accesses,
                [](const auto& entry) { return entry.second.block == host_function->first_block; });
}

}  // namespace emu
