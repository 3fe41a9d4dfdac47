#include "support/course.hpp"

#include <iostream>

#include "base/text.hpp"
#include "harness/random.hpp"

namespace course::test {

const Context& context() {
  static const Context only;
  return only;
}

uint64_t seed() {
  static const uint64_t chosen = [] {
    const char* fixed = std::getenv("COURSE_SEED");
    const uint64_t value = fixed != nullptr ? std::stoull(fixed) : fresh_seed();
    std::cout << "replay with COURSE_SEED=" << value << '\n';
    return value;
  }();
  return chosen;
}

void skip_test(const std::string& why) {
  constexpr int skipped = 77;  // as tests/CMakeLists.txt tells CTest
  std::cout << "skipped: " << why << '\n';
  std::exit(skipped);
}

void require_gpu() {
  if (context().backend({}) != Backend::gpu) skip_test("no GPU is usable");
}

nlohmann::json Ran::result() const {
  REQUIRE_MESSAGE(status == 0, err);
  return json().at("result");
}

Ran Shell::course(const sys::Command& arguments, const std::string& input) const {
  write(".input", input);
  const sys::Command redirect = {"sh", "-c", R"(cd "$0" && exec "$@" <.input 2>.errors)", folder()};
  const sys::Outcome outcome = sys::run(
      sys::join({redirect, {context().installation.programs / "course"}, arguments}),
      sys::seconds_from_now(900), {.environment = {"COURSE_WORKSPACE=" + workspace().string()}});
  REQUIRE_MESSAGE(outcome.signal == 0, outcome.describe());
  return {outcome.exit_code, outcome.output, sys::read_file(folder_ / ".errors")};
}

std::string Shell::write(const std::string& name, const std::string& contents) const {
  sys::write_file(folder_ / name, contents);
  return folder_ / name;
}

void expect_refusal(const Ran& ran, const std::string& cause) {
  INFO("looking for \"", cause, "\" in: ", ran.err);
  CHECK(ran.status == 2);
  CHECK(contains(ran.err, cause));
}

std::string complaint_of(const std::function<void()>& action) {
  try {
    action();
    return "";
  } catch (const std::exception& error) {
    return error.what();
  }
}

std::string replaced(std::string source, const std::string& old_text, const std::string& new_text) {
  const size_t at = source.find(old_text);
  REQUIRE_MESSAGE(at != std::string::npos,
                  fmt::format("the source does not contain: {}", old_text));
  REQUIRE_MESSAGE(at == source.rfind(old_text), fmt::format("the source repeats: {}", old_text));
  return source.replace(at, old_text.size(), new_text);
}

}  // namespace course::test
