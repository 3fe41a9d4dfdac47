#pragma once

#include "base/files.hpp"

namespace course {

// Lays out in `folder` what mdBook needs: the pages that docs/SUMMARY.md lists, and one more for
// each source file and folder that they link to, since a site has no repository around it.
void stage_site(const sys::Path& root, const sys::Path& folder);

}  // namespace course
