#include "ragged_list.hpp"

#include <istream>
#include <nlohmann/json.hpp>
#include <utility>

#include "input/input_file.hpp"
#include "input/text.hpp"

namespace {

using course::refuse_input;

constexpr size_t max_pipe_bytes = size_t{256} << 20;
constexpr size_t max_depth = 10'000;

// The file as a stream for the JSON parser. It can look back, to say where a fault is.
class JsonFile final : public std::streambuf {
 public:
  explicit JsonFile(const std::string& path) : file_(path, max_pipe_bytes) {}

  size_t bytes_parsed() const { return chunk_offset_ + (gptr() - eback()); }

  std::string place(size_t offset) { return file_.place(line_and_column(offset).first); }

  std::pair<size_t, size_t> line_and_column(size_t offset) {
    size_t line = 1;
    size_t line_start = 0;
    for (size_t start = 0; start < offset; start += chunk_bytes) {
      const std::string bytes = file_.read(start, std::min(chunk_bytes, offset - start));
      line += std::ranges::count(bytes, '\n');
      if (const size_t last = bytes.rfind('\n'); last != std::string::npos)
        line_start = start + last + 1;
    }
    return {line, offset - line_start + 1};
  }

  // The word that has the byte at `offset` or ends just before it; or else that byte alone.
  std::string word_at(size_t offset) {
    constexpr size_t reach = 40;
    constexpr const char* word_ends = " \t\r\n[]{},:\"";
    const size_t start = offset - std::min(offset, reach);
    const std::string before = file_.read(start, offset - start);
    const std::string after = file_.read(offset, reach);
    const std::string word = before.substr(before.find_last_of(word_ends) + 1) +
                             after.substr(0, after.find_first_of(word_ends));
    return word.empty() ? after.substr(0, 1) : word;
  }

 private:
  static constexpr size_t chunk_bytes = size_t{1} << 16;

  int_type underflow() override {
    chunk_offset_ += chunk_.size();
    chunk_ = file_.read(chunk_offset_, chunk_bytes);
    setg(chunk_.data(), chunk_.data(), chunk_.data() + chunk_.size());
    // The parser would take a zero byte for the end of the file.
    if (const size_t zero = chunk_.find('\0'); zero != std::string::npos) {
      refuse_input(place(chunk_offset_ + zero), "this is not UTF-8 text. Save the JSON as UTF-8.");
    }
    return chunk_.empty() ? traits_type::eof() : traits_type::to_int_type(chunk_[0]);
  }

  course::input::InputFile file_;
  std::string chunk_;
  size_t chunk_offset_ = 0;
};

// The parser calls this for each JSON value that it meets, so the file is never held in memory.
class OffsetCounter final : public nlohmann::json_sax<nlohmann::json> {
 public:
  OffsetCounter(JsonFile& file, course::TableLimit limit) : file_(file), limit_(std::move(limit)) {}

  std::vector<size_t> take_offsets() { return std::move(offsets_); }

  bool null() override { return element("null"); }
  bool boolean(bool) override { return element("true or false"); }
  bool number_integer(number_integer_t) override { return element("a number"); }
  bool number_unsigned(number_unsigned_t) override { return element("a number"); }
  bool number_float(number_float_t, const string_t&) override { return element("a number"); }
  bool string(string_t&) override { return element("text"); }
  bool binary(binary_t&) override { return element("binary data"); }
  bool key(string_t&) override { return true; }

  bool start_object(size_t) override {
    element("an object");
    return descend();
  }
  bool end_object() override {
    --depth_;
    return true;
  }

  bool start_array(size_t) override {
    if (depth_ == in_outer_list) start_sublist();
    if (depth_ == in_sublist) ++offsets_.back();
    return descend();
  }
  bool end_array() override { return end_object(); }

  bool parse_error(size_t position, const std::string&,
                   const nlohmann::json::exception& error) override {
    constexpr int number_overflow = 406;  // the library's code
    if (position > file_.bytes_parsed()) {
      refuse(
          fmt::format("cannot read this as JSON: it ends at line {}, before the list is complete",
                      file_.line_and_column(last_byte()).first));
    }
    const size_t offset = position - 1;
    const std::string word = file_.word_at(offset);
    const char* problem = "is not expected there. Check the commas, brackets and double quotes";
    if (error.id == number_overflow) problem = "is too large for a double. Write it in quotes";
    if (course::input::is_any_of(course::input::trim(word, "+-"),
                                 {"nan", "inf", "infinity", "none"})) {
      problem = "is not allowed in JSON. Write null instead";
    }
    const auto [line, column] = file_.line_and_column(offset);
    refuse_input(file_.place(offset),
                 "cannot read this as JSON: {} at line {}, near column {}, {}.",
                 course::input::excerpt(word), line, column, problem);
  }

 private:
  static constexpr size_t in_outer_list = 1;
  static constexpr size_t in_sublist = 2;

  size_t lists() const { return offsets_.size() - 1; }

  size_t last_byte() const { return std::max(file_.bytes_parsed(), size_t{1}) - 1; }

  bool descend() {
    if (++depth_ > max_depth)
      refuse(fmt::format("the lists are nested more than {} deep", max_depth));
    return true;
  }

  void start_sublist() {
    if (lists() == limit_.rows) {
      refuse_input(file_.place(last_byte()), "more than {} lists. {}", limit_.rows, limit_.reason);
    }
    offsets_.push_back(offsets_.back());
  }

  bool element(const char* kind) {
    if (depth_ < in_outer_list) refuse(std::string("this is ") + kind + ", not a list");
    if (depth_ == in_outer_list) {
      refuse("item " + std::to_string(lists()) + " (from 0) is " + kind + ", not a list");
    }
    if (depth_ == in_sublist) ++offsets_.back();
    return true;
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    refuse_input(file_.place(last_byte()), "{}. Give a list of lists, such as [[1, 2], [3]].",
                 cause);
  }

  JsonFile& file_;
  course::TableLimit limit_;
  std::vector<size_t> offsets_{0};
  size_t depth_ = 0;  // how many lists and objects are open
};

}  // namespace

std::vector<size_t> read_list_offsets(const std::string& path, const course::TableLimit& limit) {
  JsonFile file(path);
  OffsetCounter counter(file, limit);
  std::istream stream(&file);
  nlohmann::json::sax_parse(stream, &counter);
  return counter.take_offsets();
}
