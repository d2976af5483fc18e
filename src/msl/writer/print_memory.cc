// Prints the reads, stores and atomic operations that depend on how Metal lays memory out.
#include "core/analysis/pointers.h"
#include "core/transform/pass_tools.h"
#include "msl/writer/printer.h"

namespace umber::msl::writer {
namespace {

// The composite that a path's last index picks from.
TypeId LastWhole(const core::Module& module, const core::Body& body, const Instruction& path) {
  return TypeAt(module, Pointee(module.TypeOf(body, path.base())),
                path.indices().first(path.indices().size() - 1));
}

// A place, and the component of it that a pointer picks, if it picks one.
struct Component {
  Instruction vector;  // Its indices may be none.
  Value index;
};

Component SplitComponent(const core::Module& module, const core::Body& body, const Value& pointer) {
  const TypeId type = module.TypeOf(body, pointer);
  if (!pointer.is_local() || body.op(pointer.local()) != Op::kAccess) {
    return {{Op::kAccess, 0, type, {&pointer, 1}}, {}};
  }
  const Instruction path = body[pointer.local()];
  const TypeId whole = LastWhole(module, body, path);
  if (module.types[whole].kind != TypeKind::kVector) return {path, {}};
  if (path.indices().size() == 1) {
    return {SplitComponent(module, body, path.operands[0]).vector, path.operands.back()};
  }
  return {{Op::kAccess, path.flags, WithPointee(type, whole),
           path.operands.first(path.operands.size() - 1)},
          path.operands.back()};
}

}  // namespace

bool Printer::IsPacked(const Instruction& path) {
  if (path.indices().empty()) return false;
  const TypeId whole = LastWhole(module_, *body_, path);
  return !IsFixed(whole) && layouts_.IsPacked(whole, NumberOf(module_, path.operands.back()));
}

// The library's functions and `as_type` do not take a packed vector for a plain one.
void Printer::PrintPart(const Instruction& path) {
  const TypeId type = Pointee(path.type);
  if (module_.types[type].kind == TypeKind::kVector && IsPacked(path)) {
    PrintType(type);
    out_ << '(';
    PrintPath(path);
    out_ << ')';
  } else if (SpaceOf(path.type) == Space::kHandle &&
             bindings_[GlobalOf(*body_, path.base()).global()].is_descriptor_table) {
    const core::Type handle = module_.types[type];
    const bool is_pointer = handle.kind == TypeKind::kBufferHandle &&
                            module_.types[handle.element].kind != TypeKind::kArray;
    out_ << (is_pointer ? "(*" : "");
    PrintPath(path);
    out_ << (is_pointer ? ".value)" : ".value");
  } else {
    PrintPath(path);
  }
}

// Storing to a plain vector of three may write the padding after it, and storing to a component may
// write back the others, which HLSL lets other threads own. Such a store goes through a cast.
void Printer::PrintAssignment(Value pointer, Value value) {
  const TypeId type = TypeOf(pointer);
  const Space space = SpaceOf(type);
  if (space != Space::kStorage && space != Space::kWorkgroup)
    return text::Printer::PrintAssignment(pointer, value);
  const auto [vector, index] = SplitComponent(module_, *body_, pointer);
  const bool has_padding = space == Space::kStorage &&
                           module_.types[Pointee(vector.type)].kind == TypeKind::kVector &&
                           module_.types[Pointee(vector.type)].count == 3 && !IsPacked(vector);
  if (!has_padding && !(index && module_.resources_are_values))
    return text::Printer::PrintAssignment(pointer, value);

  out_ << (index ? "((" : "*(") << (space == Space::kStorage ? "device " : "threadgroup ")
       << (index ? "" : "packed_");
  PrintType(Pointee(type));
  out_ << "*)&";
  PrintPath(vector);
  if (index) {
    out_ << ")[";
    Print(index);
    out_ << ']';
  }
  out_ << " = ";
  Print(value);
}

// One of HLSL's may differ in sign from its atomic. In an array of buffers it works on a plain
// number, or even on a vector's component.
void Printer::PrintAtomic(std::string_view name, const Instruction& atomic) {
  const Value pointer = atomic.pointer();
  const TypeId pointer_type = TypeOf(pointer);
  if (SpaceOf(pointer_type) == Space::kTexel) return PrintTextureAtomic(name, atomic);
  const core::Type held = module_.types[Pointee(pointer_type)];
  const TypeId type =
      atomic.op == Op::kAtomicLoad ? ScalarType(held.scalar) : TypeOf(atomic.stored_value());
  const bool in_device = SpaceOf(pointer_type) == Space::kStorage;
  if (type != core::kI32 && type != kU32) {
    const bool is_extreme = atomic.op == Op::kAtomicMax || atomic.op == Op::kAtomicMin;
    if (!is_extreme || type != ScalarType(Scalar::kU64) || !in_device ||
        atomic.type != core::kVoid) {
      return RefuseMissing("an atomic operation of this kind and type");
    }
    RequireVersion(MslVersion::k2_4, "a 64-bit atomic operation");
    name = atomic.op == Op::kAtomicMax ? "atomic_max_explicit" : "atomic_min_explicit";
  }

  out_ << name << '(';
  if (held.kind != TypeKind::kAtomic || ScalarType(held.scalar) != type) {
    out_ << (in_device ? "(device atomic_" : "(threadgroup atomic_");
    PrintType(type);
    out_ << "*)";
  }
  const auto [place, index] = SplitComponent(module_, *body_, pointer);
  out_ << '&';
  PrintPath(place);
  if (index) {
    out_ << " + ";
    Print(index, Precedence::kMultiplicative);
  }
  for (const Value value : atomic.operands.subspan(1)) PrintMore({value});
  out_ << (atomic.op == kCompareExchange ? ")" : ", memory_order_relaxed)");
}

}  // namespace umber::msl::writer
