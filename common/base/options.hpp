// Command lines, described as data. CLI11 parses them; it takes so long to compile that only
// options.cpp includes it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace sys {

// The user asked for something that cannot be done. Print it and exit 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Option {
  std::string name;   // "--seed"; without dashes, a positional argument
  std::string value;  // what the help calls its value, or "a|b" for a choice; empty for a flag
  std::string help;
  bool repeats = false;
};

struct Usage {
  std::string command;
  std::string summary;
  std::vector<Option> options;
  bool passes_on = false;  // arguments that it does not know go to `rest`
};

class Options {
 public:
  bool has(const std::string& name) const { return values.contains(name); }
  std::vector<std::string> all(const std::string& name) const;
  std::optional<std::string> find(const std::string& name) const;
  std::string text(const std::string& name) const { return find(name).value_or(""); }
  std::string required(const std::string& name) const;

  std::optional<uint64_t> count(const std::string& name) const;  // "1000" or "2^20"
  std::optional<double> number(const std::string& name) const;

  void allow_one_of(const std::vector<std::string>& names) const;

  std::map<std::string, std::vector<std::string>> values;
  std::vector<std::string> rest;
};

// Prints the help and exits if that is what was asked for.
Options parse_options(const Usage& usage, std::vector<std::string> arguments);

}  // namespace sys
