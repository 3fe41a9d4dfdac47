#include "release/released.hpp"

#include <set>

#include "base/text.hpp"

namespace course::test {
namespace {

// Such as ".steps[].id: string". A null says nothing of the type.
void gather_keys(const nlohmann::json& json, const std::string& path, std::set<std::string>& keys) {
  keys.insert(path);
  if (!json.is_null()) keys.insert(fmt::format("{}: {}", path, json.type_name()));
  if (!json.is_structured()) return;
  for (const auto& item : json.items()) {
    gather_keys(item.value(), path + (json.is_array() ? "[]" : '.' + item.key()), keys);
  }
}

std::string scores_in(const nlohmann::json& grades) {
  std::string lines;
  for (const nlohmann::json& student : grades.at("students")) {
    lines += fmt::format("{} has {}:", student.at("student").dump(), student.at("score").dump());
    for (const nlohmann::json& step : student.at("steps")) {
      for (const char* key : {"id", "status", "score", "max_score"})
        lines += ' ' + step.at(key).dump();
    }
    lines += '\n';
  }
  return lines;
}

}  // namespace

Released::Released() {
  const sys::Path archive = COURSE_SOURCE_DIR "/tests/release/v0.1.0.tar.gz";
  const sys::Outcome unpacked = sys::run({"tar", "-xzf", archive, "-C", folder()});
  REQUIRE_MESSAGE(unpacked.succeeded(), unpacked.output);
}

std::map<std::string, std::string> Released::files(const sys::Path& name) const {
  std::map<std::string, std::string> found;
  for (const sys::Path& file : std::filesystem::recursive_directory_iterator(folder() / name)) {
    if (is_regular_file(file))
      found[file.lexically_relative(folder() / name)] = sys::read_file(file);
  }
  return found;
}

std::string Released::output(const sys::Command& arguments, int status) const {
  const Ran ran = course(arguments);
  REQUIRE_MESSAGE(ran.status == status, arguments.front(), ": ", ran.out, ran.err);
  return ran.out;
}

std::map<std::string, nlohmann::json> Released::check(const sys::Command& arguments) const {
  const Ran ran = course(sys::join({{"check"},
                                    arguments,
                                    {"--json", "--no-nvcc", "--timeout", "300", "--backend",
                                     "emulator", "--seed", std::to_string(seed())}}));
  REQUIRE_MESSAGE(ran.status < 2, ran.err);
  const nlohmann::json result = ran.json();
  std::map<std::string, nlohmann::json> steps;
  for (const nlohmann::json& step : result.at("steps")) steps[step.at("id")] = step;
  return steps;
}

void expect_keys_of(const nlohmann::json& released, const nlohmann::json& current) {
  std::set<std::string> wanted;
  std::set<std::string> present;
  gather_keys(released, "", wanted);
  gather_keys(current, "", present);
  for (const std::string& key : wanted) CHECK_MESSAGE(present.contains(key), "lost: ", key);
}

void expect_scores_of(const nlohmann::json& released, const nlohmann::json& current) {
  CHECK(scores_in(current) == scores_in(released));
}

}  // namespace course::test
