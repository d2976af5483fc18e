// What DXC does with a command line, without any file system: the source and a request go in, and
// named blobs come out. Includes come from the request's `hlsl.load_include`.
#ifndef UMBER_DXC_COMPILE_H_
#define UMBER_DXC_COMPILE_H_

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dxc/request.h"
#include "umber/reflection.h"

namespace umber::dxc {

struct Blob {
  enum Kind : uint8_t { kObject, kPreprocessed, kAssembly, kHeader, kDependencies };

  Kind kind;
  std::string name;  // From the request. It may be empty.
  std::string bytes;
};

// How a piece of work has gone so far.
struct Outcome {
  Status status = Status::kOk;
  std::vector<Diagnostic> diagnostics;

  bool ok() const { return status == Status::kOk; }
  // Takes in one step's status and diagnostics, and returns whether all is still well.
  bool Add(Status step, std::vector<Diagnostic> reports);
  // Adds an error about `file` as a whole, and returns false.
  bool Fail(Status failure, std::string_view file, std::string message);
};

struct Result : Outcome {
  std::vector<Blob> blobs;            // Empty after a failure.
  std::vector<std::string> includes;  // The files that were found, in the order of first use.
  std::optional<Shader> shader;
  std::optional<Reflection> reflection;  // Of the object, if the request names that output.
};

// Sees the writer's output before the optimizer does, and may fail the compilation.
using Inspector = std::function<void(const Shader&, const std::string& object, Outcome&)>;

// The request is from ParseRequest, or has been settled. Any number of threads may compile at once.
Result Compile(std::string source, const Request& request, const Inspector& inspect = {});

// Whether the linked SPIRV-Tools found that problem for being too old. If so, `outcome` gets one
// warning.
bool WarnIfTooNew(std::string_view module, std::string_view problem, const Request& request,
                  Outcome& outcome);

}  // namespace umber::dxc

#endif  // UMBER_DXC_COMPILE_H_
