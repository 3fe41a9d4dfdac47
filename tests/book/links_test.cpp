#include "book/pages.hpp"

using namespace course;
using namespace course::test;

TEST_CASE("the reader finds links, anchors and code, and tells them apart") {
  const Markdown page(
      "# Step 1.2: `a_b`\n[one\nlink](x.md#y) `[no](link)` ![p](p.svg) [web](https://a.b)\n"
      "```cuda\n# no heading\n[=](int no_link) {}\n```\n## Step 1.2: a_b\n");
  REQUIRE(page.links.size() == 2);
  CHECK(page.links[0].path == "x.md");
  CHECK(page.links[0].anchor == "y");
  CHECK(page.links[1].is_image);
  CHECK(page.anchors == std::set<std::string>{"step-12-a_b", "step-12-a_b-1"});
  CHECK(page.blocks.at(0).code == "# no heading\n[=](int no_link) {}\n");
}

TEST_CASE("every link leads to a file, and to a heading of it") {
  for (const auto& [file, markdown] : all_pages()) {
    for (const Markdown::Link& link : markdown.links) {
      INFO(file.string(), " links to ", link.path, "#", link.anchor);
      const sys::Path target = root / (link.path.empty() ? file : file.parent_path() / link.path);
      CHECK(std::filesystem::exists(target));
      if (link.anchor.empty() || !std::filesystem::is_regular_file(target)) continue;
      CHECK(Markdown(sys::read_file(target)).anchors.contains(link.anchor));
    }
  }
}

TEST_CASE("every file that a page tells the learner to open is a step's") {
  std::set<std::string> files;
  for (const ChosenStep& each : context().catalog.choose("")) {
    files.insert("workspace/" + each.step->file);
  }
  for (const auto& [file, markdown] : all_pages()) {
    for (const std::string& code : markdown.inline_code) {
      const bool is_in_chapter = code.starts_with("workspace/0") || code.starts_with("workspace/1");
      if (!is_in_chapter || !code.ends_with(".cu")) continue;
      INFO(file.string(), " names ", code);
      CHECK(files.contains(code));
    }
  }
}

TEST_CASE("the summary lists every page") {
  std::set<sys::Path> listed = {"docs/SUMMARY.md"};
  for (const Markdown::Link& link : Markdown(sys::read_file(root / "docs/SUMMARY.md")).links) {
    listed.insert((sys::Path("docs") / link.path).lexically_normal());
  }
  for (const sys::Path& page : page_files()) CHECK_MESSAGE(listed.contains(page), page.string());
}
