#include "core/transform/split_long_vectors.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "core/transform/by_parts.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

constexpr uint32_t kChunk = 4;

// Scalars and short vectors, whose components in order are those of one vector.
using Pieces = absl::InlinedVector<Value, 8>;

constexpr uint32_t ChunkCount(uint32_t components) { return (components + kChunk - 1) / kChunk; }

constexpr Features kMoves = Features::With(Effect::kControl) |
                            Features{Op::kCall, Op::kParam,       Op::kStore,          Op::kVar,
                                     Op::kLoad, Op::kDereference, Op::kBufferContents, Op::kLet};
constexpr Features kComponentWise =
    Features::With(ops::kNumeric | ops::kDerivative | ops::kSubgroup) -
    Features{Op::kDistance,  Op::kFaceForward, Op::kLength,
             Op::kNormalize, Op::kReflect,     Op::kRefract};

// Gives each type and constant its form in chunks.
class Chunked {
 public:
  explicit Chunked(Module& module) : types_(module.types), constants_(module.constants) {}

  bool IsLong(TypeId type) const {
    return !IsFixed(type) && types_[type].kind == TypeKind::kVector;
  }

  TypeId Of(TypeId type) {
    if (IsFixed(Pointee(type))) return type;
    if (IsPointer(type)) return WithPointee(type, Of(Pointee(type)));
    if (const auto known = known_types_.find(type); known != known_types_.end())
      return known->second;
    const TypeId result = Make(type);
    known_types_.emplace(type, result);
    return result;
  }

  ConstId Of(ConstId id) {
    const Constant constant = constants_[id];
    const TypeId type = Of(constant.type);
    if (type == constant.type) return id;
    if (const auto known = known_constants_.find(id); known != known_constants_.end()) {
      return known->second;
    }
    const Type info = types_[constant.type];
    std::vector<ConstId> parts;
    if (info.kind == TypeKind::kVector) {
      for (uint32_t first = 0; first < info.count; first += kChunk) {
        ConstId components[kChunk];
        for (uint32_t i = 0; i < kChunk; ++i) {
          components[i] = constants_.Element(id, std::min(first + i, info.count - 1));
        }
        parts.push_back(constants_.Composite(types_[type].element, components));
      }
    } else {
      const uint32_t count = info.kind == TypeKind::kStruct ? info.count : constant.stored;
      for (uint32_t i = 0; i < count; ++i) parts.push_back(Of(constants_.Element(id, i)));
    }
    const ConstId result = constants_.Composite(type, parts);
    known_constants_.emplace(id, result);
    return result;
  }

 private:
  TypeId Make(TypeId type) {
    const Type info = types_[type];
    if (info.kind == TypeKind::kVector) {
      return types_.Array(VectorType(info.scalar, kChunk), ChunkCount(info.count), /*stride=*/0);
    }
    if (info.kind == TypeKind::kArray) {
      const TypeId element = Of(info.element);
      return element == info.element ? type : types_.Array(element, info.count, /*stride=*/0);
    }
    if (info.kind != TypeKind::kStruct) return type;
    const Struct original = types_.StructOf(type);
    std::vector<Member> members(original.members.begin(), original.members.end());
    bool changed = false;
    for (Member& member : members) {
      const TypeId part = Of(member.type);
      changed |= std::exchange(member.type, part) != part;
    }
    return changed ? types_.AddStruct({original.name, members}, /*size=*/0, /*align=*/0) : type;
  }

  Types& types_;
  Constants& constants_;
  absl::flat_hash_map<TypeId, TypeId> known_types_;
  absl::flat_hash_map<ConstId, ConstId> known_constants_;
};

class VectorSplitter {
 public:
  explicit VectorSplitter(PassContext& context)
      : context_(context), module_(context.module), chunked_(module_), b_(context) {}

  void Run() {
    for (const GlobalId id : module_.live_globals) {
      const Global& global = module_.globals[id];
      const TypeId type = chunked_.Of(global.type);
      if (type == global.type) continue;
      old_global_types_.emplace(id, global.type);
      Global& changed = module_.globals.Edit(id);
      changed.type = type;
      if (changed.initializer) changed.initializer = chunked_.Of(changed.initializer.constant());
    }
    for (const FunctionId id : CalleesFirst(module_)) {
      Function copy =
          b_.Copy(module_.functions[id], Features::CoreOps(),
                  [&](Rewriter&, const Instruction& instruction) { return Rewrite(instruction); });
      if (context_.diagnostics.failed()) return;
      copy.return_type = chunked_.Of(copy.return_type);
      if (std::exchange(changed_, false)) Builder(module_, copy).EraseUnused();
      module_.functions.Replace(id, std::move(copy));
    }
  }

 private:
  TypeId OldType(uint32_t operand) const {
    const Body& old = b_.old_function().body;
    const Value value = old[b_.old_position()].argument(operand);
    if (value.is_global()) {
      const auto known = old_global_types_.find(value.global());
      if (known != old_global_types_.end()) return known->second;
    }
    return module_.TypeOf(old, value);
  }

  uint32_t Components(TypeId type) const { return module_.types[type].count; }
  TypeId Short(TypeId like, uint32_t components) const {
    return VectorType(module_.types[like].scalar, components);
  }

  Replacement Rewrite(const Instruction& original) {
    bool affected = chunked_.Of(original.type) != original.type;
    bool has_long_operand = false;
    for (uint32_t i = 0; i < original.operands.size(); ++i) {
      const TypeId type = OldType(i);
      affected |= chunked_.Of(type) != type;
      has_long_operand |= chunked_.IsLong(type);
    }
    if (!affected || context_.diagnostics.failed()) return kKeep;
    changed_ = true;
    Pieces operands(original.operands.begin(), original.operands.end());
    for (Value& operand : operands) {
      if (operand.is_constant()) operand = chunked_.Of(operand.constant());
    }
    const Instruction instruction = {original.op, original.flags, original.type, operands};
    const uint32_t size = b_.body().size();
    const Value result = Split(instruction, has_long_operand || chunked_.IsLong(original.type));
    // A pass that has failed leaves its work unfinished.
    static_cast<void>(
        context_.Spend(b_.body().size() - size, b_.location(), "splitting long vectors"));
    return result;
  }

  Value Split(const Instruction& instruction, bool is_long) {
    const Op op = instruction.op;
    const TypeId type = instruction.type;
    if (op == Op::kAccess || op == Op::kExtract || op == Op::kIndex) return Select(instruction);
    if (!is_long || kMoves.Has(op) || (op == Op::kConstruct && !chunked_.IsLong(type))) {
      return b_.Add(op, chunked_.Of(type), instruction.operands, instruction.flags);
    }
    switch (op) {
      case Op::kConstruct: {
        Pieces pieces;
        for (uint32_t i = 0; i < instruction.operands.size(); ++i) {
          const Pieces more = Unpack(instruction, i);
          pieces.insert(pieces.end(), more.begin(), more.end());
        }
        return Pack(type, pieces);
      }
      case Op::kSplat: {
        Pieces pieces(Components(type) / kChunk,
                      b_.Splat(Short(type, kChunk), instruction.operand()));
        pieces.resize(pieces.size() + Components(type) % kChunk, instruction.operand());
        return Pack(type, pieces);
      }
      case Op::kSwizzle: return Swizzle(instruction);
      case Op::kBitcast:
        return Components(type) == Components(OldType(0)) ? Pack(type, EachChunk(instruction))
                                                          : Bitcast(instruction);
      case Op::kAll:
      case Op::kSubgroupMatch: return Reduce(Op::kAnd, instruction);
      case Op::kAny: return Reduce(Op::kOr, instruction);
      case Op::kDot: return Reduce(Op::kAdd, instruction);
      case Op::kFrexp:
      case Op::kModf: return SplitResults(instruction);
      default: break;
    }
    if (kComponentWise.Has(op) && chunked_.IsLong(type)) return Pack(type, EachChunk(instruction));
    context_.diagnostics.Error(
        Span::At(b_.location()),
        Concat(module_.InfoOf(op).name, " of a long vector is not implemented"));
    return b_.Zero(chunked_.Of(type));
  }

  // An Extract that sees through what Pack built.
  Value Part(Value whole, uint32_t index) {
    const std::optional<Instruction> made = b_.Match(whole, Op::kConstruct);
    const bool by_parts = made && made->operands.size() == module_.types[made->type].count;
    return by_parts ? made->argument(index) : b_.Extract(whole, index);
  }

  Value Unpadded(Value chunk, uint32_t count) {
    if (count == kChunk) return chunk;
    const std::optional<Instruction> made = b_.Match(chunk, Op::kConstruct);
    if (made && Components(b_.TypeOf(made->operand())) == count) return made->operand();
    return FirstComponents(b_, chunk, count);
  }

  // An operand's chunks, without padding.
  Pieces Unpack(const Instruction& instruction, uint32_t operand) {
    const Value value = instruction.argument(operand);
    if (!chunked_.IsLong(OldType(operand))) return {value};
    const uint32_t components = Components(OldType(operand));
    Pieces chunks;
    for (uint32_t first = 0; first < components; first += kChunk) {
      chunks.push_back(Unpadded(Part(value, first / kChunk), std::min(kChunk, components - first)));
    }
    return chunks;
  }

  // The same components in pieces of one width, except that the last may be shorter.
  Pieces Regroup(const Pieces& pieces, uint32_t width) {
    Pieces groups;
    Pieces pending;
    uint32_t filled = 0;
    const auto flush = [&] {
      const TypeId type = Short(b_.TypeOf(pending[0]), std::exchange(filled, 0));
      groups.push_back(pending.size() == 1 ? pending[0] : b_.Add(Op::kConstruct, type, pending));
      pending.clear();
    };
    const auto add = [&](Value piece, uint32_t components) {
      pending.push_back(piece);
      filled += components;
      if (filled == width) flush();
    };
    for (const Value piece : pieces) {
      const uint32_t components = Components(b_.TypeOf(piece));
      if (filled + components <= width) {
        add(piece, components);
      } else {
        for (uint32_t i = 0; i < components; ++i) add(Part(piece, i), 1);
      }
    }
    if (filled != 0) flush();
    return groups;
  }

  Value Pack(TypeId type, const Pieces& pieces) {
    Pieces chunks = Regroup(pieces, kChunk);
    if (!chunked_.IsLong(type)) return chunks[0];
    if (const uint32_t rest = Components(type) % kChunk; rest != 0) {
      chunks.back() = b_.Add(Op::kConstruct, Short(type, kChunk),
                             {chunks.back(), b_.Zero(Short(type, kChunk - rest))});
    }
    return b_.Add(Op::kConstruct, chunked_.Of(type), chunks);
  }

  // The operation on each chunk of its long operands, with its other operands whole.
  Pieces EachChunk(const Instruction& instruction) {
    absl::InlinedVector<Pieces, 3> inputs;
    for (uint32_t i = 0; i < instruction.operands.size(); ++i)
      inputs.push_back(Unpack(instruction, i));
    Pieces results;
    for (size_t chunk = 0; chunk < inputs[0].size(); ++chunk) {
      Pieces operands;
      for (const Pieces& input : inputs) operands.push_back(input[input.size() == 1 ? 0 : chunk]);
      const TypeId first = b_.TypeOf(operands[0]);
      Op op = instruction.op;
      TypeId type = instruction.type;
      if (op == Op::kFrexp || op == Op::kModf) {
        type = module_.types.Result(module_.types.StructOf(type).result, first, module_.symbols);
      } else if (chunked_.IsLong(type)) {
        type = Short(type, Components(first));
      }
      if (Components(first) == 1 && (op == Op::kScale || op == Op::kDot)) op = Op::kMul;
      results.push_back(b_.Add(op, type, operands, instruction.flags));
    }
    return results;
  }

  Value Reduce(Op combine, const Instruction& instruction) {
    Value total;
    for (const Value part : EachChunk(instruction)) {
      total = total ? b_.Add(combine, instruction.type, {total, part}, instruction.flags) : part;
    }
    return total;
  }

  Value SplitResults(const Instruction& instruction) {
    const Pieces results = EachChunk(instruction);
    Value members[2];
    for (uint32_t member = 0; member < 2; ++member) {
      Pieces pieces;
      for (const Value result : results) pieces.push_back(b_.Extract(result, member));
      members[member] = Pack(module_.types.Part(instruction.type, member), pieces);
    }
    return b_.Add(Op::kConstruct, chunked_.Of(instruction.type), members);
  }

  Value Swizzle(const Instruction& swizzle) {
    const Pieces chunks = Unpack(swizzle, 0);
    const std::span<const Value> components = swizzle.indices();
    Pieces pieces;
    for (size_t next = 0; next < components.size();) {
      const uint32_t component = components[next].literal();
      const Value chunk = chunks[component / kChunk];
      const uint32_t width = Components(b_.TypeOf(chunk));
      bool whole = component % kChunk == 0 && next + width <= components.size();
      for (uint32_t i = 1; whole && i < width; ++i)
        whole = components[next + i].literal() == component + i;
      pieces.push_back(whole ? chunk : Part(chunk, component % kChunk));
      next += whole ? width : 1;
    }
    return Pack(swizzle.type, pieces);
  }

  // One component of the wider scalar at a time.
  Value Bitcast(const Instruction& bitcast) {
    const uint32_t from = Components(OldType(0));
    const uint32_t to = Components(bitcast.type);
    Pieces pieces = Regroup(Unpack(bitcast, 0), std::max(from / to, 1U));
    for (Value& piece : pieces)
      piece = b_.Bitcast(Short(bitcast.type, std::max(to / from, 1U)), piece);
    return Pack(bitcast.type, pieces);
  }

  // An index of a component becomes two, of its chunk and of its place there.
  Value Select(const Instruction& instruction) {
    Pieces operands(instruction.operands.begin(), instruction.operands.end());
    const TypeId whole =
        TypeAt(module_, Pointee(OldType(0)), instruction.indices().first(operands.size() - 2));
    if (!chunked_.IsLong(whole)) {
      return b_.Add(instruction.op, chunked_.Of(instruction.type), operands, instruction.flags);
    }
    const Value index = operands.back();
    Value component;
    if (index.is_local()) {
      const Value number = b_.AsUnsigned(index);
      operands.back() = b_.Binary(Op::kShr, number, b_.U32(2));
      component = b_.Binary(Op::kAnd, number, b_.U32(kChunk - 1));
    } else {
      const uint32_t number = std::min(NumberOf(b_, index), Components(whole) - 1);
      const auto like_index = [&](uint32_t n) {
        return index.is_constant() ? b_.U32(n) : Value::Literal(n);
      };
      operands.back() = like_index(number / kChunk);
      component = like_index(number % kChunk);
    }
    if (instruction.op == Op::kIndex) {
      const Value chunk = b_.Add(Op::kIndex, Short(whole, kChunk), operands);
      return b_.Add(Op::kIndex, instruction.type, {chunk, component});
    }
    if (instruction.op == Op::kExtract && operands.size() == 2) {
      return Part(Part(operands[0], operands[1].literal()), component.literal());
    }
    operands.push_back(component);
    return b_.Add(instruction.op, instruction.type, operands, instruction.flags);
  }

  PassContext& context_;
  Module& module_;
  Chunked chunked_;
  Rewriter b_;
  absl::flat_hash_map<GlobalId, TypeId> old_global_types_;
  bool changed_ = false;
};

}  // namespace

void SplitLongVectors(PassContext& context) { VectorSplitter(context).Run(); }

}  // namespace umber::core
