#include "commands/book/site.hpp"
#include "book/pages.hpp"

using namespace course::test;

static void check_references(const sys::Path& page, const std::string& attribute) {
  const std::string whole = sys::read_file(page);
  const size_t main = whole.find("<main>");
  if (main == std::string::npos) return;
  const std::string html = whole.substr(main, whole.find("</main>") - main);
  for (size_t at = 0; (at = html.find(attribute, at)) != std::string::npos;) {
    at += attribute.size();
    const std::string link = html.substr(at, html.find('"', at) - at);
    if (contains(link, ":")) continue;
    INFO(page.string(), " links to ", link);
    const size_t hash = link.find('#');
    const sys::Path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
    CHECK(std::filesystem::is_regular_file(target));
    if (hash == std::string::npos || !std::filesystem::is_regular_file(target)) continue;
    CHECK(contains(sys::read_file(target), "id=\"" + link.substr(hash + 1) + '"'));
  }
}

TEST_CASE("the site builds, can be searched, and has no dead link") {
  if (!sys::run({"mdbook", "--version"}).succeeded()) std::exit(77);
  const Shell shell;
  const std::string mine = shell.write("site/mine.txt", "kept");
  const Ran ran = shell.course({"book", "--output", shell.folder() / "site"});
  REQUIRE_MESSAGE(ran.status == 0, ran.err);
  CHECK_MESSAGE(!contains(ran.err, "WARN"), ran.err);
  CHECK(sys::read_file(mine) == "kept");
  CHECK(std::filesystem::exists(shell.folder() / "site/solutions/01_block_max/step2_tree.cu.html"));

  bool searchable = false;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(shell.folder() / "site")) {
    if (entry.path().filename().string().starts_with("searchindex")) {
      searchable = contains(sys::read_file(entry), "chapters/01_block_max/README.html#traps");
      CHECK_MESSAGE(!contains(sys::read_file(entry), "step2_tree.cu.html"), "a solution is found");
    }
    if (entry.path().extension() != ".html") continue;
    check_references(entry, "<a href=\"");
    check_references(entry, "<img src=\"");
  }
  CHECK(searchable);
}

TEST_CASE("a copy that leaves out chapters and pages still makes a site") {
  if (!sys::run({"mdbook", "--version"}).succeeded()) std::exit(77);
  const Shell shell;
  REQUIRE(shell.course({"init", "copy", "--chapters", "2", "--no-solutions"}).status == 0);
  shell.write("copy/docs/glossary.md", "# Glossary\n\nSee [a test](../tests/gone.cpp).\n");
  course::stage_site(shell.folder() / "copy", shell.folder() / "site");
  const sys::Outcome built = sys::run({"mdbook", "build", shell.folder() / "site"});
  REQUIRE_MESSAGE(built.succeeded(), built.output);
  CHECK(contains(sys::read_file(shell.folder() / "site/book/docs/glossary.html"),
                 "See a test (not in this copy)."));

  // In the repository, which has its tests, a dead link is a mistake.
  shell.write("copy/tests/CMakeLists.txt", "");
  CHECK_THROWS(course::stage_site(shell.folder() / "copy", shell.folder() / "again"));
}
