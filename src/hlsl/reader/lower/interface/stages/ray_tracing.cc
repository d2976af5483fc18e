// The ray tracing stages. Each parameter is a variable that the stage shares with its caller.
#include "base/concat.h"
#include "hlsl/reader/lower/interface/entry_builder.h"

namespace umber::hlsl::reader {
namespace {

using core::Stage;

std::span<const Space> ParametersOf(Stage stage) {
  static constexpr Space kHit[] = {Space::kIncomingRayPayload, Space::kHitAttribute};
  static constexpr Space kCallable[] = {Space::kIncomingCallableData};
  switch (stage) {
    case Stage::kAnyHit:
    case Stage::kClosestHit: return kHit;
    case Stage::kMiss: return std::span(kHit).first(1);
    case Stage::kCallable: return kCallable;
    default: return {};
  }
}

}  // namespace

void BuildRayTracingShader(EntryBuilder& e) {
  const std::span<const Space> spaces = ParametersOf(e.entry.stage);
  if (!e.source.type->Is(TypeKind::kVoid) || e.source.parameters.size() != spaces.size()) {
    e.reporter().Error(e.source.token, Concat("this stage returns void, and has ", spaces.size(),
                                              spaces.size() == 1 ? " parameter" : " parameters"));
    return;
  }
  Invocation invocation = {e.source};
  for (size_t i = 0; i < spaces.size(); ++i) {
    const Variable& parameter = *e.source.parameters[i];
    const bool is_attribute = spaces[i] == Space::kHitAttribute;
    if (!parameter.type->Is(TypeKind::kRecord) || !parameter.Has(kIn) ||
        parameter.Has(kOut) == is_attribute) {
      e.reporter().Error(parameter.token, is_attribute ? "hit attributes must be an 'in' struct"
                                                       : "a payload must be an 'inout' struct");
    }
    const TypeId type = e.module.TypeOf(parameter.type, parameter.token);
    if (e.module.ir().types[type].Has(core::kHasHandle)) {
      e.reporter().Error(parameter.token, "a resource cannot pass between stages");
    }
    const core::Access access = is_attribute ? core::Access::kRead : core::Access::kReadWrite;
    invocation.parameters.push_back({.value = e.AddGlobal(parameter, spaces[i], access)});
  }
  e.Wrap(invocation);
}

}  // namespace umber::hlsl::reader
