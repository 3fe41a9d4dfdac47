#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("each chapter's example stands alone, and is right on the emulator") {
  for (const ChapterInfo& chapter : context().catalog.chapters()) {
    INFO(chapter.name);
    const std::string source = sys::read_file(chapter.folder / "example.cu");
    CHECK_FALSE(contains(source, "#include \""));
    CHECK(contains(source.substr(0, source.find("#include")), "nvcc "));
  }
  check_examples(Compiler::configured);
}

}  // namespace course::test
