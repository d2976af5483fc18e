// Hull and domain shaders.
#include <algorithm>

#include "base/concat.h"
#include "hlsl/reader/lower/interface/entry_builder.h"

namespace umber::hlsl::reader {
namespace {

using Choice = EntryBuilder::Choice;

constexpr Choice kDomains[] = {
    {"tri", Mode::kTriangles}, {"quad", Mode::kQuads}, {"isoline", Mode::kIsolines}};

// Vulkan has no `pow2`.
constexpr Choice kPartitionings[] = {{"integer", Mode::kSpacingEqual},
                                     {"fractional_even", Mode::kSpacingFractionalEven},
                                     {"fractional_odd", Mode::kSpacingFractionalOdd}};

constexpr Choice kTopologies[] = {{"point", Mode::kPointMode},
                                  {"line", std::nullopt},
                                  {"triangle_cw", Mode::kClockwise},
                                  {"triangle_ccw", Mode::kCounterClockwise}};

const Function* FindPatchFunction(EntryBuilder& e) {
  const Attribute* named = e.Require(AttributeKind::kPatchConstantFunc, "patchconstantfunc(name)");
  if (named == nullptr) return nullptr;
  const std::string_view name = named->arguments[0].text;
  const Function* found = nullptr;
  for (const Function* function : e.module.program().functions) {
    if (function->body != nullptr && function->this_type == nullptr &&
        e.module.ir().symbols[function->name] == name) {
      found = function;
    }
  }
  if (found == nullptr)
    e.reporter().Error(named->token, Concat("there is no function '", name, "'"));
  return found;
}

// Both functions of a hull shader see the same control points.
void AddPatch(EntryBuilder& e, Invocation& invocation, const Variable& parameter,
              ElementRange points, Signature* source = nullptr) {
  if (points.type != parameter.type->element || points.vertices != parameter.type->count) {
    e.reporter().Error(parameter.token,
                       "this patch does not have the type and count of the control points");
  }
  invocation.parameters.push_back({.input = points, .source = source});
}

ElementRange AddInputPoints(EntryBuilder& e, const Variable& parameter, SignaturePoint point) {
  const Type* patch = parameter.type;
  if (patch->count == 0) e.reporter().Error(parameter.token, "a patch needs at least one point");
  return e.inputs.Add(parameter, patch->element, point, patch->count);
}

void AddInputPatch(EntryBuilder& e, Invocation& invocation, const Variable& parameter,
                   ElementRange& points) {
  if (!points) points = AddInputPoints(e, parameter, SignaturePoint::kHullPointIn);
  AddPatch(e, invocation, parameter, points);
}

}  // namespace

// Every invocation makes one control point, and then the first makes the patch constants.
void BuildHullShader(EntryBuilder& e) {
  constexpr int64_t kMaxControlPoints = 32;
  e.Choose(e.source.Find(AttributeKind::kDomain), kDomains);
  const Choice* partitioning =
      e.Choose(e.source.Find(AttributeKind::kPartitioning), kPartitionings);
  e.module.SetSpacing(partitioning != nullptr ? partitioning->mode : Mode::kSpacingEqual);
  e.Choose(e.Require(AttributeKind::kOutputTopology, "outputtopology(kind)"), kTopologies);
  const Attribute* stated =
      e.Require(AttributeKind::kOutputControlPoints, "outputcontrolpoints(n)");
  const Function* patch_function = FindPatchFunction(e);
  if (stated == nullptr || patch_function == nullptr) return;
  if (stated->arguments[0].number < 0 || stated->arguments[0].number > kMaxControlPoints) {
    e.reporter().Error(stated->token, Concat("a patch has at most ", kMaxControlPoints, " points"));
    return;
  }
  const uint32_t count = std::max(stated->Word(0), 1U);
  e.entry.modes.push_back({Mode::kOutputVertices, count});

  ElementRange input_points;
  Invocation point = e.Plan(e.source, SignaturePoint::kHullPointOut, count);
  ElementRange output_points = point.result;
  for (const Variable* parameter : e.source.parameters) {
    if (parameter->type->Is(Object::kInputPatch)) {
      AddInputPatch(e, point, *parameter, input_points);
    } else {
      e.AddParameter(point, *parameter, SignaturePoint::kHullIn, SignaturePoint::kHullPointOut,
                     count);
      if (!output_points) output_points = point.parameters.back().output;
    }
  }
  if (!e.inputs.Has(Builtin::kInvocationId)) {
    e.reporter().Error(e.source.token,
                       "a hull shader needs an input with 'SV_OutputControlPointID'");
  }

  Invocation patch = e.Plan(*patch_function, SignaturePoint::kPatchOut);
  for (const Variable* parameter : patch_function->parameters) {
    if (parameter->type->Is(Object::kInputPatch)) {
      AddInputPatch(e, patch, *parameter, input_points);
    } else if (parameter->type->Is(Object::kOutputPatch)) {
      AddPatch(e, patch, *parameter, output_points, &e.outputs);
    } else {
      e.AddParameter(patch, *parameter, SignaturePoint::kPatchIn, SignaturePoint::kPatchOut);
    }
  }

  if (!e.Begin({&point, &patch})) return;
  FoldingBuilder& b = e.builder();
  const Value id = e.inputs.ReadBuiltin(b, Builtin::kInvocationId);
  e.Invoke(point, id);
  b.Add(Op::kPatchBarrier);
  b.If(b.Binary(Op::kEqual, id, b.U32(0)));
  e.Invoke(patch);
  b.EndIf();
  e.End();
  e.module.SetSpacing(std::nullopt);
}

void BuildDomainShader(EntryBuilder& e) {
  e.Choose(e.Require(AttributeKind::kDomain, "domain(kind)"), kDomains);
  Invocation invocation = e.Plan(e.source, SignaturePoint::kDomainOut);
  for (const Variable* parameter : e.source.parameters) {
    if (parameter->type->Is(Object::kOutputPatch)) {
      invocation.parameters.push_back(
          {AddInputPoints(e, *parameter, SignaturePoint::kDomainPointIn)});
    } else {
      e.AddParameter(invocation, *parameter, SignaturePoint::kDomainIn, SignaturePoint::kDomainOut);
    }
  }
  e.Wrap(invocation);
}

}  // namespace umber::hlsl::reader
