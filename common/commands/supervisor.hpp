#pragma once

#include <functional>

namespace course {

// Runs `command` in a child process with a TMPDIR of its own. However that ends, by Ctrl-C too,
// the folder is removed and every process that it started is stopped. Then this process ends as
// the child did. `command` must not throw.
int supervise(const std::function<int()>& command);

}  // namespace course
