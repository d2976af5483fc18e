#include "core/transform/natural_layouts/natural_layouts.h"

#include <functional>
#include <map>

#include "base/id_table.h"
#include "core/transform/by_parts.h"
#include "core/transform/decompose_access.h"
#include "core/transform/direct_variable_access.h"
#include "core/transform/natural_layouts/forms.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

using Kind = Form::Kind;

// Notes the innermost member on the way to a number that has an atomic operation.
void NoteAtomic(const Module& module, const Body& body, Value pointer,
                std::map<GlobalId, AtomicMembers>& found) {
  const Type target = module.types[Pointee(module.TypeOf(body, pointer))];
  if (target.kind == TypeKind::kAtomic || target.size != 4) return;
  const auto [root, indices] = ChainOf(body, pointer);
  if (root.is_local()) return;
  std::pair<TypeId, uint32_t> innermost = {kVoid, 0};
  TypeId type = Pointee(module.TypeOfNonLocal(root));
  for (const Value index : indices) {
    if (module.types[type].kind == TypeKind::kStruct) innermost = {type, NumberOf(module, index)};
    type = module.types.Part(type, NumberOf(module, index));
  }
  found[root.global()].insert(innermost);
}

std::map<GlobalId, AtomicMembers> FindAtomics(const Module& module) {
  constexpr Features kAtomics = Features::With(ops::kAtomic);
  std::map<GlobalId, AtomicMembers> found;
  ForEachInstruction(module, kAtomics, [&](const Body& body, uint32_t i) {
    if (module.types[body.type(i)].scalar != Scalar::kU64)
      NoteAtomic(module, body, body[i].pointer(), found);
  });
  return found;
}

// What a pointer into a changed variable has become.
struct Place {
  const Form* form = nullptr;
  TypeId type = kVoid;  // What it pointed to before.
  Value pointer = {};   // For a spread vector, to the struct that holds it.
  uint32_t member = 0;  // Of a spread vector's first component.
  // The column of a row-major matrix, or the component of a spread vector, that has been chosen.
  Value index = {};
};

Place Step(Builder& b, const Place& place, Value index) {
  const Form& form = *place.form;
  const TypeId type = PartTypeAt(b, place.type, index);
  switch (form.kind) {
    case Kind::kStruct: {
      const Form::Part part = form.parts[b.constants()[index.constant()].bits];
      const bool is_member = part.form->kind != Kind::kSpread && part.form->kind != Kind::kNothing;
      return {part.form, type,
              is_member ? b.Access(place.pointer, b.U32(part.member)) : place.pointer, part.member};
    }
    case Kind::kElements: {
      const Value indices[] = {index, b.U32(0)};
      return {form.parts[0].form, type,
              b.Access(place.pointer, std::span(indices, form.is_padded ? 2 : 1))};
    }
    case Kind::kRows: {
      if (!place.index) return {&form, type, place.pointer, 0, index};
      // Only the scalar's type matters, so any matrix of those will do.
      const TypeId rows = MatrixType(b.types()[type].scalar, 4, 4);
      const Place row = Step(b, {form.parts[0].form, rows, place.pointer}, index);
      return Step(b, row, place.index);
    }
    case Kind::kSpread: return {&form, type, place.pointer, place.member, index};
    case Kind::kNothing: return {&form, type};
    default: return {&form, type, b.Access(place.pointer, index)};
  }
}

bool IsWholeTranspose(const Place& place) {
  return place.form->kind == Kind::kRows && !place.index &&
         place.form->parts[0].form->kind == Kind::kSame;
}

TypeId Transposed(const Types& types, TypeId matrix) {
  const Type type = types[matrix];
  return MatrixType(type.scalar, types[type.element].count, type.count);
}

// The same matrix in another layout.
Value Relaid(Builder& b, TypeId type, Value matrix) {
  if (const auto copy = b.Match(matrix, Op::kCopyLogical)) matrix = copy->operand();
  return b.TypeOf(matrix) == type ? matrix : b.Add(Op::kCopyLogical, type, {matrix});
}

Value LoadSpread(Builder& b, const Place& place) {
  const auto component = [&](Value index) {
    return b.Load(b.Access(place.pointer, b.U32(place.member + NumberOf(b, index))));
  };
  if (!place.index) return BuildByParts(b, place.type, component);
  if (place.index.is_constant()) return component(place.index);
  return PartAt(b, BuildByParts(b, place.form->type, component), place.index);
}

bool Spend(Rewriter& b) {
  return !b.context().diagnostics.failed() &&
         b.context().Spend(4, b.location(), "copying this buffer");
}

Value LoadPlace(Rewriter& b, const Place& place) {
  if (!Spend(b)) return b.Zero(place.type);
  switch (place.form->kind) {
    case Kind::kSame: return b.Load(place.pointer);
    case Kind::kNothing: return b.Zero(place.type);
    case Kind::kSpread: return LoadSpread(b, place);
    case Kind::kAtomic:
      return b.Bitcast(
          place.type, b.Add(Op::kAtomicLoad, b.types()[place.form->type].element, {place.pointer}));
    default: break;
  }
  if (IsWholeTranspose(place)) {
    const TypeId columns = Transposed(b.types(), place.form->type);
    return Relaid(b, place.type, b.Add(Op::kTranspose, columns, {b.Load(place.pointer)}));
  }
  return BuildByParts(b, place.type,
                      [&](Value index) { return LoadPlace(b, Step(b, place, index)); });
}

void StorePlace(Rewriter& b, const Place& place, Value value) {
  if (!Spend(b) || place.form->kind == Kind::kNothing) return;
  if (place.form->kind == Kind::kSame) return b.Store(place.pointer, value);
  if (place.form->kind == Kind::kAtomic) {
    const Value bits = b.Bitcast(b.types()[place.form->type].element, value);
    b.Add(Op::kAtomicStore, kVoid, {place.pointer, bits});
  } else if (IsWholeTranspose(place)) {
    const Value columns = Relaid(b, Transposed(b.types(), place.form->type), value);
    b.Store(place.pointer, b.Add(Op::kTranspose, place.form->type, {columns}));
  } else {
    ForEachPart(b, value,
                [&](Value index, Value part) { StorePlace(b, Step(b, place, index), part); });
  }
}

// v * transpose(m) is m * v, which is how HLSL's `mul` was written.
Replacement MultiplyUntransposed(Builder& b, const Instruction& product) {
  if (b.types()[product.type].kind != TypeKind::kVector) return kKeep;
  if (const auto matrix = b.Match(product.rhs(), Op::kTranspose)) {
    return b.Add(product.op, product.type, {matrix->operand(), product.lhs()}, product.flags);
  }
  if (const auto matrix = b.Match(product.lhs(), Op::kTranspose)) {
    return b.Add(product.op, product.type, {product.rhs(), matrix->operand()}, product.flags);
  }
  return kKeep;
}

class LayoutChanger {
 public:
  explicit LayoutChanger(PassContext& context) : context_(context), module_(context.module) {}

  void Run() {
    if (!ChooseForms()) return;
    constexpr Features kOps =
        Features::With(ops::kAtomic) | Features{Op::kAccess, Op::kArrayLength, Op::kLoad,
                                                Op::kStore,  Op::kCopyLogical, Op::kMatrixMul};
    Rewriter rewriter(context_);
    for (const FunctionId id : module_.live_functions) {
      places_.assign(module_.functions[id].body.size(), {});
      rewriter.Rewrite(id, kOps, std::bind_front(&LayoutChanger::Rewrite, this));
    }
    if (!as_words_.empty()) DecomposeAccess(context_, as_words_);
  }

 private:
  // Returns whether any variable changes.
  bool ChooseForms() {
    std::map<GlobalId, AtomicMembers> atomics = FindAtomics(module_);
    std::map<Space, Forms*> shared;
    bool changes = false;
    for (const GlobalId id : module_.live_globals) {
      const TypeId pointer = module_.globals[id].type;
      const Space space = SpaceOf(pointer);
      const bool has_atomics = atomics.contains(id);
      if (!IsBufferSpace(space) && !has_atomics) continue;
      if (!has_atomics && !shared.contains(space)) {
        shared[space] = &forms_.emplace_back(module_, space);
      }
      Forms& forms = has_atomics ? forms_.emplace_back(module_, space, std::move(atomics[id]))
                                 : *shared[space];
      const Form* form = forms.OfVariable(Pointee(pointer));
      if (form != nullptr && form->kind == Kind::kSame) continue;
      changes = true;
      if (form != nullptr) {
        variables_[id] = {form, Pointee(pointer), id};
        const TypeId contents = form->kind == Kind::kNothing ? kU32 : form->type;
        module_.globals.Edit(id).type = WithPointee(pointer, contents);
      } else if (!has_atomics) {
        as_words_.push_back(id);
      } else {
        context_.diagnostics.Error(module_.globals[id].span,
                                   "atomic operations in this layout are not implemented");
        return false;
      }
    }
    return changes;
  }

  Replacement Rewrite(Rewriter& b, const Instruction& instruction) {
    if (instruction.op == Op::kMatrixMul) return MultiplyUntransposed(b, instruction);
    if (instruction.op == Op::kCopyLogical) {
      if (b.types()[instruction.type].kind != TypeKind::kMatrix) return kKeep;
      return Relaid(b, instruction.type, instruction.operand());
    }
    const Value pointer = b.old_function().body[b.old_position()].pointer();
    Place place = pointer.is_local() ? places_[pointer.local()] : variables_.Get(pointer.global());
    if (place.form == nullptr) return kKeep;
    switch (instruction.op) {
      case Op::kLoad: return LoadPlace(b, place);
      case Op::kStore: StorePlace(b, place, instruction.stored_value()); return kDone;
      case Op::kAccess:
        for (const Value index : instruction.indices()) place = Step(b, place, index);
        // A part that has not changed needs nothing more.
        if (place.form->kind != Kind::kSame) places_[b.old_position()] = place;
        return place.pointer;
      case Op::kAtomicExchange:
        if (instruction.type != kF32) return kKeep;
        return b.Bitcast(
            kF32, b.Add(instruction.op, kU32, {place.pointer, b.Bitcast(kU32, instruction.rhs())}));
      default: return kKeep;
    }
  }

  PassContext& context_;
  Module& module_;
  std::deque<Forms> forms_;
  IdTable<GlobalId, Place> variables_;
  std::vector<GlobalId> as_words_;
  std::vector<Place> places_;  // By position in the old body.
};

}  // namespace

void MakeLayoutsNatural(PassContext& context) {
  if (context.module.LiveFeatures().Has(Trait::kSharedPointerParameter)) {
    SpecializeCalls(context, {.shared_pointers = true});
  }
  if (!context.diagnostics.failed()) LayoutChanger(context).Run();
}

}  // namespace umber::core
