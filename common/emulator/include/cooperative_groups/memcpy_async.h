// Asynchronous copies that a group's threads share.
#pragma once

#include "../cooperative_groups.h"
#include "../emu/group_copy.h"

namespace cooperative_groups {

template <class Group>
void memcpy_async(const Group& group, void* to, const void* from, size_t bytes) {
  emu::copy_share(to, from, bytes, group.thread_rank(), group.size());
  emu::commit_copies();
}

template <class Group, class T>
void memcpy_async(const Group& group, T* to, size_t room, const T* from, size_t count) {
  cooperative_groups::memcpy_async(group, to, from, min(room, count) * sizeof(T));
}

template <unsigned PendingCopies, class Group>
void wait_prior(const Group& group) {
  emu::await_copies(PendingCopies);
  group.sync();
}

template <class Group>
void wait(const Group& group) {
  wait_prior<0>(group);
}

}  // namespace cooperative_groups
