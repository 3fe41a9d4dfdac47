#include "harness/chapter/chapter.hpp"

#include <iostream>

#include "base/standard_output.hpp"
#include "harness/verdict_json.hpp"

namespace course {

static Device& choose_device(const Settings& settings) {
  std::string why_not = "--backend emulator was given";
  Device* gpu = settings.backend == "emulator" ? nullptr : gpu_device(why_not);
  if (gpu != nullptr) return *gpu;
  if (settings.bench) {
    throw sys::UsageError(fmt::format(
        "a benchmark needs a GPU: {}. docs/performance.md has the recorded times.", why_not));
  }
  if (settings.backend == "gpu") throw sys::UsageError("no GPU is usable: " + why_not);
  emu::listener().on_fatal = [] { std::cerr << explain({.report = emu::take_report(false)}); };
  return emulator_device();
}

static TableLimit limit_of(const Chapter& chapter, const Device& device) {
  if (device.backend() == Backend::emulator) {
    return {chapter.emulator_limit, std::max(chapter.emulator_limit, size_t{1} << 24),
            "That is the emulator's limit for this chapter. Use a part of the data, or a GPU."};
  }
  const size_t values = device.free_bytes() / chapter.device_bytes_per_value;
  return {values, values, fmt::format("The {} has no room for more.", device.name())};
}

int chapter_main(int argc, char** argv, const Chapter& chapter) {
  sys::check_standard_output_at_exit();
  try {
    const Settings settings = parse_settings(argc, argv, chapter);
    Device* device = nullptr;
    const double start_up = host_time([&] { device = &choose_device(settings); });
    Field field(*device, settings.plan);
    if (!settings.given.has("--all-checks")) field.most_checked = chapter.most_checked;
    field.start_up_microseconds = start_up;
    const TableLimit limit = limit_of(chapter, field.device());
    if (settings.size.value_or(0) > limit.rows) {
      throw sys::UsageError(fmt::format("--size is above {}. {}", limit.rows, limit.reason));
    }
    if (settings.bench) {
      Bench bench(settings, field);
      bench_chapter(bench);
      return bench.finish();
    }
    for (const sys::Option& option : chapter.options) {
      if (option.value.starts_with("COLUMN") && settings.given.has(option.name) &&
          !settings.input) {
        throw sys::UsageError(option.name + " chooses from a file, so it needs --input");
      }
    }
    Run run(settings, field, limit);
    chapter.run(run);
    return run.finish();
  } catch (const std::bad_alloc&) {
    std::cerr << "error: the input does not fit into this machine's memory\n";
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
  }
  return 2;
}

}  // namespace course
