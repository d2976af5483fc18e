// Direct3D 12's descriptions of the HLSL that Umber writes, from its reflection. This is a library
// of its own, Umber::d3d12, whose user also needs DirectX-Headers. docs/direct3d.md has the rules.
#ifndef UMBER_D3D12_H_
#define UMBER_D3D12_H_

#ifndef _WIN32
#include <wsl/winadapter.h>
#endif

#include <directx/d3d12.h>
#include <directx/d3d12shader.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "umber/reflection.h"

namespace umber::d3d12 {

struct DescribeResult;

// It is immutable, and copies share their data. What it returns lasts as long as any copy.
class Pipeline {
 public:
  // `stages` has the reflection of a compute shader, or of a draw's vertex and fragment shaders.
  // `options` are those that generate them.
  static DescribeResult Describe(std::span<const Reflection> stages,
                                 const HlslOptions& options = {});

  const D3D12_VERSIONED_ROOT_SIGNATURE_DESC& root_signature() const;

  // One packed vertex buffer in slot 0, with each attribute in the type that the shader reads.
  D3D12_INPUT_LAYOUT_DESC input_layout() const;

  // Each resource of `stages[stage]`, and then its root constants.
  std::span<const D3D12_SHADER_INPUT_BIND_DESC> bindings(size_t stage) const;

 private:
  struct Data;
  explicit Pipeline(std::shared_ptr<const Data> data);

  std::shared_ptr<const Data> data_;
};

struct DescribeResult {
  Status status = Status::kOk;
  std::optional<Pipeline> pipeline;  // Present when `status` is kOk.
  std::vector<Diagnostic> diagnostics;
};

}  // namespace umber::d3d12

#endif  // UMBER_D3D12_H_
