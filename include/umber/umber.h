// Umber's C++ interface: read a shader once, then generate code from it any number of times, on
// any threads. Failure is a value. Nothing here prints, exits or keeps global state.
#ifndef UMBER_UMBER_H_
#define UMBER_UMBER_H_

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/options.h"

namespace umber {

enum class Status : uint8_t {
  kOk,
  kBadInput,       // The shader or the options are at fault; the diagnostics say how.
  kInternalError,  // Umber is at fault.
};

struct Workgroup {
  // 0 where a specialization constant decides.
  std::array<uint32_t, 3> size = {};
  // For each such axis, that constant's id.
  std::array<std::optional<uint32_t>, 3> size_ids;
  uint64_t bytes = 0;  // Of shared memory, with each variable rounded up to 16, as in WebGPU.
  std::optional<uint32_t> subgroup_size;  // If the shader requires one.
};

struct Output {
  Status status = Status::kOk;
  std::string bytes;  // SPIR-V words in host order, or text. Empty unless `status` is kOk.
  std::vector<Diagnostic> diagnostics;
  std::optional<Workgroup> workgroup;  // Of a WGSL compute shader, unless overrides stay open.

  // A copy of SPIR-V's `bytes`, as Vulkan takes them.
  std::vector<uint32_t> Words() const;
};

struct HlslReadOptions;      // In umber/hlsl.h.
struct EntryPointSummary;    // In umber/reflection.h.
struct Reflection;           // Likewise.
struct ReflectResult;        // Likewise.
struct ReflectModuleResult;  // Likewise.
struct ReadResult;

// A checked shader module. It is immutable, and copies share their data.
class Shader {
 public:
  static ReadResult ReadWgsl(std::string source, const ReadOptions& options = {});
  static ReadResult ReadHlsl(std::string source, const HlslReadOptions& options);

  // In source order.
  std::vector<std::string> EntryPointNames() const;
  // Likewise, with what a caller must know to choose one and to give its overrides values.
  std::vector<EntryPointSummary> EntryPoints() const;

  // Describes all that is known of a WGSL module before its overrides have values.
  ReflectModuleResult ReflectModule() const;

  // Describes the interface of what Generate writes for the same options. For WGSL, it fails
  // wherever Generate would.
  ReflectResult Reflect(const GenerateOptions& options) const;

  // A shader that was read from HLSL gets no guards and no zeroing, whatever the options say.
  Output Generate(const GenerateOptions& options) const;

  // Does both, in less time than the two calls. If either fails, `reflection` is left empty.
  Output GenerateAndReflect(const GenerateOptions& options, Reflection& reflection) const;

  // The module as text IR: a debugging aid, whose form may change in any release.
  std::string ToTextIr() const;

 private:
  struct Data;
  explicit Shader(std::shared_ptr<const Data> data);

  std::shared_ptr<const Data> data_;
};

struct ReadResult {
  Status status = Status::kOk;
  std::optional<Shader> shader;  // Present when `status` is kOk.
  std::vector<Diagnostic> diagnostics;
};

// The release, as `major.minor.patch`.
std::string_view Version();

}  // namespace umber

#endif  // UMBER_UMBER_H_
