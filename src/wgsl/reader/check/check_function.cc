// Functions' signatures, and entry points.
#include <utility>

#include "base/concat.h"
#include "wgsl/reader/check/checker.h"
#include "wgsl/reader/check/type_rules.h"

namespace umber::wgsl::reader {
namespace {

constexpr std::pair<AttributeKind, Stage> kStageAttributes[] = {
    {AttributeKind::kVertex, Stage::kVertex},
    {AttributeKind::kFragment, Stage::kFragment},
    {AttributeKind::kCompute, Stage::kCompute},
};

}  // namespace

void Checker::CheckFunction(const Node& node) {
  const Declaration& declaration = syntax_.declarations[current_];
  const uint32_t node_count = declaration.end_node - declaration.first_node;
  function_ = {.name = node.symbol(), .span = node.span};
  function_.body.Reserve(node_count, node_count / 2);
  signature_.attributes = TakeAttributes();
  signature_.parameters.clear();
  signature_.failed = false;
  signature_.interface_failed = signature_.attributes.failed;
  CheckStageAttributes(node.span);
  aliases_.BeginFunction();
}

void Checker::CheckStageAttributes(Span span) {
  const Attributes& attributes = signature_.attributes;
  signature_.stage = std::nullopt;
  if (attributes.written == 0) return;
  std::string_view complaint;
  for (const auto& [attribute, stage] : kStageAttributes) {
    if (!attributes.Has(attribute)) continue;
    if (signature_.stage) complaint = "an entry point can have only one stage";
    signature_.stage = stage;
  }
  const bool is_compute = attributes.Has(AttributeKind::kCompute);
  if (attributes.Has(AttributeKind::kWorkgroupSize) != is_compute) {
    complaint = is_compute ? "a compute shader needs '@workgroup_size'"
                           : "only a '@compute' function can have '@workgroup_size'";
  } else if (attributes.Has(AttributeKind::kSubgroupSize) && !is_compute) {
    complaint = "only a '@compute' function can have '@subgroup_size'";
  }
  if (complaint.empty()) return;
  diagnostics_.Error(span, std::string(complaint));
  signature_.interface_failed = true;
}

void Checker::CheckParameter(const Node& node) {
  Item type = Pop();
  const Type info = types()[type.type];
  if (!type.failed() && !IsPointer(type.type) &&
      (!info.Has(core::kHasHandle) || info.aggregate()) &&
      !CheckConstructible(builder_, type.type, "a parameter", type.span)) {
    type = {};
  }
  if (IsPointer(type.type) && SpaceOf(type.type) != Space::kFunction &&
      SpaceOf(type.type) != Space::kPrivate) {
    RequireFeature(LanguageFeature::kUnrestrictedPointerParameters,
                   "a parameter that points to shared memory", type.span);
  }
  signature_.failed |= type.failed();
  const IoDeclaration io = TakeSignatureIo(node.symbol(), type, node.span);
  if (signature_.stage) signature_.parameters.push_back(io);

  const Value value = ir().Name(ir().Param(type.type), node.symbol());
  aliases_.AddParameter();
  Item item = type.failed() ? Item() : ValueItem({type.type, value});
  item.root = value;
  DeclareLocal(node, item);
}

IoDeclaration Checker::TakeSignatureIo(Symbol name, const Item& type, Span span) {
  if (attributes_.written == 0) return {name, type.type, span};
  const Attributes attributes = TakeAttributes();
  const IoDeclaration io = {name, type.type, span, attributes.io.attributes,
                            attributes.io.has_interpolate};
  if (!signature_.stage) {
    diagnostics_.Error(span, "only an entry point's parameters and result can have attributes");
  } else if (attributes.failed || type.failed() || !CheckIoAttributes(builder_, io)) {
    signature_.interface_failed = true;
  }
  return io;
}

void Checker::CheckFunctionBody(const Node& node) {
  IoDeclaration result;
  signature_.return_type_failed = false;
  if (node.Has(kHasType)) {
    Item type = Pop();
    if (!type.failed() && !CheckConstructible(builder_, type.type, "a return type", type.span))
      type = {};
    signature_.return_type_failed = type.failed();
    signature_.failed |= type.failed();
    function_.return_type = type.type;
    result = TakeSignatureIo(Symbol::kNone, type, type.span);
  } else if (signature_.attributes.Has(AttributeKind::kMustUse)) {
    diagnostics_.Error(function_.span, "'@must_use' needs a return type");
  }
  // Static use finds an entry point by name, and a repeated name leads to its first declaration.
  const bool owns_name = order_.by_name[Index(function_.name)] == current_;
  if (signature_.stage && owns_name && !signature_.failed && !signature_.interface_failed) {
    AddEntryPoint(result);
  }
  in_function_ = true;
  control_.BeginFunction();
}

void Checker::AddEntryPoint(const IoDeclaration& result) {
  // Many entry points can share one long struct.
  constexpr uint64_t kStepsForEachValue = 16;
  size_t values = MembersOf(result.type).size();
  for (const IoDeclaration& parameter : signature_.parameters)
    values += MembersOf(parameter.type).size();
  if (!budget_.Spend(values * kStepsForEachValue, diagnostics_, function_.span,
                     "checking its entry points"))
    return;

  const Stage stage = *signature_.stage;
  InterfaceChecker inputs(builder_, stage, /*is_output=*/false);
  for (uint32_t i = 0; i < signature_.parameters.size(); ++i) {
    inputs.Add(signature_.parameters[i], i, MembersOf(signature_.parameters[i].type));
  }
  InterfaceChecker outputs(builder_, stage, /*is_output=*/true);
  if (result.type != core::kVoid && stage == Stage::kCompute) {
    diagnostics_.Error(result.span, "a compute shader cannot return a value");
  } else if (result.type != core::kVoid) {
    outputs.Add(result, 0, MembersOf(result.type));
  }

  const Attributes& attributes = signature_.attributes;
  if (attributes.subgroup_size) RequireWholeSubgroups(attributes);
  module_.entry_points.push_back({.name = function_.name,
                                  .stage = stage,
                                  .function = FunctionId{module_.functions.size()},
                                  .span = function_.span,
                                  .workgroup_size = attributes.workgroup_size,
                                  .subgroup_size = attributes.subgroup_size,
                                  .inputs = inputs.Finish(function_.span),
                                  .outputs = outputs.Finish(function_.span),
                                  .stage_checked = true});
}

// This is a pipeline-creation error even where both sizes are constants.
void Checker::RequireWholeSubgroups(const Attributes& attributes) {
  const Span span = function_.span;
  const auto as_u32 = [&](Value value) {
    return ir().TypeOf(value) == core::kU32
               ? value
               : builder_.Apply(Op::kConvert, core::kU32, {value}, span);
  };
  const Value left_over = builder_.Apply(
      Op::kRem, core::kU32,
      {as_u32(attributes.workgroup_size[0]), as_u32(attributes.subgroup_size)}, span);
  const Value is_whole = builder_.Apply(Op::kEqual, core::kBool, {left_over, ir().U32(0)}, span);
  builder_.Defer(
      {.kind = core::Override::Kind::kAssertion,
       .operands = {&is_whole, 1},
       .span = span,
       .name = module_.symbols.InternStable(
           "the workgroup's first dimension must be a multiple of the subgroup's size")});
}

void Checker::CheckFunctionEnd(const Node& node) {
  if (control_.EndFunction() && function_.return_type != core::kVoid) {
    diagnostics_.Error(node.span,
                       Concat("'", Text(function_.name), "' can end here without returning ",
                              Quote(function_.return_type)));
  }
  in_function_ = false;
  locals_.clear();

  Item item = {{}, signature_.failed ? Kind::kError : Kind::kFunction};
  if (signature_.stage) item.flags |= Item::kEntryPoint;
  if (!signature_.attributes.Has(AttributeKind::kMustUse)) item.flags |= Item::kMayIgnore;
  item.detail = function_.parameter_count();
  item.value = uses_[current_].definition = module_.AddFunction(std::move(function_));
  declared_[current_] = item;
}

}  // namespace umber::wgsl::reader
