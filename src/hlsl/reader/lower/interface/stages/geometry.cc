// Geometry shaders.
#include <algorithm>

#include "base/concat.h"
#include "hlsl/reader/lower/interface/entry_builder.h"
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

constexpr uint32_t kMaxStreams = 4;

struct Primitive {
  Modifiers modifier;
  Mode mode;
  uint32_t vertices;
};

constexpr Primitive kInputPrimitives[] = {
    {kPoint, Mode::kInputPoints, 1},
    {kLine, Mode::kInputLines, 2},
    {kTriangle, Mode::kTriangles, 3},
    {kLineAdjacency, Mode::kInputLinesAdjacency, 4},
    {kTriangleAdjacency, Mode::kInputTrianglesAdjacency, 6},
};

const Primitive* PrimitiveOf(const Variable& parameter) {
  for (const Primitive& primitive : kInputPrimitives) {
    if (parameter.Has(primitive.modifier)) return &primitive;
  }
  return nullptr;
}

bool IsStream(const Variable* parameter) {
  const Type* type = parameter->type;
  return type->Is(TypeKind::kObject) && FamilyOf(type->object) == ObjectFamily::kStream;
}

Mode TopologyOf(const Type* stream) {
  if (stream->Is(Object::kPointStream)) return Mode::kOutputPoints;
  return stream->Is(Object::kLineStream) ? Mode::kOutputLineStrip : Mode::kOutputTriangleStrip;
}

// Every parameter must ask for the same mode.
void Agree(EntryBuilder& e, const Variable& parameter, Mode mode, std::optional<Mode>& agreed) {
  if (!agreed) e.entry.modes.push_back({agreed.emplace(mode)});
  if (agreed != mode) {
    e.reporter().Error(parameter.token, "an earlier parameter has another kind of primitive");
  }
}

void AddCounts(EntryBuilder& e) {
  const auto number = [](const Attribute* attribute) {
    return attribute != nullptr ? attribute->Word(0) : 1;
  };
  const Attribute* vertices = e.Require(AttributeKind::kMaxVertexCount, "maxvertexcount(n)");
  e.entry.modes.push_back({Mode::kOutputVertices, number(vertices)});
  e.entry.modes.push_back({Mode::kInvocations, number(e.source.Find(AttributeKind::kInstance))});
}

}  // namespace

void BuildGeometryShader(EntryBuilder& e) {
  AddCounts(e);
  const auto stream_count =
      static_cast<uint32_t>(std::ranges::count_if(e.source.parameters, IsStream));
  if (stream_count > kMaxStreams) {
    e.reporter().Error(e.source.token, Concat("a shader has at most ", kMaxStreams, " streams"));
    return;
  }
  std::optional<Mode> input;
  std::optional<Mode> output;
  std::vector<ElementRange> streams;
  Invocation invocation = e.Plan(e.source, SignaturePoint::kComputeOut);
  for (const Variable* parameter : e.source.parameters) {
    const Type* type = parameter->type;
    if (IsStream(parameter)) {
      Agree(e, *parameter, TopologyOf(type), output);
      const auto number = static_cast<uint8_t>(streams.size());
      invocation.parameters.push_back({.value = e.builder().U32(number)});
      streams.push_back(e.outputs.Add(*parameter, type->element, SignaturePoint::kGeometryOut, 0,
                                      stream_count > 1 ? std::optional(number) : std::nullopt));
    } else if (const Primitive* primitive = PrimitiveOf(*parameter)) {
      Agree(e, *parameter, primitive->mode, input);
      // As in DXC, an array that holds nothing may have any size.
      if (!type->Is(TypeKind::kArray) ||
          (type->count != primitive->vertices && (LeafCount(type) != 0 || type->count == 0))) {
        e.reporter().Error(parameter->token, Concat("this primitive is an array of ",
                                                    primitive->vertices, " vertices"));
        return;
      }
      invocation.parameters.push_back({e.inputs.Add(
          *parameter, type->element, SignaturePoint::kGeometryVertexIn, type->count)});
    } else {
      e.AddParameter(invocation, *parameter, SignaturePoint::kGeometryIn,
                     SignaturePoint::kGeometryOut);
    }
  }
  if (!input) e.reporter().Error(e.source.token, "a geometry shader needs an input primitive");
  if (!output) e.reporter().Error(e.source.token, "a geometry shader needs a stream");

  e.module.SetStreams({&e.outputs, streams.data(), stream_count});
  e.Wrap(invocation);
  e.module.SetStreams({});
}

Value LowerStreamMethod(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const Streams& streams = call.f.module().streams();
  const Type* vertex = call.object_type()->element;
  const std::span<const ElementRange> all(streams.vertices, streams.count);
  const auto candidates = std::ranges::count(all, vertex, &ElementRange::type);
  if (candidates == 0) call.Refuse("needs a stream that a geometry shader was given");
  for (uint32_t i = 0; i < all.size(); ++i) {
    if (all[i].type != vertex) continue;
    if (candidates > 1) b.If(b.Binary(Op::kEqual, call.object, b.U32(i)));
    const bool appends = call.row.action == Action::kEmitVertex;
    if (appends) streams.outputs->Write(b, all[i], call[0]);
    const Value number = b.U32(i);
    b.Add(appends ? Op::kEmitVertex : Op::kEndPrimitive, core::kVoid,
          std::span(&number, all.size() > 1 ? 1 : 0));
    if (candidates > 1) b.EndIf();
  }
  return {};
}

}  // namespace umber::hlsl::reader
