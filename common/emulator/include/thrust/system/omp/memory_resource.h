// Where the plain system's vectors get their memory.
#pragma once

#ifndef EMU_PLAIN_THRUST
#include_next <thrust/system/omp/memory_resource.h>
#else
#include <thrust/mr/memory_resource.h>
#include <thrust/system/omp/pointer.h>

THRUST_NAMESPACE_BEGIN
namespace system::omp {

template <class Pointer, bool is_managed>
struct cuda_resource final : mr::memory_resource<Pointer> {
  Pointer do_allocate(size_t bytes, size_t /*alignment*/ = 0) override {
    return Pointer(emu::allocate_or_throw(bytes, is_managed));
  }
  void do_deallocate(Pointer memory, size_t /*bytes*/, size_t /*alignment*/) override {
    cudaFree(memory.get());
  }
};

using memory_resource = cuda_resource<pointer<void>, false>;
using universal_memory_resource = cuda_resource<universal_pointer<void>, true>;
using universal_host_pinned_memory_resource = universal_memory_resource;

}  // namespace system::omp
THRUST_NAMESPACE_END
#endif
