// Charts and tables from what `course bench --json` prints.
#pragma once

#include <map>
#include <string>

#include "base/files.hpp"

namespace course {

// docs/benchmarks.json, with docs/benchmarks_pytorch.json inside the chapter that it names.
std::string recorded_benchmarks(const sys::Path& docs);

// One SVG file for each chapter, by name.
std::map<std::string, std::string> speed_charts(const std::string& benchmarks);

// The page with each chapter's tables, by its path below docs/.
std::map<std::string, std::string> measurement_pages(const std::string& benchmarks);

// `page` with the targets, the summary of the sweeps and the charts between its two marks.
std::string with_benchmark_tables(const std::string& page, const std::string& benchmarks);

// `readme` with each job's median ratio and its lowest in the last cell of its chapter's row.
std::string with_headlines(std::string readme, const std::string& benchmarks);

}  // namespace course
