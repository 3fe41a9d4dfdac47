// Turns a column into ranks, so that a 32-bit sort orders cells of any length exactly.
#include <cmath>

#include "input/table_source.hpp"

namespace course::input {
namespace {

// Many short texts in one allocation.
class TextList {
 public:
  void add(std::string_view text) {
    bytes_ += text;
    ends_.push_back(bytes_.size());
  }
  std::string_view operator[](size_t index) const {
    return {bytes_.data() + ends_[index], ends_[index + 1] - ends_[index]};
  }

 private:
  std::string bytes_;
  std::vector<size_t> ends_{0};
};

template <class Key>
struct KeyedRow {
  Key key;
  uint32_t row;
};

// Sorts the entries, and visits each run of equal keys.
template <class Key, class Visitor>
void for_each_tie(std::vector<KeyedRow<Key>>& entries, const Visitor& visit) {
  std::sort(entries.begin(), entries.end(),
            [](const auto& a, const auto& b) { return a.key < b.key; });
  for (auto first = entries.begin(), last = first; first != entries.end(); first = last) {
    while (last != entries.end() && last->key == first->key) ++last;
    visit(std::span<const KeyedRow<Key>>(first, last));
  }
}

template <class Key>
void give_next_rank(std::span<const KeyedRow<Key>> tie, SortKeys& keys) {
  for (const KeyedRow<Key>& entry : tie) keys.ranks[entry.row] = keys.distinct;
  ++keys.distinct;
}

}  // namespace

// Rounding never reverses an order. So the nearest doubles sort the column, and digits are compared
// only between cells that round to the same double.
SortKeys rank_numbers(TableSource& source, size_t column) {
  std::vector<KeyedRow<double>> numbers;
  std::vector<KeyedRow<double>> nans;
  TextList digits;
  numbers.reserve(source.rows);
  source.read_numbers({&column, 1}, [&](size_t row, size_t, const Number& number) {
    double nearest = 0;
    convert(number, nearest);  // out of range gives an infinity, which still sorts rightly
    (std::isnan(nearest) ? nans : numbers).push_back({nearest, static_cast<uint32_t>(row)});
    const auto* plain = std::get_if<std::string_view>(&number);
    digits.add(plain ? *plain : std::string_view());
  });

  SortKeys keys{std::vector<uint32_t>(source.rows), 0};
  std::vector<KeyedRow<Decimal>> exact;
  for_each_tie(numbers, [&](auto tie) {
    const bool same_digits = std::all_of(tie.begin() + 1, tie.end(), [&](const auto& entry) {
      return digits[entry.row] == digits[tie[0].row];
    });
    if (same_digits) return give_next_rank(tie, keys);
    exact.clear();
    for (const auto& entry : tie) exact.push_back({Decimal(digits[entry.row]), entry.row});
    for_each_tie(exact, [&](auto exact_tie) { give_next_rank(exact_tie, keys); });
  });
  if (!nans.empty()) give_next_rank<double>(nans, keys);
  return keys;
}

SortKeys rank_text(TableSource& source, size_t column) {
  TextList cells;
  source.read_text(column, [&](std::string_view cell) { cells.add(cell); });
  std::vector<KeyedRow<std::string_view>> entries;
  entries.reserve(source.rows);
  for (uint32_t row = 0; row < source.rows; ++row) entries.push_back({cells[row], row});

  SortKeys keys{std::vector<uint32_t>(source.rows), 0};
  for_each_tie(entries, [&](auto tie) { give_next_rank(tie, keys); });
  return keys;
}

}  // namespace course::input
