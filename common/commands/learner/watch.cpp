#include <poll.h>
#include <unistd.h>

#include <deque>
#include <iostream>

#include "base/terminal.hpp"
#include "commands/learner/file_watcher.hpp"
#include "commands/learner/learner.hpp"
#include "course/checker.hpp"

namespace course {
namespace {

const std::vector<sys::Option> options_for_check = {
    backend_option,    {"--seed", "N", "The same data for every check"},
    timeout_option,    no_nvcc_option,
    no_compare_option, extra_option};

class Watch {
 public:
  Watch(const Context& context, const sys::Options& given)
      : progress_(context.workspace()),
        watcher_(context.workspace()),
        steps_(context.catalog.choose("")),
        route_(given.has("--short") ? Route::short_path : Route::all_steps),
        check_(sys::join({{context.installation.programs / "course", "check"},
                          passed_on(options_for_check, given)})) {
    const std::vector<ChosenStep> named = context.catalog.choose(given.text("step"));
    const Step* first = progress_.current(named, route_).value_or(named.front()).step;
    at_ = std::ranges::find(steps_, first, &ChosenStep::step) - steps_.begin();
  }

  void run() {
    arrive();
    while (!is_over_) {
      if (due_.empty()) {
        obey(next_line());
      } else {
        at_ = due_.front();
        due_.pop_front();
        check();
      }
      for (const sys::Path& file : watcher_.take_settled()) schedule(step_for(file));
    }
  }

 private:
  // A header of the learner's own counts for the step that they are at.
  size_t step_for(const sys::Path& file) const {
    const auto found = std::ranges::find(
        steps_, file, [&](const ChosenStep& each) { return progress_.file(*each.step); });
    return found == steps_.end() ? at_ : found - steps_.begin();
  }

  void schedule(size_t index) {
    if (std::ranges::count(due_, index) == 0) due_.push_back(index);
  }

  void arrive() {
    std::cout << '\n' << directions(progress_, steps_[at_]);
    const ChosenStep& chosen = steps_[at_];
    if (progress_.status(chosen) != Status::not_started ||
        has_first_diagnosis(chosen, progress_.file(*chosen.step))) {
      schedule(at_);
    }
    prompt();
  }

  void prompt() const {
    if (!due_.empty()) return;
    std::cout << sys::painted(sys::Colour::dim,
                              "Waiting for a save. Or type h (hint), c (check), n (next step) or "
                              "q (quit), and Enter.")
              << '\n'
              << std::flush;
  }

  void move_on() {
    for (size_t ahead = 1; ahead <= steps_.size(); ++ahead) {
      const size_t index = (at_ + ahead) % steps_.size();
      if (!lies_on(route_, *steps_[index].step)) continue;
      if (progress_.status(steps_[index]) == Status::passed) continue;
      at_ = index;
      return arrive();
    }
    std::cout << (route_ == Route::short_path
                      ? "\nAll steps of the short path have passed.\n"
                      : fmt::format("\nAll {} steps have passed.\n", steps_.size()));
    is_over_ = true;
  }

  void check() {
    std::cout << '\n' << sys::painted(sys::Colour::dim, std::string(72, '-')) << '\n' << std::flush;
    const sys::Outcome outcome =
        sys::run(sys::join({check_, {steps_[at_].step->id}}), sys::no_deadline, {.capture = false});
    if (outcome.exit_code > 1) throw std::runtime_error("watch stops, since check could not run");
    // A file that was saved again during its check has not passed yet.
    if (progress_.status(steps_[at_]) == Status::passed) return move_on();
    prompt();
  }

  // Waits a moment for the learner to type a line.
  std::string next_line() {
    constexpr int milliseconds = 50;
    std::string line;
    if (poll(&keyboard_, 1, milliseconds) <= 0) return line;
    for (char letter = 0; letter != '\n'; line += letter) {
      if (read(keyboard_.fd, &letter, 1) == 1) continue;
      keyboard_.fd = -1;  // at the end of the input, only saves are left to wait for
      break;
    }
    return line;
  }

  void obey(const std::string& line) {
    if (line.empty()) return;
    switch (std::tolower(static_cast<unsigned char>(line.front()))) {
      case 'h': return reveal_hint(progress_, steps_[at_]);
      case 'c': return schedule(at_);
      case 'n': return move_on();
      case 'q': is_over_ = true; return;
      default: return prompt();
    }
  }

  Progress progress_;
  FileWatcher watcher_;
  std::vector<ChosenStep> steps_;
  Route route_;
  sys::Command check_;
  size_t at_ = 0;
  std::deque<size_t> due_;  // steps that wait for their check
  pollfd keyboard_ = {STDIN_FILENO, POLLIN, 0};
  bool is_over_ = false;
};

}  // namespace

int watch_command(const Arguments& arguments) {
  sys::Usage usage = {"course watch",
                      "Checks a step whenever you save it, and moves on when it passes.",
                      options_for_check};
  usage.options.push_back({"step", "CH[.STEP]", "Where to begin; the default is where you are"});
  usage.options.push_back({"--short", "", "Move on only to the numbered steps, from chapter 1 on"});
  const sys::Options given = sys::parse_options(usage, arguments);
  const Context context(given.all("--extra"));
  Watch(context, given).run();
  return 0;
}

}  // namespace course
