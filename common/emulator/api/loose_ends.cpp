#include "emulator/api/loose_ends.hpp"

#include <map>

#include "base/text.hpp"
#include "emulator/api/api_call.hpp"
#include "emulator/control.hpp"
#include "emulator/runtime/unset_values.hpp"

namespace emu {
namespace {

struct Holder {
  uintptr_t address;
  uint32_t path;  // of the calls that led to the allocation
};

struct LooseEnds {
  std::map<uintptr_t, Holder> holders;                             // by array
  std::map<std::pair<uintptr_t, bool>, Observation> short_copies;  // by array and direction
  std::set<std::pair<uintptr_t, bool>> copied_in_pieces;
  std::map<const void*, Site> missing_times;
};

LooseEnds& loose_ends() {
  static LooseEnds& all = *new LooseEnds;
  return all;
}

// Many programs leave their arrays to the end of the process. A leak is an array whose pointer was
// overwritten: in one function, or in a helper that is called again and again.
void report_leaks() {
  constexpr size_t most_calls_of_a_helper = 7;
  std::map<std::pair<uintptr_t, uint32_t>, std::vector<const Allocation*>> by_path;
  std::map<std::pair<uintptr_t, Site>, std::vector<const Allocation*>> by_site;
  for (const auto& [begin, holder] : loose_ends().holders) {
    const Allocation* array = allocation_at(begin);
    if (array->freed) continue;
    by_path[{holder.address, holder.path}].push_back(array);
    by_site[{holder.address, array->allocated_at}].push_back(array);
  }
  const auto report = [](const std::vector<const Allocation*>& arrays) {
    size_t bytes = 0;
    for (const Allocation* array : arrays) bytes += array->size;
    run_log().add(
        {"leak",
         Severity::warning,
         arrays.front()->name,
         {fmt::format(
              "{} arrays of {} bytes in all are allocated through this pointer, and never freed",
              arrays.size(), bytes),
          "Free each array before its pointer is used for the next, or allocate once outside the "
          "loop."},
         {arrays.front()->allocated_at}});
  };
  for (const auto& group : by_path) {
    if (group.second.size() > 1) report(group.second);
  }
  for (const auto& group : by_site) {
    if (group.second.size() > most_calls_of_a_helper) report(group.second);
  }
}

void report_lost_output() {
  if (device_output().empty() || streams().host_past().includes(last_printer.first_block)) return;
  device_output().clear();
  run_log().add(
      {"not-ready",
       Severity::error,
       "",
       {"the kernel that is launched here prints, but the program ends without waiting for it",
        "A GPU's output appears only when the host waits. Call cudaDeviceSynchronize."},
       {last_printer.site}});
}

}  // namespace

void note_allocation(const Allocation& array, uintptr_t holder, uint32_t path) {
  loose_ends().holders[array.begin] = {holder, path};
}

void note_copied(const Allocation& array, const Access& access, const char* name,
                 SizeSpelling spelling) {
  LooseEnds& ends = loose_ends();
  const std::pair key(array.begin, writes(access.kind));
  if (access.address != array.begin) {
    ends.copied_in_pieces.insert(key);
    return;
  }
  const size_t element_size =
      array.declared_element_size != 0 ? array.declared_element_size : array.type.element_size;
  const bool counts_elements = spelling == SizeSpelling::without_sizeof && element_size > 1 &&
                               (access.size * element_size == array.size ||
                                (element_size <= 8 && access.size % element_size != 0));
  const bool is_pointer_size =
      spelling == SizeSpelling::sizeof_pointer && array.size > sizeof(void*);
  if (!counts_elements && !is_pointer_size) return;
  ends.short_copies.try_emplace(
      key,
      Observation{"invalid-copy",
                  Severity::warning,
                  array.name,
                  {fmt::format("{} {} only {} of its {} bytes here, which looks like {}", name,
                               key.second ? "writes" : "reads", access.size, array.size,
                               is_pointer_size ? "the size of a pointer" : "a number of elements"),
                   "Sizes are in bytes: multiply the number of elements by the size of one."},
                  {access.site}});
}

void note_missing_time(const void* event, Site site) { loose_ends().missing_times[event] = site; }

void give_up_on_time(const void* event) {
  const auto entry = loose_ends().missing_times.extract(event);
  if (entry.empty() || entry.mapped() == 0) return;
  run_log().add({"not-ready",
                 Severity::error,
                 "",
                 {"cudaEventElapsedTime is called here before the second event is known to be done",
                  "It returns cudaErrorNotReady, and no time. Call cudaEventSynchronize first."},
                 {entry.mapped()}});
}

void end_of_program(bool has_failed) {
  const HostLock lock;
  LooseEnds& ends = loose_ends();
  while (!ends.missing_times.empty()) give_up_on_time(ends.missing_times.begin()->first);
  if (!has_failed && !run_log().has_error()) report_lost_output();
  for (const auto& [key, finding] : ends.short_copies) {
    if (!ends.copied_in_pieces.contains(key)) run_log().add(finding);
  }
  report_doubts(has_failed);
  report_leaks();
}

}  // namespace emu
