#include "builder/installation.hpp"

#include <nlohmann/json.hpp>

namespace course {

void Installation::build(const std::vector<std::string>& targets) const {
  if (build_tree.empty()) return;
  if (!sys::run(sys::join({build_command, targets}), sys::no_deadline, {.capture = false})
           .succeeded()) {
    throw std::runtime_error("the course itself did not build; the messages above say why");
  }
}

Installation read_installation(const sys::Path& json_file) {
  const nlohmann::json json = nlohmann::json::parse(sys::read_file(json_file));
  const auto path = [&](const char* key) {
    return (json_file.parent_path() / json.at(key).get<std::string>()).lexically_normal();
  };
  const auto libraries = [&](const char* key) {
    sys::Command words = json.at(key);
    for (std::string& word : words) {
      if (word.starts_with("./")) word = (json_file.parent_path() / word).lexically_normal();
    }
    return words;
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
  installation.standalone_libraries = libraries("standalone_libraries");
  installation.emulator_runner_libraries = libraries("emulator_runner_libraries");
  installation.gpu_runner_libraries = libraries("gpu_runner_libraries");
  return installation;
}

}  // namespace course
