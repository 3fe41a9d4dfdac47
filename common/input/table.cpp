#include "input/table.hpp"

#include <type_traits>

#include "input/column_choice.hpp"
#include "input/npy_header.hpp"

namespace course {
namespace {

std::unique_ptr<input::TableSource> open_source(const std::string& path, const TableLimit& limit,
                                                const TableFormat& format, std::ostream& notes) {
  input::InputFile file(path);
  if (file.read(0, input::npy_magic.size()) == input::npy_magic) {
    return input::open_npy(std::move(file), limit, notes);
  }
  return input::open_text(std::move(file), limit, format, notes);
}

// What a type holds, for a message.
template <class T>
std::string capacity() {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_integral_v<T>) {
    return fmt::format("whole numbers from {} to {}", Limits::min(), Limits::max());
  } else {
    return std::is_same_v<T, float> ? "a float (7 digits, 1e-45 to 3.4e38)"
                                    : "a double (16 digits, 5e-324 to 1.8e308)";
  }
}

// A note if the number was only changed by rounding, and otherwise an error.
void report_conversion(input::TableSource& source, size_t row, size_t column,
                       const input::Number& number, input::Conversion outcome,
                       const std::string& capacity) {
  const std::string where = source.place(row);
  const std::string holds = fmt::format("column {} holds {}", source.label(column),
                                        input::excerpt(input::number_text(number)));
  if (outcome == input::Conversion::overflows) {
    refuse_input(where, "{}, which overflows {}. Correct it or scale the column down.", holds,
                 capacity);
  }
  if (outcome == input::Conversion::not_allowed) {
    refuse_input(where, "{}, but needs {}. Correct it or choose another column.", holds, capacity);
  }
  source.note(where, "{}, which is rounded to fit {}.", holds, capacity);
}

// `echo 3 10 1 9` gives one row, but means a list.
bool is_list_on_one_line(const input::TableSource& source) {
  const auto is_item = [](const auto& column) { return column.numeric && column.name.empty(); };
  return source.rows == 1 && std::ranges::all_of(source.columns, is_item);
}

bool is_permutation_of(std::span<const uint32_t> order, size_t count) {
  std::vector<bool> seen(count);
  for (const uint32_t row : order) {
    if (row >= count || seen[row]) return false;
    seen[row] = true;
  }
  return order.size() == count;
}

}  // namespace

Table::Table(const std::string& path, const TableLimit& limit, const TableFormat& format,
             std::ostream& notes)
    : source_(open_source(path, limit, format, notes)), limit_(limit) {
  if (source_->rows == 0) source_->note(source_->file.name(), "there are no rows of data.");
}

Table::Table(Table&&) noexcept = default;
Table& Table::operator=(Table&&) noexcept = default;
Table::~Table() = default;

size_t Table::row_count() const { return source_->rows; }
size_t Table::column_count() const { return source_->columns.size(); }
std::string Table::place(size_t row) const { return source_->place(row); }

std::string Table::column_name(size_t column) const {
  const std::string& name = source_->columns.at(column).name;
  return name.empty() ? std::to_string(column + 1) : name;
}

std::vector<std::string> Table::numeric_columns() const {
  std::vector<std::string> names;
  for (const size_t column : input::data_columns(*source_)) names.push_back(column_name(column));
  return names;
}

template <class T>
std::vector<T> Table::column(const std::string& selector, const std::string& option) const {
  if (selector.empty() && row_count() == 0) return {};
  if (selector.empty() && is_list_on_one_line(*source_)) return matrix<T>().values;
  return read<T>({input::select_column(*source_, selector, option)}).values;
}

template <class T>
Matrix<T> Table::columns(const std::vector<std::string>& selectors,
                         const std::string& option) const {
  std::vector<size_t> chosen;
  chosen.reserve(selectors.size());
  for (const std::string& selector : selectors)
    chosen.push_back(input::select_column(*source_, selector, option));
  return read<T>(chosen);
}

template <class T>
Matrix<T> Table::matrix() const {
  if (row_count() == 0) return {};
  return read<T>(input::select_all_columns(*source_));
}

FloatMatrix Table::whole_matrix() const {
  const std::vector<size_t> chosen = input::select_matrix_columns(*source_);
  FloatMatrix matrix = source_->describe_matrix(chosen);
  if (matrix.rows > limit_.rows) {
    input::refuse_size(source_->file.name(), limit_.rows, "row", limit_.reason);
  }
  matrix.values = read<float>(chosen).values;
  return matrix;
}

template <class T>
Matrix<T> Table::read(const std::vector<size_t>& chosen) const {
  Matrix<T> result{row_count(), chosen.size(), {}, {}};
  if (!chosen.empty() && result.rows > limit_.cells / chosen.size()) {
    input::refuse_size(source_->file.name(), limit_.cells, "cell", limit_.reason);
  }
  for (const size_t column : chosen) result.names.push_back(column_name(column));
  result.values.resize(result.rows * result.columns);

  bool noted_change = false;
  source_->read_numbers(chosen, [&](size_t row, size_t slot, const input::Number& number) {
    T& value = result.values[row * result.columns + slot];
    const input::Conversion outcome = input::convert(number, value);
    if (outcome == input::Conversion::fine ||
        (outcome == input::Conversion::changed && noted_change))
      return;
    report_conversion(*source_, row, chosen[slot], number, outcome, capacity<T>());
    noted_change = true;
  });
  return result;
}

bool Table::has_words(const std::string& selector, const std::string& option) const {
  return source_->columns[input::select_column(*source_, selector, option)].has_words;
}

void Table::read_text(const std::string& selector, const std::string& option,
                      const TextVisitor& visit) const {
  const size_t column = input::select_column(*source_, selector, option);
  if (source_->columns[column].numeric && source_->columns[column].has_words) {
    source_->note(source_->file.name(), "{} mixes numbers and words, so all is text.", option);
  }
  source_->read_text(column, visit);
}

SortKeys Table::sort_keys(const std::string& selector, const std::string& option) const {
  if (selector.empty() && row_count() == 0) return {};
  constexpr size_t most_ranks = std::numeric_limits<uint32_t>::max();
  if (row_count() > most_ranks) {
    input::refuse_size(source_->file.name(), most_ranks, "row", "Sort it in parts.");
  }
  const size_t column = input::select_column(*source_, selector, option);
  if (source_->columns[column].numeric || row_count() == 0)
    return input::rank_numbers(*source_, column);
  source_->note(source_->file.name(), "column {} is ordered as text, byte by byte.",
                source_->label(column));
  return input::rank_text(*source_, column);
}

void Table::write_rows(std::span<const uint32_t> order, const std::string& path) const {
  if (!is_permutation_of(order, row_count())) {
    throw std::invalid_argument(path + " is not written: the order would lose or repeat rows");
  }
  input::OutputFile output(path);
  source_->write_rows(order, output);
  output.commit();
}

template std::vector<float> Table::column(const std::string&, const std::string&) const;
template Matrix<float> Table::columns(const std::vector<std::string>&, const std::string&) const;
template Matrix<float> Table::matrix() const;
template std::vector<double> Table::column(const std::string&, const std::string&) const;
template Matrix<double> Table::columns(const std::vector<std::string>&, const std::string&) const;
template Matrix<double> Table::matrix() const;
template std::vector<int32_t> Table::column(const std::string&, const std::string&) const;
template Matrix<int32_t> Table::columns(const std::vector<std::string>&, const std::string&) const;
template Matrix<int32_t> Table::matrix() const;
template std::vector<uint32_t> Table::column(const std::string&, const std::string&) const;
template Matrix<uint32_t> Table::columns(const std::vector<std::string>&, const std::string&) const;
template Matrix<uint32_t> Table::matrix() const;
template std::vector<int64_t> Table::column(const std::string&, const std::string&) const;
template Matrix<int64_t> Table::columns(const std::vector<std::string>&, const std::string&) const;
template Matrix<int64_t> Table::matrix() const;

}  // namespace course
