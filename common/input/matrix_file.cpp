#include "input/matrix_file.hpp"

#include <bit>
#include <cmath>

#include "input/npy_header.hpp"
#include "input/output_file.hpp"
#include "input/records.hpp"

namespace course {
namespace {

void write_npy(input::OutputFile& output, const std::string& shape, std::span<const float> values) {
  std::string dictionary =
      fmt::format("{{'descr': '{}f4', 'fortran_order': False, 'shape': ({}), }}",
                  std::endian::native == std::endian::little ? '<' : '>', shape);
  constexpr char length = 118;  // the data then starts at byte 128, aligned as NumPy wants it
  dictionary.resize(length - 1, ' ');
  output.write(input::npy_magic);
  output.write(std::string{1, 0, length, 0} + dictionary + '\n');  // version 1.0
  output.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

// A file of one column shows no delimiter, but its transpose needs one.
char delimiter_for(const std::string& path, const MatrixFormat& format) {
  if (format.delimiter != input::no_delimiter) return format.delimiter;
  if (path.ends_with(".csv")) return format.decimal == ',' ? ';' : ',';
  return path.ends_with(".tsv") ? '\t' : ' ';
}

// The shortest text that reads back as the same float.
std::string cell_text(float value, char decimal, bool shows_mark) {
  std::string text = std::isnan(value) ? "nan" : fmt::to_string(value);
  if (shows_mark && text.find_first_of(".en") == std::string::npos) text += ".0";
  std::ranges::replace(text, '.', decimal);
  return text;
}

void write_cell(input::OutputFile& output, std::string cell, char delimiter, bool ends_row) {
  if (cell.find_first_of(std::string{delimiter, '"', '\r', '\n'}) != std::string::npos) {
    sys::replace_all(cell, "\"", "\"\"");
    cell = '"' + cell + '"';
  }
  output.write(cell + (ends_row ? '\n' : delimiter));
}

void write_text(input::OutputFile& output, size_t columns, std::span<const float> values,
                char delimiter, const MatrixFormat& format) {
  if (format.header_is_comment && !format.header.empty()) output.write("# ");
  for (size_t column = 0; column < format.header.size(); ++column)
    write_cell(output, format.header[column], delimiter, column + 1 == columns);

  // Above fractions, a first row of 0 and 1 would look like a header. 0.0 and 1.0 do not.
  const bool has_fractions = std::ranges::any_of(
      values, [](float value) { return std::isfinite(value) && value != std::trunc(value); });
  for (size_t index = 0; index < values.size(); ++index) {
    write_cell(output, cell_text(values[index], format.decimal, has_fractions), delimiter,
               (index + 1) % columns == 0);
  }
}

}  // namespace

std::string FloatMatrix::shape() const { return fmt::format("{} x {}", rows, columns); }

void write_matrix(const std::string& path, size_t rows, size_t columns,
                  std::span<const float> values, const MatrixFormat& format) {
  if (values.size() != rows * columns ||
      (!format.header.empty() && format.header.size() != columns)) {
    throw std::invalid_argument(path + " is not written: the values do not fit the shape");
  }
  input::OutputFile output(path);
  if (!format.is_npy) {
    write_text(output, columns, values, delimiter_for(path, format), format);
  } else if (format.is_vector && (rows == 1 || columns == 1)) {
    write_npy(output, fmt::format("{},", values.size()), values);
  } else {
    write_npy(output, fmt::format("{}, {}", rows, columns), values);
  }
  output.commit();
}

}  // namespace course
