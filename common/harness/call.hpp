// One call of a step's host function, as plain data: what goes in, and what comes back. Nothing
// here says what the right answer is, so it may be sent to a process that is not trusted.
#pragma once

#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "emulator/control.hpp"
#include "harness/number_text.hpp"

namespace course {

// Inputs can be a gigabyte, so a call and its check share them.
template <typename T>
using Shared = std::shared_ptr<const std::vector<T>>;

template <typename T>
Shared<T> share(std::vector<T> values) {
  return std::make_shared<const std::vector<T>>(std::move(values));
}

struct Placement {
  size_t offset = 0;      // elements past an aligned address
  bool pinned = false;    // in pinned host memory instead of device memory
  bool pageable = false;  // in ordinary host memory, for a step that allocates and copies itself

  bool on_host() const { return pinned || pageable; }
};

struct Argument {
  enum class Role : uint8_t { value, input, output, table, scratch };
  struct Patch {
    size_t at = 0;  // in bytes
    std::vector<unsigned char> bytes;
  };

  Role role = Role::value;
  std::string name = {};
  size_t element_size = 1;
  size_t bytes = 0;
  Placement placement = {};
  std::shared_ptr<const void> contents = {};  // repeated until `bytes` are full
  size_t content_bytes = 0;
  std::vector<Patch> patches = {};
  size_t members = 0;  // a table points to this many arguments after it, which are not parameters
  std::string preview = {};
};

enum class Timing : uint8_t {
  none,
  resident,       // device events around the call, with a cold cache
  queued,         // the host's clock around the call, which returns before the device is done
  waited,         // the host's clock around the call and the wait for the device
  with_transfers  // the host's clock around copying the inputs in, the call, and copying out
};

// Add the arguments in the order of the function's parameters.
struct Call {
  template <typename T>
  void value(const std::string& name, T number) {
    input(name, share(std::vector<std::conditional_t<std::is_same_v<T, bool>, char, T>>{number}));
    arguments.back().role = Argument::Role::value;
  }

  template <typename T>
  void input(const std::string& name, const Shared<T>& values, Placement placement = {}) {
    Argument& argument =
        add_array(Argument::Role::input, name, sizeof(T), values->size(), placement);
    argument.contents = {values, values->data()};
    argument.content_bytes = argument.bytes;
    argument.preview = list_text<T>(*values);
  }

  // An input too large to keep on the host: `pattern` over and over, but for the `exceptions`.
  template <typename T>
  void repeated_input(const std::string& name, const Shared<T>& pattern, size_t count,
                      const std::vector<std::pair<size_t, T>>& exceptions = {}) {
    input(name, pattern);
    Argument& argument = arguments.back();
    argument.bytes = count * sizeof(T);
    argument.preview += fmt::format(", repeated to {} values", count);
    for (const auto& [index, element] : exceptions) {
      const auto* first = reinterpret_cast<const unsigned char*>(&element);
      argument.patches.push_back({index * sizeof(T), {first, first + sizeof(T)}});
      argument.preview += fmt::format(", [{}] = {}", index, number_text(element));
    }
  }

  template <typename T>
  void output(const std::string& name, size_t count, Placement placement = {}) {
    add_array(Argument::Role::output, name, sizeof(T), count, placement);
  }

  // A device array of pointers to the next `members` inputs or outputs.
  void table(const std::string& name, size_t members);
  void scratch(size_t bytes);

  Argument& add_array(Argument::Role role, const std::string& name, size_t element_size,
                      size_t count, Placement placement = {});

  // A line for each input and value.
  std::string describe() const;

  std::vector<Argument> arguments;
  std::string job;
  bool keep_scratch = false;  // as the previous call left it, instead of poisoned
  bool bare = false;          // no guard zones or poison, which would blind compute-sanitizer
  bool must_free = false;     // the emulator rejects a call that leaves device memory allocated
  Timing timing = Timing::none;
  emu::Options emulator{.count = false};
};

class Outputs {
 public:
  template <typename T>
  std::span<const T> array(const std::string& name) const {
    const std::vector<char>& bytes = find(name);
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
  }

  template <typename T>
  T value(const std::string& name) const {
    return array<T>(name).front();
  }

  std::vector<std::pair<std::string, std::vector<char>>> arrays;

 private:
  const std::vector<char>& find(const std::string& name) const;
};

struct Times {
  double median = 0;  // all in microseconds
  double lower_quartile = 0;
  double upper_quartile = 0;
  double first = 0;  // the very first call, by the host's clock
  unsigned repetitions = 0;
};

struct Reply {
  enum class End : uint8_t {
    returned,
    refused,  // the input is beyond a limit that the step states
    no_room,  // the device is too small for the call
    faulted,  // a CUDA error, or a write where none belongs
    crashed,
    timed_out
  };

  End end = End::returned;
  std::string message;
  std::string printed;  // by the step
  Outputs outputs;      // complete if the step returned
  emu::Report report;
  Times times;
};

// Something that can make calls of one step.
class Runner {
 public:
  virtual ~Runner() = default;
  virtual Reply call(const Call& call) = 0;
  virtual void rest() = 0;  // gives back the device memory that it keeps between calls
};

}  // namespace course
