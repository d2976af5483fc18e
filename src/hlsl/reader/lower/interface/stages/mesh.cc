// Mesh shaders. Invocations write parts of the same output arrays, so those cannot be copied out at
// the end. Each is first a stand-in global, whose stores are then sent to the real variables.

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "base/spirv_target.h"
#include "hlsl/reader/lower/interface/entry_builder.h"
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

// By the number of indices in a primitive.
constexpr EntryBuilder::Choice kMeshTopologies[] = {{"point", Mode::kOutputPoints},
                                                    {"line", Mode::kOutputLines},
                                                    {"triangle", Mode::kOutputTriangles}};
constexpr Builtin kIndexBuiltins[] = {Builtin::kPointIndices, Builtin::kLineIndices,
                                      Builtin::kTriangleIndices};

class MeshBuilder {
 public:
  explicit MeshBuilder(EntryBuilder& e)
      : e_(e), ir_(e.module.ir()), nvidia_(UsesNvidiaMeshShaders(e.options().spirv)) {}

  void Build() {
    e_.SetWorkgroupSize();
    const EntryBuilder::Choice* topology = e_.Choose(
        e_.Require(AttributeKind::kOutputTopology, "outputtopology(kind)"), kMeshTopologies);
    if (topology == nullptr) return;
    corners_ = static_cast<uint32_t>(topology - kMeshTopologies) + 1;

    Invocation invocation = e_.Plan(e_.source, SignaturePoint::kComputeOut);
    for (const Variable* parameter : e_.source.parameters) AddParameter(invocation, *parameter);
    AddCounts();
    if (!e_.Begin({&invocation})) return;
    GatherNvidiaPayload();
    e_.Invoke(invocation);
    e_.End();

    if (!MakeAccessesDirect(e_.module)) return;
    RewriteAll(
        e_.module, {Op::kLoad, Op::kStore},
        [&](core::Rewriter& b, const core::Instruction& access) { return Redirect(b, access); });
    for (const Output* output : {&vertices_, &primitives_, &indices_}) {
      if (!output->stand_in) continue;
      std::erase(ir_.live_globals, output->stand_in.global());
      std::erase(ir_.entry_points.back().globals, output->stand_in.global());
    }
  }

 private:
  struct Output {
    const Variable* parameter = nullptr;
    Value stand_in = {};
    ElementRange elements = {};
  };

  void AddParameter(Invocation& invocation, const Variable& parameter) {
    if (parameter.Has(kPayload)) {
      invocation.parameters.push_back({.value = AddPayload(parameter)});
    } else if (parameter.Has(kVertices | kPrimitives | kIndices)) {
      invocation.parameters.push_back({.value = AddOutput(parameter)});
    } else {
      e_.AddParameter(invocation, parameter, SignaturePoint::kMeshIn, SignaturePoint::kComputeOut);
    }
  }

  Value AddPayload(const Variable& parameter) {
    if (parameter.Has(kOut) || !parameter.type->Is(TypeKind::kRecord) || payload_) {
      e_.reporter().Error(parameter.token, "a mesh shader can have one payload, an 'in' struct");
      return {};
    }
    if (!nvidia_)
      return payload_ = e_.AddGlobal(parameter, Space::kTaskPayload, core::Access::kRead);
    payload_fields_ = AddTaskVariables(e_.module, parameter.type, Space::kInput, parameter.token);
    return payload_ = e_.AddGlobal(parameter, Space::kPrivate, core::Access::kReadWrite);
  }

  void GatherNvidiaPayload() {
    FoldingBuilder& b = e_.builder();
    for (uint32_t i = 0; i < payload_fields_.size(); ++i) {
      const Value field = b.Load(payload_fields_[i]);
      b.Store(b.Access(payload_, b.U32(i)), field);
    }
  }

  Value AddOutput(const Variable& parameter) {
    Output& output = parameter.Has(kVertices)  ? vertices_
                     : parameter.Has(kIndices) ? indices_
                                               : primitives_;
    const Type* type = parameter.type;
    if (output.parameter != nullptr) {
      e_.reporter()
          .Error(parameter.token, "a mesh shader has one output of this kind")
          .Note(output.parameter->token, "the first is here");
      return {};
    }
    if (parameter.Has(kIn) || !type->Is(TypeKind::kArray) || type->count == 0) {
      e_.reporter().Error(parameter.token, "a mesh's parts must be in an 'out' array with a size");
      return {};
    }
    output.parameter = &parameter;
    if (&output == &indices_) return AddIndices(parameter);
    const SignaturePoint point =
        &output == &vertices_ ? SignaturePoint::kMeshVertexOut : SignaturePoint::kMeshPrimitiveOut;
    output.elements = e_.outputs.Add(parameter, type->element, point, type->count);
    return output.stand_in = e_.AddGlobal(parameter, Space::kOutput, core::Access::kReadWrite);
  }

  Value AddIndices(const Variable& parameter) {
    const Type* type = parameter.type;
    if (!type->element->numeric() || type->element->basic != Basic::kUint ||
        type->element->scalar_count() != corners_) {
      e_.reporter().Error(parameter.token, Concat("with this topology, a primitive is ", corners_,
                                                  corners_ == 1 ? " uint" : " uints"));
      return {};
    }
    const Value variable = e_.AddGlobal(parameter, Space::kOutput, core::Access::kReadWrite);
    if (!nvidia_) {
      ir_.globals.Edit(variable.global()).io.builtin = kIndexBuiltins[corners_ - 1];
      e_.entry.globals.push_back(variable.global());
      return variable;
    }
    const TypeId packed = ir_.types.Array(core::kU32, type->count * corners_);
    packed_indices_ = BuiltinOutput(e_.module, Builtin::kPackedIndices, packed);
    e_.entry.globals.push_back(packed_indices_.global());
    return indices_.stand_in = variable;
  }

  void AddCounts() {
    if (e_.reporter().failed()) return;
    if (vertices_.parameter == nullptr || indices_.parameter == nullptr) {
      e_.reporter().Error(e_.source.token, "a mesh shader needs 'out vertices' and 'out indices'");
      return;
    }
    const uint32_t count = indices_.parameter->type->count;
    if (primitives_.parameter != nullptr && primitives_.parameter->type->count != count) {
      e_.reporter().Error(primitives_.parameter->token,
                          "there must be as many primitives as there are sets of indices");
    }
    e_.entry.modes.push_back({Mode::kOutputVertices, vertices_.parameter->type->count});
    e_.entry.modes.push_back({Mode::kOutputPrimitives, count});
  }

  core::Replacement Redirect(core::Rewriter& rewriter, const core::Instruction& access) {
    Value root = access.pointer();
    if (SpaceOf(rewriter.TypeOf(root)) != Space::kOutput) return core::kKeep;
    absl::InlinedVector<Value, 8> path;
    while (const std::optional<core::Instruction> step = rewriter.Match(root, Op::kAccess)) {
      path.insert(path.begin(), step->indices().begin(), step->indices().end());
      root = step->base();
    }
    const Output* output = nullptr;
    for (const Output* candidate : {&vertices_, &primitives_, &indices_}) {
      if (candidate->stand_in == root) output = candidate;
    }
    if (output == nullptr) return core::kKeep;
    if (access.op == Op::kLoad) {
      e_.reporter().diagnostics().Error(Span::At(rewriter.location()),
                                        "a mesh shader cannot read its outputs");
      return core::kKeep;
    }

    FoldingBuilder b(ir_, rewriter.function());
    b.set_location(rewriter.location());
    const Value value = access.stored_value();
    const Variable& parameter = *output->parameter;
    if (!path.empty()) {
      Store(b, *output, path[0], std::span<const Value>(path).subspan(1), value);
    } else if (e_.module.Spend(LeafCount(parameter.type), parameter.token)) {
      for (uint32_t i = 0; i < parameter.type->count; ++i) {
        Store(b, *output, b.U32(i), {}, b.Extract(value, i));
      }
    }
    return core::kDone;
  }

  void Store(FoldingBuilder& b, const Output& output, Value position, std::span<const Value> path,
             Value value) {
    if (&output == &indices_) return StorePackedIndices(b, position, path, value);
    ElementRange range = output.elements;
    for (; !path.empty() && range.type->Is(TypeKind::kRecord); path = path.subspan(1)) {
      const uint64_t field = ir_.constants[path[0].constant()].bits;
      range = e_.outputs.FieldRange(range, static_cast<uint32_t>(field));
    }
    if (path.empty() || range.count == 0) return e_.outputs.Write(b, range, value, position);
    e_.outputs.WritePart(b, e_.outputs.elements()[range.first], position, path, value);
  }

  void StorePackedIndices(FoldingBuilder& b, Value primitive, std::span<const Value> path,
                          Value value) {
    const Value position = b.AsUnsigned(primitive);
    const Value first = b.Binary(Op::kMul, position, b.U32(corners_));
    const auto store = [&](Value corner, Value index) {
      b.Store(b.Access(packed_indices_, b.Binary(Op::kAdd, first, corner)), index);
    };
    if (!path.empty()) return store(b.AsUnsigned(path[0]), value);
    for (uint32_t i = 0; i < corners_; ++i) {
      store(b.U32(i), corners_ == 1 ? value : b.Extract(value, i));
    }
  }

  EntryBuilder& e_;
  core::Module& ir_;
  const bool nvidia_;
  uint32_t corners_ = 0;
  Output vertices_;
  Output primitives_;
  Output indices_;
  Value packed_indices_;
  Value payload_;
  std::vector<GlobalId> payload_fields_;
};

}  // namespace

void BuildMeshShader(EntryBuilder& e) { MeshBuilder(e).Build(); }

Value LowerSetMeshOutputCounts(const BuiltinCall& call) {
  const Program& program = call.f.program();
  if (!IsOneOf(program.profile.kind, ShaderKind::kMesh, ShaderKind::kLibrary))
    return call.Refuse("is only for mesh shaders");
  if (!UsesNvidiaMeshShaders(program.options.spirv))
    return call.b.Add(Op::kSetMeshOutputs, core::kVoid, call.values());
  call.b.Store(BuiltinOutput(call.f.module(), Builtin::kPrimitiveCount, core::kU32), call[1]);
  return {};
}

}  // namespace umber::hlsl::reader
