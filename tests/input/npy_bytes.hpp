#pragma once

#include <string>
#include <vector>

// A version 1 .npy file, padded as numpy.save pads it.
template <class T>
std::string npy_bytes(const std::string& dtype, const std::string& shape,
                      const std::vector<T>& items, bool column_major = false) {
  std::string header = "{'descr': '" + dtype +
                       "', 'fortran_order': " + (column_major ? "True" : "False") +
                       ", 'shape': " + shape + ", }";
  header.resize(117, ' ');
  std::string bytes = std::string("\x93NUMPY\1\0\x76\0", 10) + header + "\n";
  for (const T& item : items) bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
  return bytes;
}
