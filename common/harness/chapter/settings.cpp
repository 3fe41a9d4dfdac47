#include "harness/chapter/settings.hpp"

#include "harness/chapter/chapter.hpp"
#include "harness/run_options.hpp"

namespace course {

Settings parse_settings(int argc, char** argv, const Chapter& chapter) {
  sys::Usage usage{
      .command = sys::Path(argv[0]).filename(),
      .summary = fmt::format("Finds {} with every step, and checks each against the CPU.\n"
                             "With neither --input nor --size, it takes the lesson's example.",
                             chapter.question),
      .options = {{"--input", "FILE", "Your own data; - is standard input"},
                  {"--size", "N", "Generated data of this size, such as 100000 or 2^20"},
                  {"--seed", "N", "For the generated data"}}};
  usage.options.insert(usage.options.end(), chapter.options.begin(), chapter.options.end());
  usage.options.insert(usage.options.end(), common_run_options.begin(), common_run_options.end());
  const sys::Options given = sys::parse_options(usage, {argv + 1, argv + argc});
  given.allow_one_of({"--input", "--size"});
  given.allow_one_of({"--input", "--bench"});
  given.allow_one_of({"--input", "--sweep"});
  given.allow_one_of({"--header", "--no-header"});

  emu::choose_card(given.find("--device"));
  Settings settings;
  settings.input = given.find("--input");
  settings.size = given.count("--size");
  settings.seed = given.count("--seed").value_or(fresh_seed());
  if (const auto word = given.find("--delimiter"))
    settings.format.delimiter = parse_delimiter(*word);
  if (const auto word = given.find("--decimal"))
    settings.format.decimal = parse_decimal_mark(*word);
  if (given.has("--header") || given.has("--no-header"))
    settings.format.header = given.has("--header");
  settings.backend = given.text("--backend");
  settings.plan = given.text("--plan");
  settings.json = given.has("--json");
  settings.sweep = given.has("--sweep");
  settings.bench = given.has("--bench") || settings.sweep;
  settings.given = given;
  return settings;
}

}  // namespace course
