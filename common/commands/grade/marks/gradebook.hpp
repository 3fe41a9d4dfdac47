// The file that --roster names: Canvas's export of its gradebook, or Moodle's grading worksheet.
#pragma once

#include "commands/grade/marks/sheet.hpp"
#include "commands/grade/upload_names.hpp"

namespace course::grading {

class Gradebook {
 public:
  struct Entry {
    size_t row;
    std::string id;
    std::string name;
    bool late = false;
    std::string closed = {};  // why the platform will take no mark for this student
  };

  struct Mark {
    double points;
    std::string comment;  // only Moodle has a column for it
  };

  // `assignment` names the column to fill, and may be empty if there is only one.
  Gradebook(const std::string& file, const std::string& assignment);

  const std::string& platform() const { return platform_; }
  const std::vector<Entry>& entries() const { return entries_; }
  std::string column() const { return sheet_.header.cell(column_); }
  char delimiter() const { return sheet_.delimiter == ';' ? ';' : ','; }  // of `filled_in`
  double out_of() const { return out_of_; }                               // 0 if it does not say
  bool tells_lateness() const { return tells_lateness_; }

  // The indices of a submitter's entries, which are several for a group in Moodle. A plain folder
  // has no id, and is looked up by its name, if only one entry has that name, login or address.
  std::vector<size_t> entries_of(const PlatformName& submitter) const;

  // The file with these marks, by the index of their entries. All other cells stay as they are.
  std::string filled_in(const std::map<size_t, Mark>& marks) const;

 private:
  void read_canvas(const std::string& assignment);
  void read_moodle(const std::string& assignment);
  void add(Entry entry, const std::vector<std::string>& other_names);

  Sheet sheet_;
  std::string platform_;
  size_t column_ = 0;
  double out_of_ = 0;
  bool has_decimal_comma_ = false;
  bool tells_lateness_ = false;
  std::vector<Entry> entries_;
  std::map<std::string, std::set<size_t>> by_id_, by_name_, by_group_;
};

}  // namespace course::grading
