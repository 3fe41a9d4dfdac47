#include "commands/trace/page.hpp"

#include "base/text.hpp"
#include "commands/trace/estimates.hpp"
#include "commands/trace/pictures.hpp"

namespace course {
namespace {

// These keep a page to a few megabytes. What shows a race is drawn in any case.
constexpr size_t most_rows_per_block = 120;
constexpr size_t most_pictures_per_warp = 48;
constexpr size_t most_pictures_per_launch = 160;
constexpr size_t most_pictures = 640;

constexpr const char* page_style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1f24; background: #fff; margin: 1.5em; }
p, dl { max-width: 52em; }
pre { background: #f1f3f5; padding: .7em; white-space: pre-wrap; overflow-wrap: anywhere; }
pre, code { font: 12px/1.4 "DejaVu Sans Mono", Menlo, Consolas, monospace; }
h2 { border-top: 2px solid #1b1f24; padding-top: .6em; margin-top: 1.4em; }
summary { cursor: pointer; padding: .25em 0; font-weight: 600; }
details details { margin-left: 1.2em; }
:focus-visible, :target { outline: 3px solid #2a69ac; outline-offset: 2px; }
table { border-collapse: collapse; margin: .4em 0 .8em; font-size: 13px; }
th, td { text-align: left; padding: 1px 10px 1px 0; vertical-align: middle; }
td svg { display: block; }
td code { overflow-wrap: anywhere; }
td.count { text-align: right; white-space: nowrap; }
tr.barrier td { border-bottom: 2px solid #1b1f24; color: #5b6470; font-size: 11px; }
tr.file td { color: #5b6470; font-style: italic; }
tr.barrier + tr td { padding-top: 5px; }
dt { font-weight: 600; float: left; clear: left; width: 7em; }
dd { margin-left: 7.5em; }
.moments { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 14px 8px; margin: .5em 0; }
.moments svg { display: block; }
.moments > div { scroll-margin: 2em; }
strong.alarm { color: #b3261e; }
)";

constexpr const char* key = R"(<details><summary>How to read this page</summary>
<p>Each block has a table of what its threads did, line by line and barrier by barrier. Under it, each
warp has a picture for every row. Data flow from left to right: the cells that were read, the warp's
threads, the cells that were written.</p><dl>
<dt>&#9679; &#9675;<dd>A thread that touches memory or another lane in this line, and an idle one.
Point at a thread to pick out its lines.
<dt>cells<dd>Each has its index beside it and its value in it. Dashed ones are stepped over. ? is
memory that nothing has written. 4 &gt; 5 is a value before and after the warp's atomics.
<dt>s1, s2<dd>The 32-byte sectors of global memory that the warp touches. Each is moved whole.
<dt>b7, b7!<dd>A cell's bank of shared memory. With ! it queues for that bank: a bank conflict.
<dt>RACE<dd>One of two accesses that nothing orders. Its line is thick and dashed.
<dt>values<dd>The emulator sees bytes, and shows them as the kind of number that they look like.
Local variables are registers, and are not shown.
<dt>keys<dd>Tab moves between headings and links. Enter opens them.
</dl></details>
)";

std::string joined(const std::vector<std::string>& parts) {
  std::string whole;
  for (const std::string& part : parts) whole += (whole.empty() ? "" : "; ") + part;
  return whole;
}

// The table of one block, and the pictures of its warps.
class BlockSection {
 public:
  BlockSection(const recording::Launch& launch, const recording::Block& block, std::string id)
      : launch_(launch), block_(block), id_(std::move(id)), moments_(timeline_of(launch, block)) {}

  std::string html(std::optional<uint64_t> only_warp, bool open, size_t pictures_allowed) {
    const bool races = std::ranges::any_of(moments_, &Moment::has_race);
    std::string warps;
    size_t left_out = 0;
    for (unsigned first = 0; first < launch_.block_size; first += warp_size) {
      const bool warp_races = std::ranges::any_of(moments_, [&](const Moment& moment) {
        return moment.of_threads(first, first + warp_size).has_race();
      });
      const bool wanted = !only_warp || *only_warp == first / warp_size;
      if (warp_races || (wanted && pictures_ < pictures_allowed)) {
        warps += warp_html(first, warp_races, races ? warp_races : warps.empty());
      } else {
        ++left_out;
      }
    }
    if (left_out != 0) {
      warps += fmt::format("<p>Not drawn: {}. <code>--block N --warp N</code> draws any one.</p>",
                           sys::counted(left_out, "warp"));
    }
    return fmt::format("<details{}><summary>Block {}{}</summary>\n{}{}</details>\n",
                       open || races ? " open" : "", block_.index, races ? race_mark : "",
                       table_html(), warps);
  }

  size_t pictures() const { return pictures_; }

 private:
  static constexpr const char* race_mark = " <strong class=\"alarm\">RACE</strong>";

  std::string warp_html(unsigned first, bool races, bool open) {
    const unsigned count = std::min<uint64_t>(warp_size, launch_.block_size - first);
    std::string html;
    size_t drawn = 0;
    int height = 0;  // of the picture that a barrier would follow
    for (size_t index = 0; index < moments_.size(); ++index) {
      const Moment part = moments_[index].of_threads(first, first + count);
      if (part.is_barrier && height != 0) {
        html += draw_barrier(std::exchange(height, 0)).inline_svg("barrier");
      }
      if (part.is_barrier || part.deeds.empty()) continue;
      if (++drawn > most_pictures_per_warp && !part.has_race()) continue;
      const Drawing picture = draw_moment(launch_, part, first, count);
      const std::string id = fmt::format("{}-w{}-{}", id_, first / warp_size, index);
      if (part.has_race() || !links_.contains(index)) links_[index] = id;
      html += fmt::format("<div id=\"{}\" tabindex=\"-1\">{}</div>", id,
                          picture.inline_svg(fmt::format("line {}: {}", part.place.line,
                                                         joined(costs_of(launch_, part)))));
      height = picture.height;
      ++pictures_;
    }
    return fmt::format(
        "<details{}><summary>Warp {}: threads {} to {}{}{}</summary><div "
        "class=\"moments\">{}</div>{}</details>\n",
        open ? " open" : "", first / warp_size, first, first + count - 1,
        drawn == 0 ? ", all idle" : "", races ? race_mark : "", html,
        drawn > most_pictures_per_warp
            ? fmt::format("<p>These are the first {} of {}.</p>", most_pictures_per_warp, drawn)
            : "");
  }

  std::string row_html(size_t index) const {
    const Moment& moment = moments_[index];
    std::string line = fmt::to_string(moment.place.line);
    if (moment.is_barrier) {
      return fmt::format("<tr class=\"barrier\"><td>{}<td colspan=\"4\">barrier\n", line);
    }
    if (links_.contains(index))
      line = fmt::format("<a href=\"#{}\">{}</a>", links_.at(index), line);
    const std::vector<bool> working = moment.working_threads(launch_.block_size);
    const std::string share =
        fmt::format("{} of {}", std::ranges::count(working, true), working.size());
    const std::string source = source_text(moment.place);
    return fmt::format("<tr><td>{}<td><code>{}</code>{}{}<td>{}<td class=\"count\">{}<td>{}\n",
                       line, escaped(source.substr(0, source.find("  //"))),
                       moment.turns > 1 ? fmt::format(" ({} times)", moment.turns) : "",
                       moment.has_race() ? race_mark : "",
                       draw_activity(working).inline_svg(share + " threads work"), share,
                       escaped(joined(costs_of(launch_, moment))));
  }

  std::string table_html() const {
    if (moments_.empty()) return "<p>Its threads touched no memory.</p>";
    std::string html =
        "<table><tr><th>line<th>source<th colspan=\"2\">threads at work, warp by warp<th>cost\n";
    std::string file;
    for (size_t index = 0; index < moments_.size(); ++index) {
      const Moment& moment = moments_[index];
      if (index >= most_rows_per_block && !moment.has_race()) continue;
      if (std::exchange(file, moment.place.file) != moment.place.file) {
        html += fmt::format("<tr class=\"file\"><td colspan=\"5\">in {}\n",
                            escaped(sys::Path(file).filename().string()));
      }
      html += row_html(index);
    }
    html += "</table>";
    if (moments_.size() > most_rows_per_block || block_.cut_short) {
      html += "<p>The block did more than is shown here. A smaller input may fit.</p>";
    }
    return html;
  }

  const recording::Launch& launch_;
  const recording::Block& block_;
  const std::string id_;
  const std::vector<Moment> moments_;
  std::map<size_t, std::string> links_;  // from a moment to its first picture
  size_t pictures_ = 0;
};

std::string races_html(const recording::Launch& launch) {
  std::string html;
  for (const recording::Race& race : launch.races) {
    const std::string words = fmt::format(
        "{} on {}", race.harmless ? "A race that may be harmless" : "A race", race.cell);
    html += fmt::format("<h3>{}</h3>{}", escaped(words),
                        draw_race(launch, race)
                            .inline_svg(fmt::format("{} between {} and {}", words, race.earlier.who,
                                                    race.later.who)));
  }
  return html;
}

std::string launch_title(const recording::Launch& launch) {
  return escaped(fmt::format(
      "{}, {} of {}{}", launch.kernel, sys::counted(launch.block_count, "block"),
      sys::counted(launch.block_size, "thread"), launch.races.empty() ? "" : ", with a race"));
}

}  // namespace

std::string trace_page(const Capture& capture, std::optional<uint64_t> warp) {
  std::string contents;
  std::string launches;
  size_t pictures = 0;
  for (size_t number = 1; const recording::Launch& launch : capture.launches) {
    const std::string id = fmt::format("launch{}", number);
    contents += fmt::format("<li><a href=\"#{}\">{}</a>\n", id, launch_title(launch));
    launches += fmt::format("<h2 id=\"{}\">Launch {}: {}</h2>\n{}", id, number++,
                            launch_title(launch), races_html(launch));
    if (launch.blocks.empty()) launches += "<p>Nothing was recorded of its blocks.</p>";
    for (const recording::Block& block : launch.blocks) {
      // Once the page is full, each block still gets its first warp.
      const size_t allowed =
          pictures < most_pictures ? most_pictures_per_launch / launch.blocks.size() : 1;
      BlockSection section(launch, block, fmt::format("{}-b{}", id, block.index));
      launches += section.html(warp, &block == launch.blocks.data(), allowed);
      pictures += section.pictures();
    }
  }

  std::string notes;
  if (capture.calls_library) {
    notes += "<p>Thrust's work is not drawn.</p>";
  }
  if (capture.launches.empty())
    notes += "<p>No kernel was launched, so there is nothing to draw.</p>";
  if (capture.launches.size() >= recording::most_launches) {
    notes += fmt::format("<p>Only the first {} launches are drawn.</p>", recording::most_launches);
  }
  const std::string title = escaped(fmt::format("{}: {}", capture.title, capture.outcome));
  return fmt::format(
      "<!DOCTYPE html>\n"
      "<html lang=\"en\"><meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
      "'unsafe-inline'\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<title>{}</title>\n"
      "<style>{}{}</style>\n"
      "<h1>{}</h1>\n"
      "{}{}{}<nav aria-label=\"Launches\"><ol>{}</ol></nav>\n"
      "<main>{}{}</main></html>\n",
      title, page_style, picture_style, title,
      capture.message.empty() ? "" : fmt::format("<pre>{}</pre>\n", escaped(capture.message)), key,
      notes, contents, estimates_html(capture.report), launches);
}

}  // namespace course
