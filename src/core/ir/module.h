// A module of core IR. A reader builds one, which is then frozen. Each generation works in an
// overlay, which copies only what it changes, so any number may run at once.
#ifndef UMBER_CORE_IR_MODULE_H_
#define UMBER_CORE_IR_MODULE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/overlay.h"
#include "base/symbols.h"
#include "core/constant/constants.h"
#include "core/ir/entry_point.h"
#include "core/ir/function.h"
#include "core/type/types.h"

namespace umber::core {

// In HLSL that was read for Direct3D, a register's space and number.
struct BindingPoint {
  static constexpr uint32_t kAnyRegister = ~uint32_t{0};  // The source leaves the number open.

  uint32_t group = 0;
  uint32_t binding = 0;

  friend bool operator==(BindingPoint, BindingPoint) = default;
};

// Which other invocations can see a write to a resource, once they have synchronized with it.
enum class Coherence : uint8_t { kNone, kWorkgroup, kDevice };
inline constexpr std::string_view kCoherenceNames[] = {"none", "workgroup", "device"};

// What a shader says of a resource, besides its type and binding.
struct ResourceAttributes {
  Coherence coherence = Coherence::kNone;
  bool ordered = false;       // Fragments of one pixel use it in the order of their primitives.
  bool open_binding = false;  // Its number is BindingPoint::kAnyRegister, for the target to choose.
  bool aliased = false;       // Another global has the same memory.
  bool kept = false;          // It stays in the output even if nothing uses it.
  // The application may find it by its name, and expects the texel type that it was declared with.
  bool as_declared = false;
  // A texture and a sampler that have this, and one binding, are one descriptor.
  bool combined = false;
  std::optional<TexelFormat> format = {};  // It overrules the format in the type.
  std::optional<uint32_t> input_attachment = {};
  std::optional<BindingPoint> counter_binding = {};  // BufferCounter needs one.
  Symbol user_type = Symbol::kNone;                  // For reflection.
  Symbol block_name = Symbol::kNone;                 // What tools know a buffer's type by.
};

struct Global {
  Symbol name = Symbol::kNone;
  TypeId type = kVoid;  // A pointer.
  Span span = {};
  // A constant or an override, in the private space only. With none, it starts undefined.
  Value initializer = {};
  std::optional<BindingPoint> binding = {};
  IoAttributes io = {};  // In the input and output spaces.
  ResourceAttributes resource = {};
};

// A value that is fixed when a pipeline is made, or a rule that must hold then. Operands are
// constants and earlier overrides. Each is evaluated only if something needs it.
struct Override {
  enum class Kind : uint8_t {
    kDeclaration,   // () or (default). The pipeline may give it a value by `name` or `id`.
    kOperation,     // Evaluate(op, operands).
    kLogicalAnd,    // (a, b). Needs b only if a is true.
    kLogicalOr,     // (a, b). Needs b only if a is false.
    kOperandCheck,  // CheckKnownOperands(op, operands) passes. Unknown operands are absent.
    kRangeCheck,    // (value, low, end): low <= value < end, as integers. `name` says what it is.
    kAssertion,     // (condition) is true. `name` is the message.
  };

  Kind kind = Kind::kDeclaration;
  Op op = Op::kLet;
  TypeId type = kVoid;
  std::span<const Value> operands = {};
  Span span = {};
  Symbol name = Symbol::kNone;
  std::optional<uint32_t> id = {};
  bool always_open = false;  // It is a specialization constant, and is never substituted.
};

enum class Language : uint8_t { kWgsl, kHlsl };
inline constexpr std::string_view kLanguageNames[] = {"wgsl", "hlsl"};

class Module {
 public:
  // An overlay starts with nothing live and no entry points: the first pass chooses them.
  explicit Module(const Module* frozen = nullptr);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  // The module that this one overlays, or itself.
  const Module& original() const { return frozen_ != nullptr ? *frozen_ : *this; }

  // What these add is live.
  GlobalId AddGlobal(const Global& global);
  FunctionId AddFunction(Function function);
  // Keeps a copy of the operands.
  OverrideId AddOverride(const Override& node);

  const Override& override_at(OverrideId id) const { return overrides_[Index(id)]; }
  uint32_t override_count() const { return overrides_.size(); }

  // The type of an operand in `body`. Void for a function, a literal or an absent one.
  TypeId TypeOf(const Body& body, Value value) const {
    return value.is_local() ? body.type(value.local()) : TypeOfNonLocal(value);
  }
  TypeId TypeOfNonLocal(Value value) const;

  const OpInfo& InfoOf(Op op) const {
    return Index(op) < kCoreOpCount ? kCoreOps[Index(op)] : dialect[Index(op) - kCoreOpCount];
  }

  // The union over the live functions.
  Features LiveFeatures() const;

  // If any type is a long vector, gives every live function Trait::kLongVector.
  void NoteLongVectors();

  // Lets FindEntryPoint search, once the list is complete.
  void IndexEntryPoints();
  // The first with this name, or null.
  const EntryPoint* FindEntryPoint(Symbol name) const;

  Language source_language = Language::kWgsl;  // Only debug information may depend on it.
  uint32_t shader_model = 0;                   // Of HLSL: 620 is 6.2.
  // A library is generated whole, with all its entry points and the functions that it exports.
  bool is_library = false;
  std::vector<FunctionId> exports;
  // Resources may be kept in variables and chosen at run time, so any that moves needs Legalize.
  // Otherwise they are only passed to functions.
  bool resources_are_values = false;
  // Its reader has held it to WebGPU's rules for layouts, atomics, textures and aliasing.
  bool follows_webgpu_rules = false;
  // So too for uniformity, with no rule turned off.
  bool is_uniform = false;
  // The reader left out code that cannot be reached, whose uses of resources are still static uses.
  bool omits_unreachable_code = false;

  Symbols symbols;
  Types types;
  Constants constants;
  CopyOnWriteTable<GlobalId, Global> globals;
  CopyOnWriteTable<FunctionId, Function> functions;

  // What passes transform and writers emit. A reader lists callees before their callers; passes
  // append, so a pass that needs that order asks CalleesFirst.
  std::vector<GlobalId> live_globals;
  std::vector<FunctionId> live_functions;
  std::vector<EntryPoint> entry_points;

  // The operations of the writer that is raising this module.
  std::span<const OpInfo> dialect;

 private:
  const Module* frozen_;
  OverlayVector<Override> overrides_;
  std::vector<std::pair<Symbol, uint32_t>> entry_points_by_name_;  // Sorted.
  Arena arena_;
};

// The functions that calls reach from the entry points and exports, each after those that it
// calls. The order depends only on the order of the calls.
std::vector<FunctionId> CalleesFirst(const Module& module);

// For each opcode, the lowest id of a result or its pointee at which it can have a trait.
inline constexpr std::array<uint32_t, kOpCount> kFirstTypeWithTraits = [] {
  using enum Op;
  constexpr Features kAtAnyType = Features{kStore, kParam, kCall, kIndex, kTextureLoad} |
                                  Features::With(ops::kSamples | ops::kAtomic);
  std::array<uint32_t, kOpCount> first = {};
  for (uint32_t i = 0; i < kOpCount; ++i) {
    if (!kAtAnyType.Has(static_cast<Op>(i))) first[i] = kMaxTypes;
  }
  // Fixed ids put the matrices last.
  for (const Op op : {kLoad, kVar, kConstruct, kEndIf}) {
    first[Index(op)] = Index(MatrixType(Scalar::kNone, 2, 2));
  }
  return first;
}();

// False where AddFeaturesOf would add only the opcode.
constexpr bool MayHaveTraits(Op op, TypeId type) {
  return Index(Pointee(type)) >= kFirstTypeWithTraits[Index(op)];
}

// Adds the opcode and the traits of an instruction of `body`.
void AddFeaturesOf(const Module& module, const Body& body, const Instruction& instruction,
                   Features& features);

}  // namespace umber::core

#endif  // UMBER_CORE_IR_MODULE_H_
