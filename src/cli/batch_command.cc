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

struct BatchArguments : options::ParsedWords {
  uint32_t jobs = std::min(CountCores(), kMaxJobs);
};

constexpr options::Option<BatchArguments> kBatchOptions[] = {
    {{"--jobs", "NUMBER"}, options::SetNumber<&BatchArguments::jobs>, {}, options::FromDecimal}};

struct Line {
  size_t number;  // In the list, from 1.
  std::vector<std::string> words;
  std::optional<std::string> report = {};  // Present once it has run.
};

std::vector<Line> SplitCommands(std::string_view text) {
  std::vector<Line> lines;
  for (size_t number = 1; !text.empty(); ++number) {
    Line line = {number, SplitWords(TakeUntil(text, '\n'))};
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
      ParseArguments(options::PointersTo(line.words), Origin::kCommandLine, arguments);
      context_.inputs.Add(std::move(arguments.input));
    }
  }

  // Returns the exit status.
  int Run(size_t jobs) {
    ForEachInParallel(lines_, jobs, [this](Line& line) { RunLine(line); });
    return ExitAfterWriting(std::string(kStandardStream),
                            Concat(lines_.size() - failed_, " translated, ", failed_, " failed\n"),
                            status_);
  }

 private:
  void RunLine(Line& line) {
    std::string report;
    const Status status = TranslateInBatch(options::PointersTo(line.words), context_, report);
    if (status != Status::kOk) {
      report += FormatForConsole(FileError(name_, Concat("line ", line.number, " failed")));
    }
    const std::lock_guard lock(mutex_);
    line.report = std::move(report);
    status_ = std::max(status_, status);
    if (status != Status::kOk) ++failed_;

    // A report waits until no unfinished line comes before it.
    std::string ready;
    for (; printed_ < lines_.size() && lines_[printed_].report; ++printed_) {
      ready += std::exchange(*lines_[printed_].report, {});
    }
    progress_.Step(ready);
  }

  const std::string name_;
  std::vector<Line> lines_;
  BatchContext context_;
  ProgressBar progress_{lines_.size()};

  std::mutex mutex_;  // Guards the lines' reports, and what follows.
  Status status_ = Status::kOk;
  size_t failed_ = 0;
  size_t printed_ = 0;
};

}  // namespace

int RunBatchCommand(std::span<const char* const> words) {
  BatchArguments arguments;
  const auto search = [&](options::Match& match) { match.Search(kBatchOptions, arguments); };
  if (const std::optional<int> status = ParseModeArguments(words, arguments, search))
    return *status;
  if (arguments.jobs == 0 || arguments.jobs > kMaxJobs) {
    return ExitWith(CommandError(Concat("'--jobs' needs a number from 1 to ", kMaxJobs)));
  }
  const std::string& path = arguments.input;
  if (path.empty()) return ExitWith(CommandError("usage: umber batch [--jobs NUMBER] LIST"));
  std::string list;
  if (const std::optional<Diagnostic> error = ReadWordList(path, list)) return ExitWith(*error);
  return Batch(path, SplitCommands(list)).Run(arguments.jobs);
}

}  // namespace umber::cli
