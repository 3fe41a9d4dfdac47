#include <tuple>

#include "input/layout.hpp"

namespace course::input {
namespace {

// A score: the larger, the likelier. A wrong delimiter leaves numbers joined, or the header whole.
std::tuple<bool, bool, double> likelihood(const Sample& sample) {
  const auto data = sample.rows.begin() + sample.first_plain_data();
  const auto starts_with_digit = [](const std::string& cell) { return is_digit(cell[0]); };
  const bool has_header = std::any_of(sample.rows.begin(), data, [&](const SampleRow& row) {
    return sample.could_be_header(row) &&
           std::none_of(row.cells.begin(), row.cells.end(), starts_with_digit);
  });
  // Text is full of spaces, so they beat a real delimiter only by leaving nothing but numbers.
  const bool cuts_text = sample.delimiter == ' ' && sample.numeric_share < 1;
  const double fitting_rows = std::count_if(sample.rows.begin(), sample.rows.end(),
                                            [&](const SampleRow& row) { return sample.fits(row); });
  return {sample.has_numbers(), has_header, cuts_text ? 0 : sample.numeric_share * fitting_rows};
}

// From this line to the end, every line can be read as one number, such as "1,5" or "1 234".
size_t first_single_number_line(const Sample& lines) {
  size_t first = lines.rows.size();
  while (first > 0 && lines.rows[first - 1].kinds[0] != CellKind::text) --first;
  return first;
}

// "1,5" is one number or two. Returns whether the lines are one number each.
bool is_one_number_a_line(TableSource& source, const Sample& lines, const Sample& cut,
                          const TableFormat& format) {
  const size_t first = first_single_number_line(lines);
  if (first == lines.rows.size() || cut.rows.size() != lines.rows.size()) return false;
  if (first > cut.first_plain_data()) return false;
  const auto data = cut.rows.begin() + first;
  const auto example =
      std::find_if(data, cut.rows.end(), [](const SampleRow& row) { return row.cells.size() > 1; });
  if (example == cut.rows.end()) return true;
  if (cut.delimiter == ',' && format.decimal == ',') return true;

  const std::string where = source.file.place(example->start.line);
  const std::string shown = excerpt(example->text);
  const std::string as_columns = cut.delimiter == ',' ? "--delimiter comma" : "--delimiter space";
  if (first > 0 && data[-1].cells.size() > 1) return false;  // the header is cut too
  const bool unlike_columns = std::any_of(data, cut.rows.end(), [&](const SampleRow& row) {
    const std::string& last = row.cells.back();
    return row.cells.size() != example->cells.size() ||
           (last.size() > 1 && last[0] == '0' && is_digit(last[1]));
  });
  // One word above the numbers is their name. Several words may as well be a title.
  const bool has_heading = first > 0 && !data->after_gap;
  if (has_heading && (unlike_columns || lines.rows[first - 1].is_one_word())) {
    source.note(where,
                "under a header of one name, {} is read as one number. For columns, pass {}.",
                shown, as_columns);
    return true;
  }
  if (has_heading || unlike_columns) {
    refuse_input(where,
                 "{} may be one number or several cells. Pass --delimiter none for one number a "
                 "line, or {} for columns.",
                 shown, as_columns);
  }
  if (cut.delimiter == ',') {
    source.note(where, "{} is read as separate cells. If it is one number, pass --delimiter none.",
                shown);
  }
  return false;
}

}  // namespace

Sample choose_delimiter(TableSource& source, Position start, const TableFormat& format) {
  if (format.delimiter) return {source.file, *format.delimiter, start};

  Sample lines(source.file, no_delimiter, start);
  std::optional<Sample> best;
  std::optional<Sample> broken;  // the first that a RowError ended, such as an unclosed quote
  for (const char delimiter : {'\t', ';', ',', '|', ' '}) {  // the earlier wins a tie
    Sample sample(source.file, delimiter, start);
    if (!broken && sample.error && (delimiter != ' ' || sample.cells > 1)) broken = sample;
    const auto data = sample.rows.begin() + (sample.has_numbers() ? sample.first_plain_data() : 0);
    const bool cuts_rows = sample.cells > 1 && (delimiter != ' ' || sample.has_numbers());
    const bool cuts_numbers =
        delimiter == ',' && std::any_of(data, sample.rows.end(), [](const SampleRow& row) {
          return row.cells.size() > 1 && is_number(row.kinds[0]);
        });
    if (!cuts_rows && !cuts_numbers) continue;
    if (!best || likelihood(sample) > likelihood(*best)) best = std::move(sample);
  }
  const bool has_columns = best && (best->has_numbers() || !lines.has_numbers());
  // A broken sample is short, so it can lose although its delimiter is the right one.
  const auto best_lacks_header = [&] {
    return best->rows[0].cells.size() == 1 &&
           std::ranges::none_of(best->rows,
                                [&](const auto& row) { return best->could_be_header(row); });
  };
  if (broken && (!has_columns || (broken->cells > 1 && best_lacks_header()))) return *broken;
  if (!has_columns || is_one_number_a_line(source, lines, *best, format)) return lines;
  return std::move(*best);
}

}  // namespace course::input

namespace course {

char parse_delimiter(std::string_view text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return ' ';
  if (text == "comma") return ',';
  if (text == "semicolon") return ';';
  if (text == "none") return input::no_delimiter;
  if (text.size() == 1 && text.find_first_of("\"\r.+-0123456789") != 0) return text[0];
  throw InputError("--delimiter cannot be " + input::excerpt(text) +
                   ". Give comma, semicolon, tab, space, none, or one character such as '|'.");
}

char parse_decimal_mark(std::string_view text) {
  if (text == "." || text == "point") return '.';
  if (text == "," || text == "comma") return ',';
  throw InputError("--decimal cannot be " + input::excerpt(text) + ". Give point or comma.");
}

}  // namespace course
