// Finds the program's entry points, and wraps each in a function that moves its stage's inputs and
// outputs.
#include <algorithm>

#include "base/concat.h"
#include "hlsl/reader/lower/interface/entry_builder.h"
#include "hlsl/reader/lower/intrinsics/inline_spirv.h"

namespace umber::hlsl::reader {
namespace {

using core::Stage;

struct StageRow {
  std::string_view name;  // In `[shader(...)]`.
  Stage stage;
  void (*build)(EntryBuilder&);
};

void RefuseNode(EntryBuilder& e) {
  e.reporter().NotImplemented(e.source.token, "a work graph's node");
}

// By ShaderKind.
constexpr StageRow kStages[] = {
    {"pixel", Stage::kFragment, BuildPixelShader},
    {"vertex", Stage::kVertex, BuildVertexShader},
    {"geometry", Stage::kGeometry, BuildGeometryShader},
    {"hull", Stage::kHull, BuildHullShader},
    {"domain", Stage::kDomain, BuildDomainShader},
    {"compute", Stage::kCompute, BuildComputeShader},
    {"node", Stage::kCompute, RefuseNode},  // In the library's place.
    {"raygeneration", Stage::kRayGeneration, BuildRayTracingShader},
    {"intersection", Stage::kIntersection, BuildRayTracingShader},
    {"anyhit", Stage::kAnyHit, BuildRayTracingShader},
    {"closesthit", Stage::kClosestHit, BuildRayTracingShader},
    {"miss", Stage::kMiss, BuildRayTracingShader},
    {"callable", Stage::kCallable, BuildRayTracingShader},
    {"mesh", Stage::kMesh, BuildMeshShader},
    {"amplification", Stage::kAmplification, BuildAmplificationShader},
};

void Build(ModuleLowering& lowering, const Function& function, const StageRow& row) {
  EntryBuilder builder(lowering, function, row.stage);
  row.build(builder);
}

bool CanBeEntryPoint(const Function& function) {
  return function.body != nullptr && function.is_global;
}

void BuildNamedEntryPoint(ModuleLowering& lowering) {
  const Program& program = lowering.program();
  const std::string& wanted = program.options.entry_point;
  const Symbols& symbols = program.module.symbols;
  const Function* found = nullptr;
  for (const Function* function : program.functions) {
    if (!CanBeEntryPoint(*function) || symbols[function->name] != wanted) continue;
    if (found != nullptr) {
      program.reporter
          .Error(function->token, Concat("the entry point '", wanted, "' is overloaded"))
          .Note(found->token, "another is here");
      return;
    }
    found = function;
  }
  if (found == nullptr) {
    program.reporter.Error(TokenId::kNone, Concat("there is no function '", wanted,
                                                  "' to be the entry point; -E names another"));
    return;
  }
  using enum ShaderKind;
  const ShaderKind kind = program.profile.kind;
  if (program.options.vulkan.invert_y && IsOneOf(kind, kPixel, kHull, kCompute, kAmplification)) {
    program.reporter.Error(found->token, "'-fvk-invert-y' is for stages that can write a position");
  }
  Build(lowering, *found, kStages[Index(kind)]);
}

void Export(ModuleLowering& lowering, const Function& function) {
  std::vector<TypeId> types;
  for (const Variable* parameter : function.parameters) {
    const TypeId type = lowering.TypeOf(parameter->type, parameter->token);
    types.push_back(PassesByPointer(*parameter) ? PointerType(Space::kFunction, type) : type);
  }
  lowering.ir().exports.push_back(lowering.Reach(function, types));
}

void BuildLibrary(ModuleLowering& lowering) {
  const Program& program = lowering.program();
  core::Module& ir = lowering.ir();
  ir.is_library = true;
  for (const Function* function : program.functions) {
    if (!CanBeEntryPoint(*function)) continue;
    if (!lowering.Spend(0, function->token)) return;
    if (const Attribute* shader = function->Find(AttributeKind::kShader)) {
      const std::string_view name = shader->arguments[0].text;
      const auto* row = std::ranges::find(kStages, name, &StageRow::name);
      if (row != std::end(kStages)) {
        Build(lowering, *function, *row);
      } else {
        program.reporter.Error(shader->token, Concat("'", name, "' is not a stage"));
      }
    } else if (function->Has(kExport) && program.options.spirv.universal) {
      Export(lowering, *function);
    }
  }
  if (ir.entry_points.empty() && ir.exports.empty() && !program.reporter.failed()) {
    program.reporter.Error(TokenId::kNone,
                           "the library has no function with '[shader(...)]', and only "
                           "'-fspv-target-env=universal1.5' can export any other");
  }
}

}  // namespace

void LowerEntryPoints(ModuleLowering& lowering) {
  const Program& program = lowering.program();
  core::Module& ir = lowering.ir();
  ir.shader_model = 600U + 10U * program.profile.minor;
  CheckSpirvBuiltins(lowering.program());
  lowering.globals().Declare([&](const Expr& expression) { return lowering.Fold(expression); });
  if (program.reporter.failed()) return;

  if (program.profile.kind == ShaderKind::kLibrary) {
    BuildLibrary(lowering);
  } else {
    BuildNamedEntryPoint(lowering);
  }
  if (program.reporter.failed()) return;
  if (program.options.vulkan.preserve_bindings) {
    const std::vector<GlobalId> all = lowering.globals().UseAll();
    for (core::EntryPoint& entry : ir.entry_points) {
      entry.globals.insert(entry.globals.end(), all.begin(), all.end());
    }
  }
  lowering.Finish();
  if (!program.reporter.failed()) lowering.globals().Finish();
  // This comes last, because counters get their bindings from unused code too, as they do in DXC.
  if (!program.reporter.failed() && !program.options.keep_unused_code) lowering.EraseUnused();
}

}  // namespace umber::hlsl::reader
