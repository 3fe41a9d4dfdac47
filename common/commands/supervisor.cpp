#include "commands/supervisor.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "base/files.hpp"

namespace course {
namespace {

sigset_t signals_of_interest() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCHLD}) sigaddset(&signals, number);
  return signals;
}

int wait_and_pass_on(pid_t child, const sigset_t& signals) {
  for (;;) {
    if (const int number = sigwaitinfo(&signals, nullptr); number > 0 && number != SIGCHLD) {
      kill(child, number);
    }
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == child) return status;
    }
  }
}

// A subreaper inherits its descendants as their parents end, such as the cc1plus of a g++.
void stop_descendants() {
  const std::string list = "/proc/self/task/" + std::to_string(getpid()) + "/children";
  for (pid_t orphan = 0; std::ifstream(list) >> orphan;) {
    kill(orphan, SIGKILL);
    waitpid(orphan, nullptr, 0);
  }
}

int run_child(const std::function<int()>& command, const sigset_t& signals) {
  const sys::TemporaryFolder folder;
  // The grader may run a step as another user, who must get through to the step's own folder.
  using enum std::filesystem::perms;
  std::filesystem::permissions(folder.path(), owner_all | group_exec | others_exec);

  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_UNBLOCK, &signals, nullptr);
    setenv("TMPDIR", std::filesystem::absolute(folder.path()).c_str(), 1);
    std::exit(command());
  }
  const int status = wait_and_pass_on(child, signals);
  stop_descendants();
  return status;
}

}  // namespace

int supervise(const std::function<int()>& command) {
  const sigset_t signals = signals_of_interest();
  std::signal(SIGCHLD, SIG_DFL);  // a caller that ignores it would have us wait for ever
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  const int status = run_child(command, signals);
  if (WIFEXITED(status)) return WEXITSTATUS(status);

  // Only a death by the signal itself tells a shell to stop its loop or script too.
  sigprocmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(WTERMSIG(status));
  return 128 + WTERMSIG(status);
}

}  // namespace course
