// `course figures` and `course book`
#include <iostream>

#include "base/text.hpp"
#include "commands/book/algorithm_figures.hpp"
#include "commands/book/benchmarks.hpp"
#include "commands/book/estimate_errors.hpp"
#include "commands/book/site.hpp"
#include "commands/commands.hpp"
#include "course/estimates.hpp"

namespace course {
namespace {

namespace fs = std::filesystem;

void save(const sys::Path& file, const std::string& contents) {
  sys::write_file(file, contents);
  std::cout << file.lexically_proximate(fs::current_path()).string() << '\n' << std::flush;
}

// An installed package may be read-only, so its book goes beside the user's workspace.
sys::Path default_book_folder(const Installation& installation) {
  if (!installation.build_tree.empty()) return installation.root / "build/book";
  const char* home = std::getenv("HOME");
  if (home == nullptr) throw sys::UsageError("HOME is not set. Name a folder with --output.");
  return sys::Path(home) / "warp-by-warp/book";
}

}  // namespace

int figures_command(const Arguments& arguments) {
  const Context context;
  const sys::Options given = sys::parse_options(
      {"course figures",
       "Draws the lessons' figures from the solutions' traces. From docs/benchmarks.json it makes\n"
       "the speed charts and the tables, in docs/performance.md, docs/measurements/ and\n"
       "README.md.",
       {{"chapter", "CH", "Only this chapter's traces"},
        {"--speed", "", "Only the speed charts and the tables"},
        {"--estimates", "",
         "Only count the solutions and the peers again, for the chapters' harness/estimates.json"},
        {"--output", "DIR", "Write there, in place of docs/, and leave README.md alone"}}},
      arguments);
  given.allow_one_of({"chapter", "--speed"});
  given.allow_one_of({"--estimates", "--speed"});
  given.allow_one_of({"--estimates", "--output"});
  const sys::Path docs = context.installation.root / "docs";
  const sys::Path output = fs::absolute(given.find("--output").value_or(docs));
  const ChapterInfo* only =
      given.has("chapter") ? &context.catalog.chapter(given.text("chapter")) : nullptr;

  for (const ChapterInfo& chapter : context.catalog.chapters()) {
    if (given.has("--speed") || (only != nullptr && only != &chapter)) continue;
    if (given.has("--estimates")) {
      save(chapter.harness_file("estimates.json"),
           to_json_text(project_chapter(context.installation, chapter)));
      continue;
    }
    for (const auto& [name, svg] : algorithm_figures(context, chapter)) {
      save(output / "figures" / name, svg);
    }
  }
  if (only != nullptr || given.has("--estimates")) return 0;
  const std::string benchmarks = recorded_benchmarks(docs);
  for (const auto& [name, svg] : speed_charts(benchmarks)) save(output / "figures" / name, svg);
  for (const auto& [name, page] : measurement_pages(benchmarks)) save(output / name, page);
  save(output / "performance.md",
       with_benchmark_tables(sys::read_file(docs / "performance.md"), benchmarks));
  if (!given.has("--output")) {
    const sys::Path readme = context.installation.root / "README.md";
    save(readme, with_headlines(sys::read_file(readme), benchmarks));
  }
  const std::string errors = sys::read_file(docs / "estimate_errors.json");
  save(output / "figures/estimate_errors.svg", estimate_error_chart(errors));
  save(output / "estimates.md", with_error_table(sys::read_file(docs / "estimates.md"), errors));
  return 0;
}

int book_command(const Arguments& arguments) {
  const Context context;
  const sys::Options given =
      sys::parse_options({"course book",
                          "Builds the lessons and the docs into a searchable site. Needs mdBook.",
                          {{"--output", "DIR",
                            "The default is build/book, or ~/warp-by-warp/book from an installed "
                            "package. Files that are not the site's are kept"}}},
                         arguments);
  const auto chosen = given.find("--output");
  const sys::Path output = chosen ? sys::Path(*chosen) : default_book_folder(context.installation);
  const sys::TemporaryFolder folder;
  stage_site(context.installation.root, folder.path());

  // mdBook empties the folder that it builds in, so that is never the user's.
  const sys::Outcome outcome = sys::run({"mdbook", "build", folder.path()});
  if (outcome.exit_code == 127) {
    throw sys::UsageError(
        "mdbook is not on the PATH. conda-forge and Cargo both have it, as mdbook.");
  }
  if (!outcome.succeeded()) throw std::runtime_error("mdbook failed:\n" + outcome.output);
  std::cerr << outcome.output;
  fs::create_directories(output);
  fs::copy(folder / "book", output,
           fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  std::cout << "Open " << (output / "index.html").string() << " in a browser.\n";
  return 0;
}

}  // namespace course
