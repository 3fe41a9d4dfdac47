#include "base/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

namespace sys {
namespace {

void require(bool succeeded, const char* what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

void close_if_open(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

void append_pointers(std::vector<char*>& pointers, const std::vector<std::string>& words) {
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
}

// Between fork and exec only system calls are safe, since the parent may have other threads.
[[noreturn]] void start_child(char** arguments, char** environment, int output, bool errors_too,
                              int channel, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(127);
  if (output >= 0) {
    dup2(output, STDOUT_FILENO);
    if (errors_too) dup2(output, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  }
  if (channel >= 0) {
    dup2(channel, channel_descriptor);
    fcntl(channel_descriptor, F_SETFD, 0);
  }
  execvpe(arguments[0], arguments, environment);
  dprintf(STDERR_FILENO, "cannot run %s: %m\n", arguments[0]);
  _exit(127);
}

}  // namespace

Command join(std::initializer_list<Command> parts) {
  Command command;
  for (const Command& part : parts) command.insert(command.end(), part.begin(), part.end());
  return command;
}

Deadline seconds_from_now(double seconds) {
  return std::chrono::steady_clock::now() +
         std::chrono::duration_cast<Deadline::duration>(std::chrono::duration<double>(seconds));
}

std::string Outcome::describe() const {
  if (timed_out) return "ran out of time";
  if (signal != 0) return std::string("was ended by a signal (") + strsignal(signal) + ')';
  return "exited with status " + std::to_string(exit_code);
}

Process::Process(const Command& command, const ProcessOptions& options)
    : output_limit_(options.output_limit), stop_(options.stop) {
  std::vector<char*> arguments;
  append_pointers(arguments, command);
  arguments.push_back(nullptr);
  std::vector<char*> environment;
  append_pointers(environment, options.environment);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const auto overrides = [&](const std::string& given) { return given.starts_with(name); };
    if (std::ranges::none_of(options.environment, overrides)) environment.push_back(*entry);
  }
  environment.push_back(nullptr);

  int output[2] = {-1, -1};
  int channel[2] = {-1, -1};
  require(!options.capture || pipe2(output, O_CLOEXEC) == 0, "pipe");
  require(!options.channel || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0,
          "socketpair");
  const pid_t parent = getpid();
  id_ = fork();
  require(id_ >= 0, "fork");
  if (id_ == 0)
    start_child(arguments.data(), environment.data(), output[1], options.capture_errors, channel[1],
                parent);

  close_if_open(output[1]);
  close_if_open(channel[1]);
  output_pipe_ = output[0];
  channel_ = channel[0];
  if (options.capture) fcntl(output_pipe_, F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  if (id_ > 0) {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close_if_open(output_pipe_);
  close_if_open(channel_);
}

void Process::read_output() {
  if (output_pipe_ < 0) return;
  char buffer[1 << 16];  // a whole pipe
  const ssize_t got = read(output_pipe_, buffer, sizeof buffer);
  if (got == 0) close_if_open(output_pipe_);
  if (got > 0) output_.append(buffer, std::min<size_t>(got, output_limit_ - output_.size()));
}

bool Process::is_late(Deadline deadline) {
  if (deadline == no_deadline) return false;
  if (std::exchange(deadline_, deadline) != deadline) waits_ = {};
  return std::chrono::steady_clock::now() - waits_.so_far(id_) >= deadline;
}

// Waits a moment for the channel, if there are `events` to wait for. The child's output is drained
// meanwhile, or it could block on a full pipe.
bool Process::poll_once(short events, int milliseconds) {
  pollfd watched[] = {{events != 0 ? channel_ : -1, events, 0}, {output_pipe_, POLLIN, 0}};
  poll(watched, 2, milliseconds);
  if (watched[1].revents != 0) read_output();
  return watched[0].revents != 0;
}

bool Process::wait_for_channel(short events, Deadline deadline) {
  while (!is_late(deadline)) {
    if (poll_once(events, 50)) return true;
  }
  return false;
}

bool Process::send(const void* bytes, size_t size, Deadline deadline) {
  for (const char* next = static_cast<const char*>(bytes); size > 0;) {
    if (!wait_for_channel(POLLOUT, deadline)) return false;
    const ssize_t sent = ::send(channel_, next, size, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent < 0 && errno != EAGAIN) return false;
    next += std::max<ssize_t>(sent, 0);
    size -= std::max<ssize_t>(sent, 0);
  }
  return true;
}

bool Process::receive(void* bytes, size_t size, Deadline deadline) {
  for (char* next = static_cast<char*>(bytes); size > 0;) {
    if (!wait_for_channel(POLLIN, deadline)) return false;
    const ssize_t got = read(channel_, next, size);
    if (got <= 0) return false;
    next += got;
    size -= got;
  }
  return true;
}

std::string Process::take_output() {
  read_output();
  return std::exchange(output_, {});
}

Outcome Process::finish(Deadline deadline) {
  close_if_open(channel_);
  Outcome outcome;
  int status = 0;
  // The output ends with the child, as a rule. Short waits cover a child that closes it early,
  // and a grandchild that keeps it open.
  while (waitpid(id_, &status, WNOHANG) == 0) {
    if (is_late(deadline) || stop_.stop_requested()) {
      outcome.timed_out = true;
      kill(id_, SIGKILL);
    }
    poll_once(0, output_pipe_ >= 0 ? 50 : 2);
  }
  id_ = -1;
  outcome.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  outcome.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  outcome.output = take_output();
  return outcome;
}

void become(const Command& command) {
  std::vector<char*> arguments;
  append_pointers(arguments, command);
  arguments.push_back(nullptr);
  execvp(arguments[0], arguments.data());
  throw std::system_error(errno, std::generic_category(), "cannot run " + command.front());
}

Outcome run(const Command& command, Deadline deadline, const ProcessOptions& options) {
  return Process(command, options).finish(deadline);
}

}  // namespace sys
