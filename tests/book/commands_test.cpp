// Every `./course` line on a page names a command, options and steps that exist.
#include <iomanip>
#include <sstream>

#include "book/pages.hpp"

using namespace course;
using namespace course::test;

// The words after "./course", up to a comment, a pipe, a redirection or the program's arguments.
static std::vector<std::string> arguments_in(const std::string& line) {
  std::istringstream words(line);
  std::string word;
  while (words >> word && word != "./course") continue;
  std::vector<std::string> arguments;
  const std::set<std::string> ends = {"#", "|", ">", "&&", "--"};
  while (words >> std::quoted(word) && !ends.contains(word)) {
    std::erase_if(word, [](char letter) { return letter == '[' || letter == ']'; });
    arguments.push_back(word);
  }
  return arguments;
}

static bool is_number(const std::string& word) {
  return !word.empty() && word.find_first_not_of("0123456789.") == std::string::npos;
}

static const std::string& help_for(const sys::Command& command) {
  static std::map<sys::Command, std::string> known;
  const auto [entry, is_new] = known.try_emplace(command);
  if (is_new) {
    const Ran ran = Shell().course(sys::join({command, {"--help"}}));
    if (ran.status == 0) entry->second = ran.out;
  }
  return entry->second;
}

static bool mentions(const std::string& help, const std::string& option) {
  return std::ranges::any_of(std::string(" \n,]"),
                             [&](char after) { return contains(help, option + after); });
}

// Empty if there is nothing wrong.
static std::string fault_in(const std::string& line) {
  const std::vector<std::string> arguments = arguments_in(line);
  if (arguments.empty() || arguments[0] == "COMMAND") return "";
  const bool has_command = !arguments[0].starts_with('-');
  std::string help = has_command ? help_for({arguments[0]}) : help_for({"progress"});
  if (help.empty()) return "there is no command " + arguments[0];

  const bool names_step = arguments.size() > 1 && is_number(arguments[1]);
  try {
    if (names_step && !contains(line, "--extra")) context().catalog.choose(arguments[1]);
  } catch (const sys::UsageError& error) {
    return error.what();
  }
  if (arguments[0] == "run") help += help_for({"run", names_step ? arguments[1] : "1"});
  for (const std::string& word : arguments) {
    if (word.starts_with("--") && !mentions(help, word)) return "there is no option " + word;
  }
  return "";
}

TEST_CASE("a wrong command line is noticed") {
  CHECK(fault_in("./course check 1.2 --seed 4  # --fine").empty());
  CHECK(!fault_in("./course cheque 1.2").empty());
  CHECK(!fault_in("./course check 1.9").empty());
  CHECK(!fault_in("./course check 1.2 --see 4").empty());
  CHECK(!fault_in("./course run 1 --k 3").empty());
}

TEST_CASE("the pages' command lines are right") {
  for (const auto& [file, markdown] : all_pages()) {
    std::vector<std::string> lines = markdown.inline_code;
    for (const Markdown::CodeBlock& block : markdown.blocks) {
      std::istringstream code(block.language == "sh" ? block.code : "");
      for (std::string line; std::getline(code, line);) lines.push_back(line);
    }
    for (const std::string& line : lines) {
      INFO(file.string(), ": ", line);
      CHECK(fault_in(line) == "");
    }
  }
}
