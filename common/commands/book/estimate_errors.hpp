// The picture and the table of docs/estimates.md, from docs/estimate_errors.json.
#pragma once

#include <string>

namespace course {

std::string estimate_error_chart(const std::string& errors);

// `page` with the table between its two marks.
std::string with_error_table(const std::string& page, const std::string& errors);

}  // namespace course
