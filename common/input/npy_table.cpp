// A NumPy array as a table of unnamed numeric columns.
#include <bit>
#include <cmath>

#include "input/npy_header.hpp"
#include "input/table_source.hpp"

namespace course::input {
namespace {

// 1 bit of sign, 5 of exponent, 10 of fraction.
double from_half_precision(uint64_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  double magnitude = std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 0) magnitude = std::ldexp(fraction, -24);
  if (exponent == 31) magnitude = fraction == 0 ? INFINITY : NAN;
  return bits >> 15 ? -magnitude : magnitude;
}

class NpyTable final : public TableSource {
 public:
  NpyTable(InputFile opened, const TableLimit& limit, std::ostream& notes)
      : TableSource(std::move(opened), notes), header_(read_npy_header(file)) {
    rows = header_.columns == 0 ? 0 : header_.rows;
    if (rows > most_rows(limit)) refuse_size(file.name(), most_rows(limit), "row", limit.reason);

    const size_t held = file.size() - header_.data_offset;
    const size_t row_bytes = header_.columns * header_.item_bytes;
    if (rows > held / std::max(row_bytes, size_t{1}) || rows * row_bytes != held) {
      refuse_input(file.name(),
                   "the header promises {} of {} but the file holds {} of data. Save the array "
                   "again, alone in its file.",
                   sys::counted(rows, "row"), sys::counted(row_bytes, "byte"),
                   sys::counted(held, "byte"));
    }
    columns.assign(header_.columns, {"", true, false});
  }

  void read_numbers(std::span<const size_t> chosen, const NumberVisitor& visit) override {
    if (!header_.column_major) {
      for_each_run(0, header_.columns, [&](size_t row, const char* items) {
        for (size_t slot = 0; slot < chosen.size(); ++slot) {
          visit(row, slot, decode(items + chosen[slot] * header_.item_bytes));
        }
      });
      return;
    }
    for (size_t slot = 0; slot < chosen.size(); ++slot) {
      for_each_run(chosen[slot] * rows, 1,
                   [&](size_t row, const char* item) { visit(row, slot, decode(item)); });
    }
  }

  void write_rows(std::span<const uint32_t> order, OutputFile& output) override {
    output.write(file.read(0, header_.data_offset));
    const size_t parts = header_.column_major ? header_.columns : 1;
    const size_t run_bytes = (header_.column_major ? 1 : header_.columns) * header_.item_bytes;
    const size_t part_bytes = rows * run_bytes;
    for (size_t part = 0; part < parts; ++part) {
      const std::string bytes = file.read(header_.data_offset + part * part_bytes, part_bytes);
      if (bytes.size() != part_bytes) fail_changed();
      for (const uint32_t row : order) output.write({bytes.data() + row * run_bytes, run_bytes});
    }
  }

  FloatMatrix describe_matrix(std::span<const size_t> chosen) const override {
    return {.rows = header_.rows,
            .columns = chosen.size(),
            .format = {.is_npy = true, .is_vector = header_.dimensions == 1}};
  }

  std::string place(size_t row) override { return fmt::format("{}: row {}", file.name(), row + 1); }

 private:
  // Visits `rows` runs of adjacent items, reading about a mebibyte at a time.
  template <class Visitor>
  void for_each_run(size_t first_item, size_t items_per_run, const Visitor& visit) {
    const size_t start = header_.data_offset + first_item * header_.item_bytes;
    const size_t run_bytes = items_per_run * header_.item_bytes;
    for (size_t row = 0; row < rows;) {
      const size_t runs = std::min(rows - row, (size_t{1} << 20) / run_bytes + 1);
      const std::string bytes = file.read(start + row * run_bytes, runs * run_bytes);
      if (bytes.size() != runs * run_bytes) fail_changed();
      for (size_t run = 0; run < runs; ++run) visit(row++, bytes.data() + run * run_bytes);
    }
  }

  Number decode(const char* item) {
    const size_t size = header_.item_bytes;
    uint64_t bits = 0;
    for (size_t i = 0; i < size; ++i) {
      bits = bits << 8 | static_cast<unsigned char>(item[header_.big_endian ? i : size - 1 - i]);
    }
    if (header_.kind == 'f') {
      if (size == 2) return from_half_precision(bits);
      if (size == 4) return double{std::bit_cast<float>(static_cast<uint32_t>(bits))};
      return std::bit_cast<double>(bits);
    }
    if (header_.kind != 'i') return exactly(bits);
    const uint64_t sign_bit = uint64_t{1} << (8 * size - 1);
    return exactly(static_cast<int64_t>((bits ^ sign_bit) - sign_bit));
  }

  template <class Integer>
  Number exactly(Integer value) {
    const auto nearest = static_cast<double>(value);
    if (std::abs(nearest) < 0x1p53) return nearest;
    return std::string_view(digits_ = fmt::to_string(value));
  }

  NpyHeader header_;
  std::string digits_;  // of the last integer that was too large for a double
};

}  // namespace

std::unique_ptr<TableSource> open_npy(InputFile file, const TableLimit& limit,
                                      std::ostream& notes) {
  return std::make_unique<NpyTable>(std::move(file), limit, notes);
}

}  // namespace course::input
