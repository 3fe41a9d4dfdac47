#include "course/installation.hpp"

#include <nlohmann/json.hpp>

namespace course {

void Installation::build(const std::vector<std::string>& targets) const {
  if (build_tree.empty()) return;
  if (!sys::run(sys::join({build_command, targets}), sys::no_deadline, {.capture = false})
           .succeeded()) {
    throw std::runtime_error("the course itself did not build; the messages above say why");
  }
}

static sys::Path installation_file() {
  const sys::Path self = std::filesystem::read_symlink("/proc/self/exe");
  for (sys::Path folder = self.parent_path(); folder != folder.root_path();
       folder = folder.parent_path()) {
    const sys::Path file = folder / "libexec/warp-by-warp/installation.json";
    if (std::filesystem::exists(file)) return file;
  }
  throw std::runtime_error(self.string() + " has been moved away from the rest of the course");
}

Installation find_installation() {
  const sys::Path json_file = installation_file();
  const nlohmann::json json = nlohmann::json::parse(sys::read_file(json_file));
  const auto path = [&](const char* key) {
    return (json_file.parent_path() / json.at(key).get<std::string>()).lexically_normal();
  };
  Installation installation;
  installation.root = path("root");
  installation.programs = path("programs");
  installation.helpers = path("helpers");
  installation.build_tree = json.at("build_tree").get<std::string>();
  json.at("build_command").get_to(installation.build_command);
  json.at("compiler").get_to(installation.toolchain.compiler);
  json.at("compiler_is_clang").get_to(installation.toolchain.is_clang);
  json.at("thrust_folders").get_to(installation.toolchain.thrust_folders);
  installation.toolchain.emulator_folder = installation.root / "common/emulator";
  json.at("nvcc").get_to(installation.nvcc);
  // A package may be used on a machine without the Toolkit that it was built with.
  if (!installation.nvcc.empty() && !std::filesystem::exists(installation.nvcc.front())) {
    installation.nvcc.clear();
  }
  json.at("has_gpu_code").get_to(installation.has_gpu_code);
  json.at("case_header_folders").get_to(installation.case_header_folders);
  json.at("link_lines").get_to(installation.link_lines);
  json.at("runs_cub").get_to(installation.toolchain.runs_cub);
  const auto place_in_package = [&](std::vector<std::string>& words) {
    for (std::string& word : words) {
      if (word.starts_with("./")) word = (json_file.parent_path() / word).lexically_normal();
    }
  };
  place_in_package(installation.toolchain.thrust_folders);
  for (auto& [library, words] : installation.link_lines) place_in_package(words);
  return installation;
}

}  // namespace course
