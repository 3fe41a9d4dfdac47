#include <fcntl.h>
#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "learner.hpp"

namespace course::test {
namespace {

bool eventually(const std::function<bool()>& holds) {
  const sys::Deadline deadline = sys::seconds_from_now(600);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

// A `course` that goes on running, with a keyboard and a folder for temporary files of its own.
class Running {
 public:
  Running(const Shell& shell, const sys::Command& arguments)
      : process_(sys::join({{"sh", "-c", R"(echo $$; exec env --default-signal "$@" <&3)", "sh",
                             context().installation.programs / "course"},
                            arguments}),
                 {.channel = true,
                  .environment = {"COURSE_WORKSPACE=" + shell.workspace().string(),
                                  "TMPDIR=" + temporary.path().string()}}) {
    REQUIRE(prints("\n"));
  }

  // Waits for `words`, and forgets all that came before them.
  bool prints(const std::string& words) {
    const bool found =
        eventually([&] { return contains(unread_ += process_.take_output(), words); });
    if (id_ == 0) id_ = std::stoi(unread_);
    if (found) unread_.erase(0, unread_.find(words) + words.size());
    return found;
  }

  void type(const std::string& line) { process_.send(line.data(), line.size(), sys::no_deadline); }
  void send_signal(int number) const { kill(id_, number); }
  sys::Outcome finish() { return process_.finish(sys::seconds_from_now(600)); }

  const sys::TemporaryFolder temporary;

 private:
  sys::Process process_;
  std::string unread_;
  pid_t id_ = 0;
};

}  // namespace

TEST_CASE("watch checks each save, however it is made, and moves on after a pass") {
  const Shell shell;
  Running watch(shell, {"watch", "--short", "--no-nvcc", "--backend", "emulator"});
  REQUIRE(watch.prints("Next: 1.1"));
  const sys::Path file = shell.workspace() / first_file;

  std::ofstream(file, std::ios::app) << "oops";
  REQUIRE(watch.prints("loop: compile-error"));
  watch.type("h\n");
  REQUIRE(watch.prints("Hint 1 of 3"));

  std::filesystem::rename(file, file.string() + '~');
  sys::write_file(file, first_solution());  // which renames a new file into place
  REQUIRE(watch.prints("loop: passed"));
  REQUIRE(watch.prints("solution"));
  REQUIRE(watch.prints("Next: 1.2"));

  watch.type("n\n");
  REQUIRE(watch.prints("Next: 1.3"));
  watch.type("n\n");
  REQUIRE(watch.prints("Next: 1.4 "));  // and not its part, 1.4a
  shell.write("workspace/" + first_file, "a step that is not the current one");
  REQUIRE(watch.prints("loop: compile-error"));
  watch.type("q\n");
  CHECK(watch.finish().succeeded());
}

TEST_CASE("an interrupted check leaves no process and no temporary file") {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // The compiler's own child blocks on this header, and keeps it open for as long as it lives.
    const Shell shell;
    shell.write("workspace/" + first_file, "#include \"endless.h\"\n");
    const sys::Path header = shell.workspace() / "01_block_max/endless.h";
    REQUIRE(mkfifo(header.c_str(), 0600) == 0);
    const auto open_for_reader = [&] { return open(header.c_str(), O_WRONLY | O_NONBLOCK); };

    Running watch(shell, {"watch", "1.1"});
    int writer = -1;
    REQUIRE(eventually([&] { return (writer = open_for_reader()) >= 0; }));
    CHECK_FALSE(std::filesystem::is_empty(watch.temporary.path()));
    watch.send_signal(number);
    CHECK(watch.finish().signal == number);
    CHECK(open_for_reader() == -1);
    CHECK(std::filesystem::is_empty(watch.temporary.path()));
    close(writer);
  }
}

}  // namespace course::test
