// Every block of CUDA on a page quotes a source file, or compiles as it stands.
#include <sstream>

#include "book/pages.hpp"

using namespace course;
using namespace course::test;

// Without spaces and comments, which a page may arrange in its own way.
static std::string essence(const std::string& code) {
  std::string kept;
  std::istringstream lines(code);
  for (std::string line; std::getline(lines, line);) kept += line.substr(0, line.find("//"));
  std::erase(kept, ' ');
  return kept;
}

static std::vector<std::string> all_sources() {
  const std::set<sys::Path> extensions = {".cu", ".cuh", ".cpp", ".hpp", ".h"};
  std::vector<std::string> sources;
  for (const char* folder : {"chapters", "common", "docs", "solutions", "tests"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
      if (extensions.contains(entry.path().extension())) {
        sources.push_back(essence(sys::read_file(entry)));
      }
      // A trap's code is in the variant that the checker must reject.
      if (entry.path().filename() != "variants.json") continue;
      const nlohmann::json variants = nlohmann::json::parse(sys::read_file(entry)).flatten();
      for (const nlohmann::json& value : variants) {
        if (value.is_string()) sources.push_back(essence(value));
      }
    }
  }
  return sources;
}

static bool quotes(const std::string& code, const std::string& source) {
  std::vector<std::string> pieces(1);
  std::istringstream lines(code);
  for (std::string line; std::getline(lines, line);) {
    if (essence(line) == "...") {
      pieces.emplace_back();
    } else {
      pieces.back() += essence(line);
    }
  }
  size_t at = 0;
  return std::ranges::all_of(pieces, [&](const std::string& piece) {
    at = source.find(piece, at);
    return at != std::string::npos && (at += piece.size(), true);
  });
}

static emu::Built compile_for_emulator(const sys::Path& file, const sys::Command& flags = {}) {
  const sys::TemporaryFolder folder;
  return emu::compile(context().installation.toolchain, file,
                      sys::join({{"-I", root / "common"}, flags}), folder / "code.o");
}

TEST_CASE("a quotation may leave lines out, but not change them") {
  const std::string source = essence("a = 1;  // one\nb = 2;\nc = 3;\n");
  CHECK(quotes("a = 1;\n  ...\nc=3;  // three\n", source));
  CHECK(!quotes("a = 1;\nc = 3;\n", source));
  CHECK(!quotes("c = 3;\n...\na = 1;\n", source));
}

TEST_CASE("the pages' code is true") {
  const std::vector<std::string> sources = all_sources();
  const Shell shell;
  for (const auto& [file, markdown] : all_pages()) {
    // The docs take their examples from chapter 1.
    const sys::Path chapter = *file.begin() == "chapters" ? root / file.parent_path()
                                                          : context().catalog.chapter("1").folder;
    for (const Markdown::CodeBlock& block : markdown.blocks) {
      if (block.language != "cuda" && block.language != "cpp") continue;
      if (std::ranges::any_of(sources, [&](auto& source) { return quotes(block.code, source); })) {
        continue;
      }
      INFO(file.string(), " has a block that is in no source file:\n", block.code);
      const emu::Built built =
          compile_for_emulator(shell.write("block.cu", block.code),
                               {"-I", chapter, "-I", chapter / "given", "-include", "steps.hpp"});
      CHECK_MESSAGE(built.ok(), built.diagnostics);
    }
  }
}

TEST_CASE("fragments of kernels compile in their setting") {
  const emu::Built built = compile_for_emulator(root / "tests/book/quoted/kernels.cu");
  CHECK_MESSAGE(built.ok(), built.diagnostics);
}
