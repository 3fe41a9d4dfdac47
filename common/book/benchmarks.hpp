// Charts and tables from what `course bench --json` prints.
#pragma once

#include <map>
#include <string>

namespace course {

// One SVG file for each chapter, by name.
std::map<std::string, std::string> speed_charts(const std::string& benchmarks);

// `page` with fresh tables between its two marks.
std::string with_benchmark_tables(const std::string& page, const std::string& benchmarks);

}  // namespace course
