#include "commands/book/site.hpp"

#include <map>
#include <sstream>
#include <stdexcept>

#include "base/markdown.hpp"
#include "base/text.hpp"

namespace course {
namespace {

namespace fs = std::filesystem;

std::string language_of(const sys::Path& file) {
  const std::string extension = file.extension();
  if (extension == ".json") return "json";
  const std::set<std::string> cpp = {".cu", ".cuh", ".cpp", ".hpp", ".h"};
  return cpp.contains(extension) ? "cpp" : "text";
}

// `course init` turns the entry of a page that it leaves out into plain text, which mdBook refuses.
std::string without_unlinked_entries(const std::string& summary) {
  std::string kept;
  std::istringstream lines(summary);
  for (std::string line; std::getline(lines, line);) {
    const bool is_entry = line.find("- ") == line.find_first_not_of(' ') && !line.empty();
    if (!is_entry || line.find("](") != std::string::npos) kept += line + '\n';
  }
  return kept;
}

class Site {
 public:
  Site(sys::Path root, sys::Path source) : root_(std::move(root)), source_(std::move(source)) {}

  void stage() {
    const sys::Path summary_file = "docs/SUMMARY.md";
    const std::string listed = sys::read_file(root_ / summary_file);
    std::set<sys::Path> in_summary;
    for (const Markdown::Link& link : Markdown(listed).links) {
      in_summary.insert(resolve(summary_file, link.path));
    }
    std::string summary = without_unlinked_entries(converted(listed, summary_file, ""));

    summary += "\n# Appendix\n\n- [Source files]()\n";
    for (const auto& [file, page] : pages_) {
      if (!in_summary.contains(file)) {
        summary += fmt::format("  - [`{}`]({})\n", file.string(), page.string());
      }
    }
    sys::write_file(source_ / "SUMMARY.md", summary);
  }

 private:
  sys::Path resolve(const sys::Path& from, const std::string& link) const {
    sys::Path file = (from.parent_path() / link).lexically_normal();
    if (!file.has_filename()) file = file.parent_path();
    // Only the repository has every file. A package or a learner's folder leaves some out.
    const bool is_repository = fs::exists(root_ / "tests/CMakeLists.txt");
    if ((is_repository && !fs::exists(root_ / file)) || *file.begin() == "..") {
      throw std::runtime_error(
          fmt::format("{} links to {}, which does not exist", from.string(), link));
    }
    return file;
  }

  // `folder` is where the converted text will lie.
  std::string converted(std::string page, const sys::Path& file, const sys::Path& folder) {
    const Markdown parsed(page);
    std::map<size_t, std::pair<size_t, std::string>, std::greater<>> edits;
    for (const Markdown::Link& link : parsed.links) {
      if (link.path.empty()) continue;
      const sys::Path target = resolve(file, link.path);
      if (!fs::exists(root_ / target)) {
        const size_t label_end = link.offset - 2;
        edits[link.label - link.is_image] = {1 + link.is_image, ""};
        edits[label_end] = {page.find(')', label_end) + 1 - label_end, " (not in this copy)"};
        continue;
      }
      const sys::Path staged = "/" / (link.is_image ? add_image(target) : add_page(target));
      edits[link.offset] = {link.path.size(), staged.lexically_relative("/" / folder)};
    }
    // mdBook's highlighter does not know CUDA by name.
    for (const Markdown::CodeBlock& block : parsed.blocks) {
      if (block.language == "cuda") edits[block.offset] = {block.language.size(), "cpp"};
    }
    for (const auto& [offset, edit] : edits) page.replace(offset, edit.first, edit.second);
    return page;
  }

  sys::Path add_image(const sys::Path& file) const {
    sys::write_file(source_ / file, sys::read_file(root_ / file));
    return file;
  }

  sys::Path add_page(const sys::Path& file) {
    const bool is_folder = fs::is_directory(root_ / file);
    if (is_folder && fs::exists(root_ / file / "README.md")) return add_page(file / "README.md");
    sys::Path page = is_folder                   ? file / "files.md"
                     : file.extension() == ".md" ? file
                                                 : sys::Path(file.string() + ".md");
    if (!pages_.emplace(file, page).second) return page;
    const std::string contents =
        is_folder      ? listing(file)
        : page == file ? sys::read_file(root_ / file)
                       : fmt::format("# `{}`\n\n~~~~~~{}\n{}\n~~~~~~\n", file.string(),
                                     language_of(file), sys::read_file(root_ / file));
    sys::write_file(source_ / page, is_folder || page == file
                                        ? converted(contents, page, page.parent_path())
                                        : contents);
    return page;
  }

  std::string listing(const sys::Path& folder) const {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(root_ / folder)) {
      names.insert(entry.path().filename());
    }
    std::string page = fmt::format("# `{}/`\n\n", folder.string());
    for (const std::string& name : names) page += fmt::format("- [`{}`]({})\n", name, name);
    return page;
  }

  const sys::Path root_;
  const sys::Path source_;
  std::map<sys::Path, sys::Path> pages_;  // for each file or folder
};

}  // namespace

void stage_site(const sys::Path& root, const sys::Path& folder) {
  Site(root, folder / "src").stage();
  std::string settings = sys::read_file(root / "docs/book.toml");
  // A search shows pieces of what it finds. mdBook refuses the name of a folder that has no pages.
  if (fs::exists(folder / "src/solutions")) {
    settings += "\n[output.html.search.chapter]\nsolutions = { enable = false }\n";
  }
  sys::write_file(folder / "book.toml", settings);
  sys::write_file(folder / "book.css", sys::read_file(root / "docs/book.css"));
}

}  // namespace course
