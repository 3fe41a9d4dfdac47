#include "base/options.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>
#include <iostream>

namespace sys {

template <typename T>
static bool parse_whole(std::string_view word, T& value) {
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  return error == std::errc{} && end == word.end();
}

std::vector<std::string> Options::all(const std::string& name) const {
  return has(name) ? values.at(name) : std::vector<std::string>{};
}

std::optional<std::string> Options::find(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  return values.at(name).back();
}

std::string Options::required(const std::string& name) const {
  if (!has(name)) throw UsageError(name + " is missing. See --help.");
  return text(name);
}

std::optional<uint64_t> Options::count(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  const std::string word = text(name);
  const bool is_power = word.starts_with("2^");
  uint64_t value = 0;
  if (!parse_whole(std::string_view(word).substr(is_power ? 2 : 0), value) ||
      (is_power && value > 63)) {
    throw UsageError(name + " takes a whole number from 0 to 2^64 - 1, not \"" + word + '"');
  }
  return is_power ? uint64_t{1} << value : value;
}

std::optional<double> Options::number(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  double value = 0;
  if (!parse_whole(text(name), value)) {
    throw UsageError(name + " takes a number, not \"" + text(name) + '"');
  }
  return value;
}

void Options::allow_one_of(const std::vector<std::string>& names) const {
  std::vector<std::string> given;
  std::ranges::copy_if(names, std::back_inserter(given), [&](auto& name) { return has(name); });
  if (given.size() > 1) throw UsageError(given[0] + " and " + given[1] + " do not go together");
}

Options parse_options(const Usage& usage, std::vector<std::string> arguments) {
  CLI::App app(usage.summary, usage.command);
  app.allow_extras(usage.passes_on);
  if (usage.passes_on) app.set_help_flag();
  for (const Option& option : usage.options) {
    if (option.value.empty()) {
      app.add_flag(option.name, option.help);
      continue;
    }
    CLI::Option* added = app.add_option(option.name, CLI::callback_t(), option.help);
    added->type_name(option.value);
    if (option.repeats) added->take_all();
    if (option.repeats && option.name[0] != '-') added->expected(1, -1)->allow_extra_args();
  }

  std::ranges::reverse(arguments);
  try {
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    std::cout << app.help();
    std::exit(0);
  } catch (const CLI::ParseError& error) {
    throw UsageError(std::string(error.what()) + ". See " + usage.command + " --help.");
  }

  Options given{.values = {}, .rest = app.remaining()};
  for (const Option& option : usage.options) {
    const CLI::Option& parsed = *app.get_option(option.name);
    if (parsed.empty()) continue;
    given.values[option.name] = parsed.results();
    const std::string word = given.text(option.name);
    if (option.value.find('|') != std::string::npos &&
        ('|' + option.value + '|').find('|' + word + '|') == std::string::npos) {
      throw UsageError(option.name + " takes " + option.value + ", not \"" + word + '"');
    }
  }
  return given;
}

}  // namespace sys
