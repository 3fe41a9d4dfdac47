// The header of a NumPy .npy file, versions 1 to 3.
#pragma once

#include "input/input_file.hpp"

namespace course::input {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

struct NpyHeader {
  char kind = 'f';  // 'f' floating, 'i' signed, 'u' unsigned, 'b' boolean
  size_t item_bytes = 0;
  bool big_endian = false;
  bool column_major = false;
  size_t dimensions = 0;
  size_t rows = 1;
  size_t columns = 1;
  size_t data_offset = 0;
};

NpyHeader read_npy_header(InputFile& file);

}  // namespace course::input
