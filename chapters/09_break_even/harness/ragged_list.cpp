#include "ragged_list.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <utility>

namespace {

// Hears of each JSON value as the parser meets it, so the file is never held in memory.
class OffsetCounter final : public nlohmann::json_sax<nlohmann::json> {
 public:
  OffsetCounter(std::string name, course::TableLimit limit)
      : name_(std::move(name)), limit_(std::move(limit)) {}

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
    ++depth_;
    return true;
  }
  bool end_object() override {
    --depth_;
    return true;
  }

  bool start_array(size_t) override {
    if (depth_ == in_outer_list) start_sublist();
    if (depth_ == in_sublist) ++offsets_.back();
    ++depth_;
    return true;
  }
  bool end_array() override { return end_object(); }

  bool parse_error(size_t, const std::string&, const nlohmann::json::exception& error) override {
    refuse(std::string("cannot read this as JSON: ") + error.what());
  }

 private:
  static constexpr size_t in_outer_list = 1;
  static constexpr size_t in_sublist = 2;

  size_t lists() const { return offsets_.size() - 1; }

  void start_sublist() {
    if (lists() == limit_.rows) {
      throw course::InputError(name_ + ": more than " + std::to_string(limit_.rows) + " lists. " +
                               limit_.reason);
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
    throw course::InputError(name_ + ": " + cause +
                             ". Give a list of lists, such as [[1, 2], [3]].");
  }

  std::string name_;
  course::TableLimit limit_;
  std::vector<size_t> offsets_{0};
  size_t depth_ = 0;  // how many lists and objects are open
};

}  // namespace

std::vector<size_t> read_list_offsets(const std::string& path, const course::TableLimit& limit) {
  const bool piped = path == "-";
  std::ifstream file;
  if (!piped) {
    file.open(path, std::ios::binary);
    file.peek();  // a folder opens, and fails only when it is read
    if (file.fail()) {
      throw course::InputError(path + ": cannot read it: " + std::strerror(errno) + ".");
    }
  }
  OffsetCounter counter(piped ? "standard input" : path, limit);
  nlohmann::json::sax_parse(piped ? std::cin : file, &counter);
  return counter.take_offsets();
}
