// Each job's typical ratio and its worst, for the README's table of chapters.
#include "commands/book/benchmarks.hpp"
#include "commands/book/recorded_run.hpp"

namespace course {

static std::string headlines_of(const json& chapter) {
  std::vector<std::pair<std::string, std::vector<double>>> jobs;
  for (const json& sweeps : {sweeps_of(chapter), pytorch_sweeps_of(chapter)}) {
    for (const json& sweep : sweeps) {
      const std::string name = sweep.value("headline", "");
      const std::vector<double> ratios = ratios_of(sweep);
      if (name.empty() || ratios.empty()) continue;
      auto job = std::ranges::find(jobs, name, &decltype(jobs)::value_type::first);
      if (job == jobs.end()) job = jobs.insert(job, {name, {}});
      std::ranges::copy(ratios, std::back_inserter(job->second));
    }
  }
  std::string listed;
  for (const auto& [name, ratios] : jobs) {
    listed += fmt::format("{}{} {:.2f}× ({:.2f}×)", listed.empty() ? "" : "; ", name,
                          median_of(ratios), std::ranges::min(ratios));
  }
  return listed;
}

std::string with_headlines(std::string readme, const std::string& benchmarks) {
  const json run = json::parse(benchmarks);
  for (const json& chapter : run.at("chapters")) {
    const std::string link = fmt::format("](chapters/{}/README.md) |", word(chapter, "chapter"));
    const size_t row = readme.find(link);
    if (row == std::string::npos) {
      throw std::runtime_error("README.md's table has no row for " + word(chapter, "chapter"));
    }
    const size_t cell = row + link.size();
    readme.replace(cell, readme.find('\n', cell) - cell, ' ' + headlines_of(chapter) + " |");
  }
  return readme;
}

}  // namespace course
