#include "base/text.hpp"
#include "emulator/api/graphs.hpp"
#include "emulator/api/loose_ends.hpp"
#include "emulator/control.hpp"
#include "emulator/runtime/races.hpp"

namespace emu {
namespace {

struct NextAllocation {
  const char* name = "";
  size_t element_size = 0;
  uint32_t path = 0;
};

constinit thread_local NextAllocation next_allocation;

cudaError_t allocate_for(void** pointer, Space space, size_t bytes, Site site) {
  const NextAllocation next = std::exchange(next_allocation, {});
  if (pointer == nullptr) {
    run_log().add(
        {"invalid-argument",
         Severity::error,
         "",
         {"this call is given a null pointer, so it has nowhere to put the array's address",
          "Pass the address of your pointer, as in cudaMalloc(&array, bytes)."},
         {site}});
    return cudaErrorInvalidValue;
  }
  if (const cudaError_t error = forbid_in_capture(site)) return error;
  Allocation* allocation = bytes == 0 ? nullptr : allocate(space, bytes, site);
  if (allocation == nullptr) {
    *pointer = nullptr;
    return bytes == 0 ? cudaSuccess : cudaErrorMemoryAllocation;
  }
  allocation->name = next.name;
  allocation->declared_element_size = next.element_size;
  // The fast mode does not know the calls that led here.
  if (*next.name != 0 && !options().fast)
    note_allocation(*allocation, address_of(pointer), next.path);
  // The pointer itself may be a member of a managed struct.
  if (in_arena(address_of(pointer))) {
    host_access({address_of(pointer), sizeof(void*), AccessKind::write, site});
  }
  *pointer = reinterpret_cast<void*>(allocation->begin);
  return cudaSuccess;
}

// Null if the call is the right one for this pointer.
const char* cure_for_free(const Allocation& allocation, const void* pointer, bool pinned) {
  if (allocation.space > Space::pinned) return "A device variable is never freed.";
  if (allocation.begin != address_of(pointer)) return "Pass the pointer to the array's start.";
  if ((allocation.space == Space::pinned) == pinned) return nullptr;
  return pinned ? "Device memory goes back through cudaFree."
                : "Pinned memory goes back through cudaFreeHost.";
}

cudaError_t free_for(void* pointer, bool pinned, Site site) {
  if (pointer == nullptr) return cudaSuccess;
  Allocation* allocation = allocation_at(address_of(pointer));
  if (allocation == nullptr) {
    run_log().add({"host-pointer",
                   Severity::error,
                   "",
                   {"CUDA is asked here to free memory that it did not allocate",
                    "Memory from malloc or new goes back through free or delete."},
                   {site}});
    return cudaErrorInvalidValue;
  }
  if (allocation->freed) {
    run_log().add(
        {.kind = "use-after-free",
         // Destructors often run after a reset, and only get an error code.
         .severity = allocation->freed_at == last_reset ? Severity::warning : Severity::error,
         .subject = allocation->name,
         .details = {"it is freed here a second time", "it was freed at {see}",
                     "Free each allocation once."},
         .sites = {site},
         .see_also = allocation->freed_at});
    return cudaErrorInvalidValue;
  }
  if (const char* cure = cure_for_free(*allocation, pointer, pinned)) {
    run_log().add({"invalid-argument",
                   Severity::warning,
                   allocation->name,
                   {"this call fails, and frees nothing", cure},
                   {site}});
    return cudaErrorInvalidValue;
  }
  release(*allocation, site);
  return cudaSuccess;
}

cudaError_t wait_and_free(void* pointer, bool pinned, Site site) {
  if (const cudaError_t error = forbid_in_capture(site)) return error;
  streams().host_waits_for_all();
  notice_device();
  return free_for(pointer, pinned, site);
}

// Memory goes back in stream order, so work in other streams must be done with it by then.
void check_unused(const Allocation& array, const Past& past, Site site) {
  Stamp user;
  array.shadow->for_each_cell(0, array.size, [&](const Stamp& cell, size_t, size_t) {
    array.shadow->for_each_stamp(cell, [&](const Stamp& stamp) {
      if (!past.includes(stamp.block)) user = stamp;
    });
  });
  if (user.block == 0) return;
  run_log().add(
      {"use-after-free",
       Severity::error,
       array.name,
       {"cudaFreeAsync frees it here",
        describe_thread(user) + " uses it at {1} in another stream, and may still be running",
        "Make this stream wait for that one first, with an event."},
       {site, user.site}});
}

cudaError_t free_in_stream(void* pointer, Stream& stream, Site site) {
  if (is_kept(stream)) refuse("cudaFreeAsync in a graph");
  const Allocation* array = allocation_at(address_of(pointer));
  if (array == nullptr || array->freed || array->begin != address_of(pointer))
    return free_for(pointer, false, site);
  const Streams::Started started = start_operation(stream, "cudaFreeAsync", 1);
  work_queue().add(started.operation, [=] {
    if (array->shadow != nullptr && started.past.all_below != started.operation.first_block) {
      check_unused(*array, started.past, site);
    }
    free_for(pointer, false, site);
    return true;
  });
  return cudaSuccess;
}

cudaError_t check_managed(const void* pointer, size_t bytes, int device) {
  if (device != 0 && device != cudaCpuDeviceId) return cudaErrorInvalidDevice;
  const Allocation* allocation = allocation_at(address_of(pointer));
  const bool managed = allocation != nullptr && allocation->space == Space::managed &&
                       allocation->contains(address_of(pointer), bytes);
  return managed ? cudaSuccess : cudaErrorInvalidValue;
}

int device_of(cudaMemLocation location) {
  return location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
}

cudaMemoryType memory_type(uintptr_t address) {
  const Allocation* allocation = allocation_at(address);
  if (allocation == nullptr || !allocation->contains(address, 1)) {
    return is_registered_host_memory(address, 1) ? cudaMemoryTypeHost : cudaMemoryTypeUnregistered;
  }
  if (allocation->space == Space::pinned) return cudaMemoryTypeHost;
  return allocation->space == Space::managed ? cudaMemoryTypeManaged : cudaMemoryTypeDevice;
}

}  // namespace

void describe_next_allocation(const char* name, size_t element_size) {
  next_allocation = {name, element_size, host_calls.caller().path};
}

}  // namespace emu

inline namespace emu_device {

using emu::address_of, emu::allocate_for, emu::answer, emu::api_call, emu::Site, emu::Space,
    emu::Stream, emu::stream_call;

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return api_call([&](Site site) { return allocate_for(pointer, Space::device, bytes, site); });
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  return stream_call(stream, [&](Stream& found, Site site) {
    if (emu::is_kept(found)) emu::refuse("cudaMallocAsync in a graph");
    const cudaError_t error = allocate_for(pointer, Space::device, bytes, site);
    if (error != cudaSuccess || bytes == 0) return error;
    emu::note_unawaited_write(emu::start_operation(found, "cudaMallocAsync", 1).operation,
                              address_of(*pointer), bytes, site);
    return cudaSuccess;
  });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return api_call([&](Site site) {
    constexpr size_t row_alignment = 512;
    if (pitch == nullptr) return cudaErrorInvalidValue;
    *pitch = (width + row_alignment - 1) / row_alignment * row_alignment;
    return allocate_for(pointer, Space::device, *pitch * height, site);
  });
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned /*flags*/) {
  return api_call([&](Site site) { return allocate_for(pointer, Space::managed, bytes, site); });
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return api_call([&](Site site) { return allocate_for(pointer, Space::pinned, bytes, site); });
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned /*flags*/) {
  return api_call([&](Site site) { return allocate_for(pointer, Space::pinned, bytes, site); });
}

cudaError_t cudaFree(void* pointer) {
  return api_call([&](Site site) { return emu::wait_and_free(pointer, false, site); });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return stream_call(
      stream, [&](Stream& found, Site site) { return emu::free_in_stream(pointer, found, site); });
}

cudaError_t cudaFreeHost(void* pointer) {
  return api_call([&](Site site) { return emu::wait_and_free(pointer, true, site); });
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned /*flags*/) {
  return api_call([&](Site) {
    if (pointer == nullptr || bytes == 0) return cudaErrorInvalidValue;
    const bool added = emu::registered_host_memory().emplace(address_of(pointer), bytes).second;
    return added ? cudaSuccess : cudaErrorHostMemoryAlreadyRegistered;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return api_call([&](Site) {
    const bool removed = emu::registered_host_memory().erase(address_of(pointer)) != 0;
    return removed ? cudaSuccess : cudaErrorHostMemoryNotRegistered;
  });
}

cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* host_pointer,
                                     unsigned /*flags*/) {
  return api_call([&](Site) {
    if (emu::memory_type(address_of(host_pointer)) != cudaMemoryTypeHost) {
      return cudaErrorInvalidValue;
    }
    return answer(device_pointer, host_pointer);
  });
}

cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return api_call([&](Site) {
    answer(free_bytes, emu::device_memory_bytes - emu::allocated_bytes());
    answer(total_bytes, emu::device_memory_bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return api_call([&](Site) {
    const cudaMemoryType type = emu::memory_type(address_of(pointer));
    const bool known = type != cudaMemoryTypeUnregistered;
    void* address = const_cast<void*>(pointer);
    return answer(attributes, cudaPointerAttributes{
                                  type, known ? 0 : cudaInvalidDeviceId, known ? address : nullptr,
                                  type == cudaMemoryTypeDevice ? nullptr : address});
  });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device,
                                 cudaStream_t stream) {
  return stream_call(stream,
                     [&](Stream&, Site) { return emu::check_managed(pointer, bytes, device); });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation location,
                                 unsigned /*flags*/, cudaStream_t stream) {
  return cudaMemPrefetchAsync(pointer, bytes, emu::device_of(location), stream);
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise /*advice*/,
                          int device) {
  return api_call([&](Site) { return emu::check_managed(pointer, bytes, device); });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return cudaMemAdvise(pointer, bytes, advice, emu::device_of(location));
}

}  // namespace emu_device
