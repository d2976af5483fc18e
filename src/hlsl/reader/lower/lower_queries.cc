// A ray query cannot be copied, so it is built where it will stay. A function that returns one is
// given a pointer to the caller's, and the variable that it returns is another name for that.
#include <algorithm>

#include "hlsl/reader/lower/function_lowering.h"

namespace umber::hlsl::reader {

void FunctionLowering::LocateReturnedQuery(const Expr& call, Place& place) {
  place = Place::At(builder_.Var(TypeOf(call.type)), call.type);
  LowerCall(call, place.root);
}

// Makes `query`, which may be in use already, be what `source` gives.
void FunctionLowering::BuildQuery(const Expr& source, Value query) {
  if (source.kind == ExprKind::kConstruct) return;
  // The callee must have no other way to reach the query that it builds.
  const auto may_name_query = [](const Expr* operand) {
    const Type* type = operand->type->innermost();
    return type->Is(Object::kRayQuery) ||
           (type->Is(TypeKind::kRecord) && HasObjects(type) && HasData(type));
  };
  const bool is_local = query && SpaceOf(builder_.TypeOf(query)) == Space::kFunction;
  if (is_local && IsReturnedQuery(source) &&
      std::ranges::none_of(source.operands, may_name_query)) {
    LowerCall(source, query);
  } else if (!query || PointerTo(Locate(source)) != query) {
    reporter().NotImplemented(source.token, "copying a ray query");
  }
}

// Returns whether the variable needs nothing more.
bool FunctionLowering::DeclareQuery(const Variable& variable) {
  const Expr* source = variable.initializer;
  Value& local = locals_[variable.index];
  if (&variable == function_->returned_query && result_query_) {
    local = result_query_;
    if (source != nullptr && IsReturnedQuery(*source)) LowerCall(*source, result_query_);
  } else if (source == nullptr || source->kind == ExprKind::kConstruct) {
    if (!local) Bind(variable, {});
  } else if (const Value query = PointerTo(Locate(*source))) {
    local = query;
  } else {
    return false;
  }
  return true;
}

}  // namespace umber::hlsl::reader
