// Loads and stores with a cache hint. The emulator has no cache, and a hint orders nothing, so they
// are checked and counted as plain accesses. Only __ldg promises more: that nothing writes the
// word.
#pragma once

#include <type_traits>

#include "primitives.h"

inline namespace emu_device {

template <class T>
T __ldg(const T* address) {
#ifndef EMU_FAST
  emu::load_read_only();
#endif
  return *address;
}

template <class T>
T __ldca(const T* address) {
  return *address;
}

template <class T>
T __ldcg(const T* address) {
  return *address;
}

template <class T>
T __ldcs(const T* address) {
  return *address;
}

template <class T>
T __ldlu(const T* address) {
  return *address;
}

template <class T>
T __ldcv(const T* address) {
  return *address;
}

template <class T>
void __stwb(T* address, std::type_identity_t<T> value) {
  *address = value;
}

template <class T>
void __stcg(T* address, std::type_identity_t<T> value) {
  *address = value;
}

template <class T>
void __stcs(T* address, std::type_identity_t<T> value) {
  *address = value;
}

template <class T>
void __stwt(T* address, std::type_identity_t<T> value) {
  *address = value;
}

}  // namespace emu_device
