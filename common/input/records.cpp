#include "input/records.hpp"

#include "input/text.hpp"

namespace course::input {

RecordReader::RecordReader(InputFile& file, char delimiter, Position start)
    : file_(file), delimiter_(delimiter), next_(start), buffer_offset_(start.offset) {
  for (const unsigned char c : {delimiter, '\n', '\r'}) cell_ends_[c] = true;
  if (delimiter == ' ') cell_ends_['\t'] = true;
  refill();
}

const Record* RecordReader::next() {
  while (true) {
    const char* begin = buffer_.data() + (next_.offset - buffer_offset_);
    if (begin >= end_ && holds_last_byte_) return nullptr;
    const char* line_end = scan_record(begin);
    if (end_ - line_end < 2 && !holds_last_byte_) {  // the record or its CRLF may go on
      refill();
      continue;
    }
    record_.start = next_;
    record_.text = {begin, line_end};
    const bool crlf = line_end[0] == '\r' && line_end[1] == '\n';
    next_.offset += record_.text.size() + (crlf ? 2 : 1);
    next_.line += 1 + quoted_line_ends_;
    if (!record_.is_row()) skipped_bytes_ += next_.offset - record_.start.offset;
    if (skipped_bytes_ > max_skipped_bytes && file_.is_pipe()) {
      refuse_input(
          file_.place(record_.start.line),
          "more than {} MiB of blank lines and comments. Check the program that writes them.",
          max_skipped_bytes >> 20);
    }
    return &record_;
  }
}

// Returns where the record's line end is.
const char* RecordReader::scan_record(const char* at) {
  const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
  record_.cells.clear();
  record_.used_cells = 0;
  quoted_line_ends_ = 0;

  // "#ff0000" and "#N/A" are cells, so a comment starts with "# " or "##".
  const bool comment = at[0] == '#' && (at[1] == ' ' || at[1] == '#' || ends_line(at[1]));
  const bool markdown_fence = at[0] == '`' && at[1] == '`' && at[2] == '`';
  if (comment || markdown_fence) return std::find_if(at, end_, ends_line);

  while (true) {
    at = scan_cell(skip_padding(at));
    if (!record_.cells.back().empty()) record_.used_cells = record_.cells.size();
    if (record_.cells.size() > max_columns) {
      fail(next_.line,
           fmt::format("the row has more than {} cells. Write one row a line.", max_columns));
    }
    if (delimiter_ == ' ') at = skip_padding(at);
    if (ends_line(*at)) return at;
    if (delimiter_ != ' ') ++at;
  }
}

// Appends a cell, and returns where the delimiter or line end after it is.
const char* RecordReader::scan_cell(const char* at) {
  const char* begin = at;
  if (*at == '"') {
    const size_t line_ends_before = quoted_line_ends_;
    const char* closing = closing_quote(at);
    at = closing == end_ ? end_ : closing + 1;
    if (delimiter_ != ' ') at = skip_padding(at);
    if (ends_cell(*at)) {
      record_.cells.push_back(trim({begin + 1, closing}));
      return at;
    }
    // Quotes around part of a cell are just text, unless they swallowed the rows that follow.
    if (quoted_line_ends_ > line_ends_before) {
      fail(next_.line + line_ends_before,
           "a quote opens here and its cell never ends. Close the quote or remove it.");
    }
  }
  while (!ends_cell(*at)) ++at;
  const char* last = at;
  while (last > begin && is_padding(last[-1])) --last;
  record_.cells.emplace_back(begin, last);
  return at;
}

// Returns end_ if more of the file is needed to tell.
const char* RecordReader::closing_quote(const char* opening) {
  const size_t line = next_.line + quoted_line_ends_;
  for (const char* at = opening + 1; at < end_; ++at) {
    if (*at == '\n' || (*at == '\r' && at[1] != '\n')) ++quoted_line_ends_;
    if (*at != '"') continue;
    if (at[1] != '"') return at;
    ++at;  // "" stands for one quote
  }
  if (holds_last_byte_) fail(line, "a quote opens here and never closes. Close it or remove it.");
  return end_;
}

const char* RecordReader::skip_padding(const char* at) const {
  while (is_padding(*at)) ++at;
  return at;
}

// Reads again from the start of the unfinished record, with room for it to be twice as long.
void RecordReader::refill() {
  // Most readers want only a few rows, so the buffer starts small.
  const size_t usual_bytes = std::clamp(2 * buffer_.size(), size_t{4} << 10, size_t{256} << 10);
  const size_t unfinished = end_ ? (end_ - buffer_.data()) - (next_.offset - buffer_offset_) : 0;
  if (unfinished >= max_record_bytes) {
    fail(next_.line,
         fmt::format(
             "the row is longer than {} MiB. Write one row a line, and look for an unclosed quote.",
             max_record_bytes >> 20));
  }
  const size_t wanted = std::clamp(2 * unfinished, usual_bytes, max_record_bytes);
  buffer_.resize(wanted + 1);
  buffer_offset_ = next_.offset;
  const size_t got = file_.read(buffer_offset_, buffer_.data(), wanted);
  holds_last_byte_ = got < wanted;
  buffer_[got] = '\n';
  end_ = buffer_.data() + got;
}

void RecordReader::fail(size_t line, const std::string& problem) const {
  throw RowError(file_.place(line) + ": " + problem);
}

}  // namespace course::input
