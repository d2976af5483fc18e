// `umber batch [--jobs NUMBER] LIST`
#include <algorithm>
#include <mutex>
#include <utility>

#include "base/concat.h"
#include "base/split.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/output_files.h"
#include "cli/parallel.h"
#include "cli/word_lists.h"
#include "options/option.h"

namespace umber::cli {
namespace {

constexpr uint32_t kMaxJobs = 1024;

struct Line {
  size_t number;  // In the list, from 1.
  std::list<std::string> words;
  std::optional<std::string> report = {};  // Present once it has run.

  std::vector<const char*> pointers() const {
    std::vector<const char*> all;
    for (const std::string& word : words) all.push_back(word.c_str());
    return all;
  }
};

std::vector<Line> SplitCommands(std::string_view text) {
  std::vector<Line> lines;
  for (size_t number = 1; !text.empty(); ++number) {
    Line line = {number};
    SplitWords(TakeUntil(text, '\n'), line.words);
    if (!line.words.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

class Batch {
 public:
  Batch(const std::string& path, std::vector<Line> lines)
      : name_(path == kStandardStream ? "<stdin>" : path), lines_(std::move(lines)) {
    // No line may replace the list, or the input of a line that has yet to run.
    context_.inputs.Add(path);
    for (const Line& line : lines_) {
      Arguments arguments;
      ParseArguments(line.pointers(), Origin::kCommandLine, arguments);
      context_.inputs.Add(std::move(arguments.input));
    }
  }

  Status Run(size_t jobs) {
    ForEachInParallel(lines_, jobs, [this](Line& line) { RunLine(line); });
    return status_;
  }

  std::string Summary() const {
    return Concat(finished_ - failed_, " translated, ", failed_, " failed\n");
  }

 private:
  void RunLine(Line& line) {
    std::string report;
    const Status status = TranslateInBatch(line.pointers(), context_, report);
    if (status != Status::kOk) {
      const Diagnostic error = FileError(name_, Concat("line ", line.number, " failed"));
      report += FormatForConsole({&error, 1});
    }
    Finish(line, status, std::move(report));
  }

  // Prints the reports that no unfinished line comes before.
  void Finish(Line& line, Status status, std::string report) {
    constexpr std::string_view kEraseLine = "\r\x1b[K";
    const std::lock_guard lock(mutex_);
    line.report = std::move(report);
    status_ = std::max(status_, status);
    ++finished_;
    if (status != Status::kOk) ++failed_;

    std::string text(shows_progress_ ? kEraseLine : "");
    for (; printed_ < lines_.size() && lines_[printed_].report; ++printed_) {
      text += std::exchange(*lines_[printed_].report, {});
    }
    if (shows_progress_ && finished_ < lines_.size()) text += ProgressBar();
    PrintToStandardError(text);
  }

  std::string ProgressBar() const {
    constexpr size_t kWidth = 40;
    std::string bar(kWidth * finished_ / lines_.size(), '=');
    bar.resize(kWidth, ' ');
    return Concat("[", bar, "] ", finished_, "/", lines_.size());
  }

  const std::string name_;
  const bool shows_progress_ = IsInteractive();
  std::vector<Line> lines_;
  BatchContext context_;

  std::mutex mutex_;  // Guards the lines' reports, standard error, and what follows.
  Status status_ = Status::kOk;
  size_t finished_ = 0;
  size_t failed_ = 0;
  size_t printed_ = 0;
};

}  // namespace

int RunBatchCommand(std::span<const char* const> words) {
  uint32_t jobs = CountCores();
  if (words.size() == 3 && words[0] == std::string_view("--jobs")) {
    if (!options::ParseNumber(words[1], jobs) || jobs == 0 || jobs > kMaxJobs) {
      return ExitWith(
          CommandError("'--jobs' needs a number from 1 to " + std::to_string(kMaxJobs)));
    }
    words = words.subspan(2);
  }
  if (words.size() != 1 || std::string_view(words[0]).starts_with("--")) {
    return ExitWith(CommandError("usage: umber batch [--jobs NUMBER] LIST"));
  }
  std::string list;
  if (const std::optional<Diagnostic> error = ReadWordList(words[0], list)) return ExitWith(*error);

  Batch batch(words[0], SplitCommands(list));
  const Status status = batch.Run(jobs);
  if (const auto error = WriteFile(std::string(kStandardStream), batch.Summary()))
    return ExitWith(*error);
  return ExitStatus(status);
}

}  // namespace umber::cli
