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
  json.at("has_gpu_code").get_to(installation.has_gpu_code);
  json.at("standalone_libraries").get_to(installation.standalone_libraries);
  json.at("emulator_runner_libraries").get_to(installation.emulator_runner_libraries);
  json.at("gpu_runner_libraries").get_to(installation.gpu_runner_libraries);
  return installation;
}

}  // namespace course
