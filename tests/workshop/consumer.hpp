// A project that is not the course, put together from the code blocks of docs/at_work.md.
#pragma once

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "support/course.hpp"

namespace course::test {

class Consumer {
 public:
  Consumer() { std::filesystem::copy(root_ / "docs/at_work/main.cu", folder_.path()); }

  // The page's block that holds `words`.
  std::string block(const std::string& words) const {
    const Markdown page(sys::read_file(root_ / "docs/at_work.md"));
    const auto found = std::ranges::find_if(
        page.blocks, [&](const Markdown::CodeBlock& each) { return contains(each.code, words); });
    REQUIRE(found != page.blocks.end());
    return found->code;
  }

  // The page's project, which takes the course from this checkout, uncommitted changes included.
  std::string fetching_project() const {
    return replaced(block("find_package"), "find_package(WarpByWarp REQUIRED)",
                    replaced(block("FetchContent"), "GIT_REPOSITORY URL GIT_TAG main",
                             fmt::format("SOURCE_DIR \"{}\"", root_.string())));
  }

  sys::Outcome configure(const std::string& project, const sys::Command& flags = {}) const {
    sys::write_file(folder_ / "CMakeLists.txt", project);
    return sys::run(sys::join({{"cmake", "-G", "Ninja", "-S", folder(), "-B", folder_ / "build",
                                "-DCMAKE_CUDA_COMPILER=" + context().installation.nvcc.front()},
                               flags}));
  }

  sys::Outcome build() const { return sys::run({"cmake", "--build", folder_ / "build"}); }

  sys::Path folder() const { return folder_.path(); }

 private:
  sys::Path root_ = context().installation.root;
  sys::TemporaryFolder folder_;
};

}  // namespace course::test
