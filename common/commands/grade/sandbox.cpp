#include "commands/grade/sandbox.hpp"

#include <unistd.h>

#include "base/options.hpp"
#include "base/text.hpp"

namespace course::grading {
namespace {

void show(sys::Command& command, const sys::Path& path, const char* how = "--ro-bind-try") {
  // Left to itself, bubblewrap makes the folders on the way for root alone.
  command.insert(command.end(), {"--dir", path.parent_path(), how, path, path});
}

// The system's programs and libraries, and the compilers', which conda keeps elsewhere.
std::vector<sys::Path> system_folders(const Installation& installation) {
  std::vector<sys::Path> folders = {
      "/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};
  sys::Command compilers = {installation.toolchain.compiler};
  if (!installation.nvcc.empty()) compilers.push_back(installation.nvcc.front());
  for (const sys::Path compiler : compilers) {
    const sys::Path prefix =
        std::filesystem::weakly_canonical(compiler).parent_path().parent_path();
    if (prefix.has_relative_path() && !prefix.string().starts_with("/usr")) {
      folders.push_back(prefix);
    }
  }
  return folders;
}

// Root is exempt from the limit on processes, so it takes a user id that only this job has.
bool changes_user(const Sandbox& sandbox) {
  return geteuid() == 0 && sandbox.isolation != Isolation::none;
}

sys::Command bubblewrap(const Sandbox& sandbox, const Installation& installation,
                        const sys::Command& mounts) {
  if (sandbox.isolation != Isolation::bubblewrap) return {};
  sys::Command command = {"bwrap",         "--unshare-pid",     "--unshare-net", "--unshare-ipc",
                          "--unshare-uts", "--die-with-parent", "--new-session"};
  if (changes_user(sandbox)) {
    command.insert(command.end(),
                   {"--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"});
  }
  sys::Command read_only = {"--remount-ro", "/dev", "--remount-ro", "/"};
  const std::vector<sys::Path> folders = system_folders(installation);
  for (const sys::Path& folder : folders) show(command, folder);
  for (const std::string& secret : sandbox.hidden) {
    const std::string path = std::filesystem::weakly_canonical(secret);
    if (!std::filesystem::exists(path) || std::ranges::none_of(folders, [&](auto& folder) {
          return path.starts_with((folder / "").string());
        })) {
      continue;
    }
    if (std::filesystem::is_directory(path)) {
      command.insert(command.end(), {"--tmpfs", path});
      read_only.insert(read_only.end(), {"--remount-ro", path});
    } else {
      command.insert(command.end(), {"--ro-bind", "/dev/null", path});
    }
  }
  return sys::join(
      {command, {"--proc", "/proc", "--dev", "/dev"}, mounts, read_only, {"--chdir", "/"}});
}

sys::Command limits(const Sandbox& sandbox, const sys::Path& work, unsigned processes) {
  sys::Command command;
  if (changes_user(sandbox)) {
    const std::string user = fmt::to_string(50'000 + getpid() % 10'000);
    command = {"setpriv", "--reuid", user, "--regid", user, "--clear-groups", "--no-new-privs"};
  }
  // CUDA reserves terabytes of addresses that it never fills.
  command.insert(
      command.end(),
      {"prlimit", "--core=0", fmt::format("--nofile={}", Sandbox::most_open_files),
       fmt::format("--fsize={}", Sandbox::largest_file_mib << 20),
       fmt::format("{}{}", sandbox.with_gpu ? "--data=" : "--as=", sandbox.memory_mib << 20)});
  // With neither a user nor a namespace of its own, this would count the instructor's processes.
  if (sandbox.isolation == Isolation::bubblewrap || changes_user(sandbox)) {
    command.push_back(fmt::format("--nproc={}", processes));
  }
  // Compilers and large cases have far fewer page faults if malloc asks for huge pages.
  command.insert(command.end(), {"env", "-i", "LC_ALL=C", "GLIBC_TUNABLES=glibc.malloc.hugetlb=1",
                                 "TMPDIR=" + work.string()});
  for (const char* name : {"PATH", "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES"}) {
    if (const char* value = std::getenv(name)) command.push_back(fmt::format("{}={}", name, value));
  }
  return command;
}

}  // namespace

sys::Command Sandbox::for_tools(const Installation& installation, const sys::Path& work) const {
  sys::Command mounts;
  show(mounts, installation.root / "common");
  for (const std::string& word :
       sys::join({installation.toolchain.thrust_folders,
                  installation.runner_link_line(Backend::emulator), installation.nvcc,
                  with_gpu ? installation.runner_link_line(Backend::gpu) : sys::Command{}})) {
    // What lies in the system's folders is in view already, and may be a link.
    const bool is_shown = std::ranges::any_of(system_folders(installation), [&](auto& folder) {
      return word.starts_with((folder / "").string());
    });
    const bool is_ours = word.starts_with(installation.helpers.string());
    if (word.starts_with('/') && (is_ours || !is_shown)) show(mounts, word);
  }
  show(mounts, work, "--bind");
  return sys::join({bubblewrap(*this, installation, mounts), limits(*this, work, 16)});
}

sys::Command Sandbox::for_runner(const Installation& installation, const sys::Path& work) const {
  sys::Command mounts;
  show(mounts, work);
  if (with_gpu) {
    show(mounts, "/sys");
    for (const sys::Path& device : std::filesystem::directory_iterator("/dev")) {
      const std::string name = device.filename();
      if (name.starts_with("nvidia") || name == "dxg") show(mounts, device, "--dev-bind");
    }
  }
  return sys::join(
      {bubblewrap(*this, installation, mounts), limits(*this, work, most_processes())});
}

void Sandbox::require_working(const Installation& installation) const {
  const sys::TemporaryFolder work;
  const sys::Outcome trial =
      sys::run(sys::join({for_tools(installation, work.path()), {"env", "true"}}),
               sys::seconds_from_now(30));
  if (trial.succeeded()) return;
  throw sys::UsageError(
      fmt::format("submissions are not run without a working sandbox, and it failed:\n"
                  "  {}If a program is missing: sudo apt install bubblewrap util-linux\n"
                  "On Ubuntu 24.04: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\n"
                  "In Docker: start the container with --privileged\n"
                  "To run the students' code with all of your own rights instead: --no-sandbox",
                  trial.output));
}

}  // namespace course::grading
