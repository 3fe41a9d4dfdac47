#pragma once

#include "course/catalog.hpp"

namespace course {

// Keeps `workspace`/.clangd up to date, unless the learner has taken it over.
void write_editor_settings(const Installation& installation, const Catalog& catalog,
                           const sys::Path& workspace);

}  // namespace course
