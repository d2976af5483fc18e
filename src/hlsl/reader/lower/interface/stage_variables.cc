// The variables behind a signature's elements, and the code that reads and writes them.

#include "hlsl/reader/lower/interface/signature.h"
#include "hlsl/reader/lower/leaves.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

using core::Grain;
using core::Parts;

// Whether the options ask for Direct3D's meaning of a built-in, where Vulkan has another.
bool IsAsInDirect3d(const Element& element, const VulkanOptions& options) {
  switch (element.io.builtin) {
    case Builtin::kVertexIndex: return options.subtract_base_vertex;
    case Builtin::kInstanceIndex: return options.subtract_base_instance;
    case Builtin::kPosition:
      if (element.point == SignaturePoint::kPixelIn) return options.reciprocal_position_w;
      return options.invert_y && element.point != SignaturePoint::kHullPointOut;
    default: return false;
  }
}

// Calls `visit` for each element's part of a value, in order.
void Scatter(FoldingBuilder& b, IrTypes& types, const Type* type, Value value,
             absl::FunctionRef<void(Value)> visit) {
  if (!type->Is(TypeKind::kRecord)) return visit(value);
  for (const Field& field : type->record->fields) {
    if (LeafCount(field.type) == 0) continue;
    const FieldSlot slot = types.SlotOf(type, field);
    Value part = b.Extract(value, slot.member);
    if (field.bit_width != 0)
      part = b.ReadBits(part, {slot.bit_offset, field.bit_width}, field.type);
    Scatter(b, types, field.type, part, visit);
  }
}

Value Gather(FoldingBuilder& b, IrTypes& types, const Type* type, absl::FunctionRef<Value()> next) {
  const TypeId id = types.ValueType(type);
  if (LeafCount(type) == 0) return b.Zero(id);
  if (!type->Is(TypeKind::kRecord)) return next();
  Parts members;
  for (const Field& field : type->record->fields) {
    const Value part = Gather(b, types, field.type, next);
    const uint32_t offset = types.SlotOf(type, field).bit_offset;
    if (field.bit_width == 0) {
      members.push_back(part);
      continue;
    }
    if (offset == 0) members.push_back(b.Zero(b.types().Part(id, members.size())));
    members.back() = b.WriteBits(members.back(), {offset, field.bit_width}, part);
  }
  return b.Add(Op::kConstruct, id, members);
}

}  // namespace

// Moving an element can take an instruction for each of its scalars.
bool Signature::Afford(const Element& element) {
  return module_.Spend(LeafCount(element.type), element.declaration->token);
}

// For one vertex.
TypeId Signature::StoredType(const Element& element) {
  core::Types& types = module_.ir().types;
  const Builtin builtin = element.io.builtin;
  if (IsDistance(builtin)) {
    return types.Array(core::kF32, distance_counts_[builtin == Builtin::kClipDistances ? 0 : 1]);
  }
  if (builtin != Builtin::kNone) {
    const SystemValue& meaning = *element.meaning;
    return meaning.elements != 0 ? types.Array(meaning.type, meaning.elements) : meaning.type;
  }
  TypeId type = module_.TypeOf(element.type);
  while (element.has_row_variables && !types[type].scalar_or_vector()) type = types[type].element;
  if (types[type].scalar == Scalar::kBool) return types.WithScalar(type, Scalar::kU32);
  if (types[type].Has(core::kHasBool)) {
    module_.reporter().NotInSpirv(
        element.declaration->token,
        "passing an array of structs with bools between stages is not implemented");
  }
  return type;
}

// Vulkan reads interpolation only from a fragment's inputs, and wants those flat that are no
// floats.
core::IoAttributes Signature::StoredAttributes(const Element& element) const {
  const VulkanOptions& options = module_.program().options.vulkan;
  core::IoAttributes io = element.io;
  if (!options.reflect) io.semantic = Symbol::kNone;
  io.invariant &= io.builtin == Builtin::kPosition;
  io.as_in_direct3d = IsAsInDirect3d(element, options);

  const bool is_builtin = io.builtin != Builtin::kNone;
  const Scalar scalar = module_.ir().types[element.meaning->type].scalar;
  const bool is_pixel_input = element.point == SignaturePoint::kPixelIn;
  if (!is_pixel_input || is_builtin) io.interpolation = core::Interpolation::kPerspective;
  if (!is_pixel_input || (is_builtin && scalar != Scalar::kF32))
    io.sampling = core::Sampling::kCenter;
  if (is_pixel_input && (is_builtin ? IsInteger(scalar) : IsDiscrete(element.type))) {
    io.interpolation = core::Interpolation::kFlat;
  }
  return io;
}

Value Signature::AddVariable(Symbol name, TokenId token, TypeId type, core::IoAttributes io) {
  const core::Access access =
      space_ == Space::kInput ? core::Access::kRead : core::Access::kReadWrite;
  return variables_.emplace_back(module_.ir().AddGlobal(
      {.name = name,
       .type = PointerType(space_, type, access),
       .span = module_.reporter().SpanOf(token),
       .io = io,
       .resource = {.kept = module_.program().options.vulkan.preserve_interface}}));
}

Value Signature::VariableOf(Element& element) {
  if (element.value) return element.value;
  if (!element.rows.empty()) {
    for (Element& row : element.rows) VariableOf(row);
    return element.value = element.rows.front().value;
  }
  core::Module& ir = module_.ir();
  if (element.io.builtin != Builtin::kNone) {
    for (const GlobalId id : variables_) {
      if (ir.globals[id].io.builtin == element.io.builtin) return element.value = id;
    }
  }
  core::IoAttributes io = StoredAttributes(element);
  TypeId type = StoredType(element);
  if (element.vertices != 0) type = ir.types.Array(type, element.vertices);

  if (ir.is_library && space_ == Space::kInput && element.io.builtin != Builtin::kNone) {
    // Intrinsics read built-ins too, and an entry point may list only one variable for each.
    for (const GlobalId id : ir.live_globals) {
      const core::Global& other = ir.globals[id];
      if (other.io.builtin == io.builtin && other.io.sampling == io.sampling &&
          other.io.interpolation == io.interpolation &&
          other.type == PointerType(space_, type, core::Access::kRead)) {
        return element.value = variables_.emplace_back(id);
      }
    }
  }

  // Reflection knows the variables by DXC's names.
  Symbol name = Symbol::kNone;
  if (element.io.builtin == Builtin::kNone) {
    std::string text = space_ == Space::kInput ? "in.var." : "out.var.";
    name = ir.symbols.Intern(text.append(element.semantic.text));
  }
  element.value = AddVariable(name, element.declaration->token, type, io);
  const uint32_t rows = element.has_row_variables ? CountLocations(element.type) : 1;
  if (rows > 1)
    module_.reporter().NotInHlsl(element.declaration->token,
                                 "writing a packed array or matrix as HLSL is not implemented");
  for (uint32_t row = 1; row < rows; ++row) {
    ++*io.location;
    AddVariable(name, element.declaration->token, type, io);
  }
  return element.value;
}

void Signature::MakeVariables() {
  for (Element& element : elements_) VariableOf(element);
}

Value Signature::PointerTo(FoldingBuilder& b, Element& element, Value vertex, uint32_t row) {
  const Value variable = GlobalId{VariableOf(element).index() + row};
  return vertex ? b.Access(variable, vertex) : variable;
}

Value Signature::ReadBuiltin(FoldingBuilder& b, Builtin builtin) {
  for (const GlobalId id : variables_) {
    if (module_.ir().globals[id].io.builtin == builtin) return b.Load(id);
  }
  return b.Load(AddVariable(Symbol::kNone, TokenId::kNone, core::kU32, {.builtin = builtin}));
}

Value Signature::ReadElement(FoldingBuilder& b, Element& element, Value vertex) {
  const TypeId type = module_.TypeOf(element.type);

  if (!element.used || !Afford(element)) return b.Zero(type);
  if (element.io.builtin == Builtin::kHelperInvocation) return b.Add(Op::kIsHelper, core::kBool);
  if (element.has_row_variables) {
    uint32_t row = 0;
    return PutTogether(b, type, Grain::kVectors,
                       [&] { return b.Load(PointerTo(b, element, vertex, row++)); });
  }
  const Value pointer = PointerTo(b, element, vertex);
  if (IsDistance(element.io.builtin)) {
    uint32_t next = element.first_distance;
    return PutTogether(b, type, Grain::kScalars,
                       [&] { return b.Load(b.Access(pointer, b.U32(next++))); });
  }
  return Reshape(b, b.Load(pointer), type);
}

Value Signature::Read(FoldingBuilder& b, ElementRange range, Value vertex) {
  const TypeId type = module_.TypeOf(range.type);
  if (range.vertices != 0 && !vertex) {
    Parts all;
    for (uint32_t i = 0; i < range.vertices; ++i) all.push_back(Read(b, range, b.U32(i)));
    return b.Add(Op::kConstruct, b.types().Array(type, range.vertices), all);
  }
  uint32_t next = range.first;
  return Gather(b, module_.types(), range.type,
                [&] { return ReadElement(b, elements_[next++], vertex); });
}

void Signature::WriteElement(FoldingBuilder& b, Element& element, Value vertex, Value value) {
  const Builtin builtin = element.io.builtin;
  if (!Afford(element)) return;
  Parts parts;
  if (element.has_row_variables) {
    TakeApart(b, value, Grain::kVectors, parts);
    for (uint32_t row = 0; row < parts.size(); ++row) {
      const Value pointer = PointerTo(b, element, vertex, row);
      b.Store(pointer, Reshape(b, parts[row], Pointee(b.TypeOf(pointer))));
    }
    return;
  }
  const Value pointer = PointerTo(b, element, vertex);
  if (IsDistance(builtin)) {
    TakeApart(b, value, Grain::kScalars, parts);
    for (uint32_t i = 0; i < parts.size(); ++i) {
      const Value distance = b.ConvertScalars(Scalar::kF32, parts[i]);
      b.Store(b.Access(pointer, b.U32(element.first_distance + i)), distance);
    }
    return;
  }
  b.Store(pointer, Reshape(b, value, Pointee(b.TypeOf(pointer))));
}

void Signature::Write(FoldingBuilder& b, ElementRange range, Value value, Value vertex) {
  if (range.count == 0) return;
  if (range.vertices != 0 && !vertex) {
    for (uint32_t i = 0; i < range.vertices; ++i) Write(b, range, b.Extract(value, i), b.U32(i));
    return;
  }
  uint32_t next = range.first;
  Scatter(b, module_.types(), range.type, value,
          [&](Value part) { WriteElement(b, elements_[next++], vertex, part); });
}

void Signature::WritePart(FoldingBuilder& b, Element& element, Value vertex,
                          std::span<const Value> indices, Value value) {
  const Builtin builtin = element.io.builtin;
  if (indices.empty()) return WriteElement(b, element, vertex, value);
  if (element.has_row_variables) {
    module_.reporter().NotImplemented(element.declaration->token,
                                      "writing part of a packed output");
    return;
  }
  const Value pointer = PointerTo(b, element, vertex);
  if (builtin == Builtin::kNone) {
    const Value part = b.Access(pointer, indices);
    return b.Store(part, Reshape(b, value, Pointee(b.TypeOf(part))));
  }

  // A built-in's scalars are in one row.
  Value first = b.U32(element.first_distance);
  const Type* type = element.type;
  for (const Value index : indices) {
    type = PartType(type, 0);
    const Value position = b.AsUnsigned(index);
    first = b.Binary(Op::kAdd, first, b.Binary(Op::kMul, position, b.U32(LeafCount(type))));
  }
  const core::Type stored = b.types()[Pointee(b.TypeOf(pointer))];
  Parts scalars;
  TakeApart(b, value, Grain::kScalars, scalars);
  for (uint32_t i = 0; i < scalars.size(); ++i) {
    const Value at = b.Binary(Op::kAdd, first, b.U32(i));
    const Value scalar = b.ConvertScalars(stored.scalar, scalars[i]);
    b.Store(stored.kind == core::TypeKind::kScalar ? pointer : b.Access(pointer, at), scalar);
  }
}

}  // namespace umber::hlsl::reader
