#include "input/npy_header.hpp"

#include <charconv>

#include "input/records.hpp"
#include "input/text.hpp"

namespace course::input {
namespace {

[[noreturn]] void refuse_damaged_header(const InputFile& file) {
  refuse_input(file.name(), "the .npy header is damaged. Save the array again.");
}

// What follows a key in {'descr': '<f8', 'fortran_order': False, 'shape': (3, 2), }
std::string_view after_key(const InputFile& file, std::string_view dictionary,
                           std::string_view key) {
  const size_t colon = dictionary.find(':', dictionary.find(key));
  if (colon == std::string_view::npos) refuse_damaged_header(file);
  return trim(dictionary.substr(colon + 1));
}

void read_dtype(const InputFile& file, std::string_view value, NpyHeader& header) {
  const bool has_fields = value.starts_with('[');
  const std::string_view dtype = trim(value.substr(0, value.find_first_of(",}")), "'\" ");
  if (dtype.size() != 3 || dtype.find_first_of("<>|=") != 0 ||
      !is_any_of(dtype.substr(1),
                 {"f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"}) ||
      dtype[1] < 'a') {  // U4 is text
    refuse_input(file.name(),
                 "the array has {}. Save integers or floats, as array.astype(float) gives.",
                 has_fields ? "named fields" : "the dtype " + excerpt(dtype));
  }
  header.big_endian = dtype[0] == '>';
  header.kind = dtype[1];
  header.item_bytes = dtype[2] - '0';
}

void read_shape(const InputFile& file, std::string_view value, NpyHeader& header) {
  const size_t closing = value.find(')');
  if (!value.starts_with('(') || closing == std::string_view::npos) refuse_damaged_header(file);
  std::string_view rest = value.substr(1, closing - 1);
  for (size_t* extent : {&header.rows, &header.columns}) {
    if (rest.empty()) break;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), *extent);
    if (error != std::errc{}) refuse_damaged_header(file);
    ++header.dimensions;
    rest = trim(rest.substr(end - rest.data()), "L, ");  // Python 2 wrote 3L
  }
  const std::string shape = "the array has the shape " + excerpt(value.substr(0, closing + 1));
  if (!rest.empty()) refuse_input(file.name(), "{}. Reshape it to one or two dimensions.", shape);
  constexpr size_t most_columns = size_t{1} << 24;  // the reader keeps a record for each
  if (header.columns > most_columns) {
    refuse_input(file.name(), "{}, more than {} columns. Transpose it.", shape, most_columns);
  }
}

}  // namespace

NpyHeader read_npy_header(InputFile& file) {
  // The magic, two bytes of version, the dictionary's length, and the dictionary.
  const std::string start = file.read(npy_magic.size(), 6);
  if (start.size() < 6 || start[0] < 1 || start[0] > 3) refuse_damaged_header(file);
  const size_t length_bytes = start[0] == 1 ? 2 : 4;
  size_t length = 0;
  for (size_t i = length_bytes; i-- > 0;)
    length = length << 8 | static_cast<unsigned char>(start[2 + i]);
  const size_t dictionary_offset = npy_magic.size() + 2 + length_bytes;
  const std::string dictionary = file.read(dictionary_offset, std::min(length, max_record_bytes));
  if (dictionary.size() != length) refuse_damaged_header(file);

  NpyHeader header;
  header.data_offset = dictionary_offset + length;
  read_dtype(file, after_key(file, dictionary, "descr"), header);
  read_shape(file, after_key(file, dictionary, "shape"), header);
  const std::string_view order = after_key(file, dictionary, "fortran_order");
  header.column_major = order.starts_with("True");
  if (!header.column_major && !order.starts_with("False")) refuse_damaged_header(file);
  return header;
}

}  // namespace course::input
