// Linked into whole programs: prints findings as they come, and the costs at the end.
#include "emulator/standalone/standalone.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "base/files.hpp"
#include "emulator/control.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/work_queue.hpp"

namespace emu {
namespace {

void print_finding(const Finding& finding) {
  std::fflush(stdout);
  std::fputs(describe(finding).c_str(), stderr);
  if (finding.endless) std::fputs("  If it does end, raise --max-steps.\n", stderr);
}

Report write_report(bool has_failed) {
  running = nullptr;
  end_of_program(has_failed);
  flush_device_output();
  std::fflush(nullptr);
  Report report = take_report(true);
  if (!report.unsupported.empty()) {
    std::fprintf(stderr, "error: the emulator does not support %s\n", report.unsupported.c_str());
  } else if (options().count && !report.has_error()) {
    std::fputs(describe_costs(report).c_str(), stderr);
    if (has_told_size && options().own_multiprocessors == 0 && !report.launches.empty()) {
      std::fputs(
          "note: the program was told of 2 multiprocessors. If it sizes its grids by them, "
          "add --device h100 for a fair estimate.\n",
          stderr);
    }
  }
  if (const char* file = std::getenv(report_variable)) sys::write_file(file, to_json_text(report));
  return report;
}

// A kernel that still polls is in a deadlock, which it has yet to report.
void finish_kernels() {
  const HostLock lock;
  while (work_queue().starts_with_kernel()) work_queue().advance();
}

// The findings so far often explain a crash, so they are worth the risk of not being signal-safe.
void report_and_crash(int signal) {
  alarm(10);
  if (write_report(true).has_error()) _exit(3);  // Thrust, for one, throws when its kernel fails
  std::raise(signal);
}

void take_size_of_card() {
  try {
    options().own_multiprocessors = static_cast<unsigned>(chosen_card().multiprocessors);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    _exit(2);
  }
}

// Before the program's own static objects, so that it reports after they are gone.
[[gnu::constructor(101)]] void start() {
  const auto setting = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  };
  const std::string_view order = setting(order_variable);
  if (order == "reverse") options().order = BlockOrder::reverse;
  if (order == "shuffled") options().order = BlockOrder::shuffled;
  options().fast = *setting(fast_variable) != 0;
  options().count = std::string_view(setting(counts_variable)) != "0";
  options().follows_garbage = true;
  if (std::getenv(card_variable) != nullptr) take_size_of_card();
  options().seed = std::strtoull(setting(seed_variable), nullptr, 10);
  if (const uint64_t steps = std::strtoull(setting(steps_variable), nullptr, 10)) {
    options().max_idle_steps = steps;
  }

  listener() = {.on_finding = print_finding, .on_fatal = [] { write_report(true); }};
  on_exit(
      [](int status, void*) {
        finish_kernels();
        if (write_report(status != 0).has_error()) _exit(3);
      },
      nullptr);
  struct sigaction crash = {};
  crash.sa_handler = report_and_crash;
  crash.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
    sigaction(signal, &crash, nullptr);
  }
}

}  // namespace
}  // namespace emu
