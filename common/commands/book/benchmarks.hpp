// Charts and tables from what `course bench --json` prints.
#pragma once

#include <map>
#include <string>

namespace course {

// One SVG file for each chapter, by name.
std::map<std::string, std::string> speed_charts(const std::string& benchmarks);

// The page with each chapter's tables, by its path below docs/.
std::map<std::string, std::string> measurement_pages(const std::string& benchmarks);

// `page` with the targets, the summary of the sweeps and the charts between its two marks.
std::string with_benchmark_tables(const std::string& page, const std::string& benchmarks);

}  // namespace course
