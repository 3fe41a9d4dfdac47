#pragma once

#include <doctest/doctest.h>
#include <stdlib.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "input/table.hpp"

using Values = std::vector<double>;

// A folder of its own for each test, and the reader's notes.
class InputFixture {
 public:
  InputFixture() : folder((std::filesystem::temp_directory_path() / "input-test-XXXXXX").string()) {
    REQUIRE(mkdtemp(folder.data()) != nullptr);
  }
  ~InputFixture() { std::filesystem::remove_all(folder); }

  std::string save(const std::string& bytes, const std::string& name = "data.csv") const {
    std::string path = folder + "/" + name;
    std::filesystem::remove(path);  // truncating makes some file systems flush to disk
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
  }

  std::string load(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(folder + "/" + name, std::ios::binary).rdbuf();
    return bytes.str();
  }

  course::Table open(const std::string& bytes) {
    notes.str("");
    return {save(bytes), limit, format, notes};
  }

  template <class T = double>
  std::vector<T> column(const std::string& bytes, const std::string& selector = "") {
    return open(bytes).column<T>(selector);
  }

  template <class T = double>
  std::string error(const std::string& bytes, const std::string& selector = "") {
    return error_from([&] { column<T>(bytes, selector); });
  }

  template <class Action>
  static std::string error_from(const Action& action) {
    try {
      action();
    } catch (const course::InputError& refusal) {
      return refusal.what();
    }
    return "no error";
  }

  std::string folder;
  course::TableLimit limit;
  course::TableFormat format;
  std::ostringstream notes;
};

inline void check_mentions(const std::string& message, const std::string& part) {
  CHECK_MESSAGE(message.find(part) != std::string::npos, message, "\nshould mention: ", part);
}
