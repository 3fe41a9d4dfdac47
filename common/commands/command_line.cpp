#include "commands/command_line.hpp"

#include <algorithm>
#include <iostream>

#include "base/standard_output.hpp"
#include "emulator/estimate/card.hpp"

namespace course {

std::vector<sys::Option> with_step_options(std::vector<sys::Option> more) {
  more.insert(more.end(), {{"--mine", "", "Use your steps, in workspace/"},
                           {"--solutions", "", "Use the finished steps"},
                           {"--from", "DIR", "Use the steps in DIR, laid out like solutions/"},
                           backend_option});
  return more;
}

void choose_card(const sys::Options& given) { emu::choose_card(given.find(device_option.name)); }

Arguments preprocessor_flags(const sys::Options& given) {
  Arguments flags;
  for (const std::string option : {"-I", "-D"}) {
    for (const std::string& value : given.all(option)) flags.insert(flags.end(), {option, value});
  }
  return flags;
}

Arguments passed_on(const std::vector<sys::Option>& options, const sys::Options& given) {
  Arguments words;
  for (const sys::Option& option : options) {
    for (const std::string& value : given.all(option.name)) {
      words.push_back(option.name);
      if (!option.value.empty()) words.push_back(value);
    }
  }
  return words;
}

Arguments before_dashes(const Arguments& arguments) {
  return {arguments.begin(), std::ranges::find(arguments, "--")};
}

Arguments after_dashes(const Arguments& arguments) {
  const auto dashes = std::ranges::find(arguments, "--");
  return {dashes + (dashes != arguments.end()), arguments.end()};
}

int guarded_main(int argc, char** argv, CommandFunction command) {
  sys::check_standard_output_at_exit();
  try {
    return command({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}

}  // namespace course
