// Prints text IR. Names and order follow use, never ids, so that equal modules print alike.
#include <algorithm>
#include <charconv>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/escaping.h"
#include "base/concat.h"
#include "core/ir/text/syntax.h"
#include "core/ir/text/text.h"

namespace umber::core::text {
namespace {

constexpr std::string_view kInvalid = "<invalid>";
// Deeper blocks are not indented further, which keeps the text linear in size.
constexpr uint32_t kMaxIndent = 32;

void Append(std::string& out, const auto&... pieces) { out += Concat(pieces...); }

template <typename Float>
std::string Shortest(Float number) {
  char digits[32];
  return {digits, std::to_chars(std::begin(digits), std::end(digits), number).ptr};
}

std::string ScalarText(Scalar scalar, const Constant& constant) {
  if (scalar == Scalar::kBool) return constant.as_bool() ? "true" : "false";
  const std::string_view suffix = kScalarSuffixes[Index(scalar)];
  if (IsUnsigned(scalar)) return Concat(constant.bits, suffix);
  if (IsSigned(scalar)) return Concat(constant.as_int(), suffix);
  if (BitWidth(scalar) == 64) return Concat(Shortest(constant.as_float()), suffix);
  return Concat(Shortest(static_cast<float>(constant.as_float())), suffix);
}

std::string Word(std::string_view name) {
  std::string word(name.empty() ? kAbsent : name);
  std::replace_if(
      word.begin(), word.end(), [](char c) { return !IsNameByte(c); }, '_');
  return word;
}

std::string Quoted(std::string_view text) {
  return Concat("\"", absl::CEscape({text.data(), text.size()}), "\"");
}

std::string ResourceText(const ResourceAttributes& resource, const Symbols& symbols) {
  std::string out;
  if (const std::optional<BindingPoint> counter = resource.counter_binding) {
    Append(out, " counter ", counter->group, " ", counter->binding);
  }
  if (resource.input_attachment) Append(out, " input_attachment ", *resource.input_attachment);
  if (resource.format) Append(out, " format ", kTexelFormatNames[Index(*resource.format)]);
  if (resource.coherence != Coherence::kNone) {
    Append(out, " coherent ", kCoherenceNames[Index(resource.coherence)]);
  }
  if (resource.ordered) out += " ordered";
  if (resource.aliased) out += " aliased";
  if (resource.kept) out += " kept";
  if (resource.open_binding) out += " open_binding";
  if (resource.as_declared) out += " as_declared";
  if (resource.combined) out += " combined";
  if (resource.user_type != Symbol::kNone) {
    Append(out, " user_type ", Quoted(symbols[resource.user_type]));
  }
  if (resource.block_name != Symbol::kNone) {
    Append(out, " block_name ", Quoted(symbols[resource.block_name]));
  }
  return out;
}

std::string IoText(const IoAttributes& io, const Symbols& symbols) {
  std::string out;
  if (io.builtin != Builtin::kNone) Append(out, " builtin ", kBuiltinNames[Index(io.builtin)]);
  if (io.location) Append(out, " location ", *io.location);
  if (io.blend_source) Append(out, " blend_source ", *io.blend_source);
  if (io.interpolation != Interpolation::kPerspective) {
    Append(out, " interpolation ", kInterpolationNames[Index(io.interpolation)]);
  }
  if (io.sampling != Sampling::kCenter) {
    Append(out, " sampling ", kSamplingNames[Index(io.sampling)]);
  }
  if (io.depth_mode != DepthMode::kAny) {
    Append(out, " depth_mode ", kDepthModeNames[Index(io.depth_mode)]);
  }
  if (io.invariant) out += " invariant";
  if (io.relaxed_precision) out += " relaxed_precision";
  if (io.pixel_center) out += " pixel_center";
  if (io.as_in_direct3d) out += " as_in_direct3d";
  if (io.rate != Rate::kDefault) Append(out, " rate ", kRateNames[Index(io.rate)]);
  if (io.component) Append(out, " component ", *io.component);
  if (io.stream) Append(out, " stream ", *io.stream);
  if (io.semantic != Symbol::kNone) Append(out, " semantic ", Word(symbols[io.semantic]));
  if (io.spirv_builtin) Append(out, " spirv_builtin ", *io.spirv_builtin);
  return out;
}

std::string FlagsText(Flags flags) {
  std::string out;
  for (uint32_t bit = 0; bit < std::size(kFlags); ++bit) {
    if ((flags >> bit & 1) != 0) Append(out, out.empty() ? " [" : " ", kFlags[bit]);
  }
  return out.empty() ? out : out + "]";
}

// Gives distinct names to the things that share a sigil.
class Namer {
 public:
  explicit Namer(char sigil) : sigil_(1, sigil) {}

  // Empty if `key` has no name yet.
  std::string Find(uint32_t key) const {
    const auto found = names_.find(key);
    return found == names_.end() ? std::string() : found->second;
  }

  std::string Add(uint32_t key, std::string_view source_name) {
    if (source_name.empty()) return names_[key] = Concat(sigil_, unnamed_++);
    const std::string word = Concat(IsDigit(source_name[0]) ? "_" : "", Word(source_name));
    const uint32_t earlier = uses_[word]++;
    return names_[key] = earlier == 0 ? Concat(sigil_, word) : Concat(sigil_, word, ".", earlier);
  }

 private:
  std::string sigil_;
  uint32_t unnamed_ = 0;
  absl::flat_hash_map<uint32_t, std::string> names_;
  absl::flat_hash_map<std::string, uint32_t> uses_;
};

// Structs, overrides and large constants are declared when first mentioned, so no call that
// returns text may share an argument list with another.
class Printer {
 public:
  explicit Printer(const Module& module) : module_(module) {}

  std::string Print() {
    if (module_.source_language != Language::kWgsl) {
      Append(declarations_, "language ", kLanguageNames[Index(module_.source_language)], " model ",
             module_.shader_model, module_.is_library ? " library" : "",
             module_.resources_are_values ? " resources_are_values\n" : "\n");
    }
    for (const GlobalId id : module_.live_globals) {
      globals_.Add(Value(id).word(), module_.symbols[module_.globals[id].name]);
    }
    for (const FunctionId id : module_.live_functions) {
      globals_.Add(Value(id).word(), module_.symbols[module_.functions[id].name]);
    }
    // A pipeline may name an override that nothing uses.
    if (&module_.original() == &module_) {
      for (uint32_t i = 0; i < module_.override_count(); ++i) OverrideText(OverrideId{i});
    }

    for (const GlobalId id : module_.live_globals) AddGlobal(id);
    for (const FunctionId id : module_.live_functions) AddFunction(id);
    for (const EntryPoint& entry_point : module_.entry_points) AddEntryPoint(entry_point);
    for (const FunctionId id : module_.exports) Append(out_, "\nexport ", ValueText(id), "\n");
    if (!declarations_.empty() && !module_.live_globals.empty()) declarations_ += '\n';
    const std::string text = declarations_ + out_;
    return text.substr(text.starts_with('\n') ? 1 : 0);
  }

 private:
  std::string TypeText(TypeId id) {
    if (Index(Pointee(id)) >= module_.types.size()) return std::string(kInvalid);
    const Type type = module_.types[id];
    const std::string_view scalar = kScalars[Index(type.scalar)];
    switch (type.kind) {
      case TypeKind::kVoid:
      case TypeKind::kScalar: return std::string(scalar);
      case TypeKind::kVector: return Concat("vec", type.count, "<", scalar, ">");
      case TypeKind::kMatrix: return MatrixText(id, type);
      case TypeKind::kArray: return ArrayText(type);
      case TypeKind::kStruct: return StructText(id, type);
      case TypeKind::kAtomic: return Concat("atomic<", scalar, ">");
      case TypeKind::kBuffer:
        return type.Has(kRuntimeSized) ? "buffer" : Concat("buffer<", CountText(type), ">");
      case TypeKind::kTexture: return TextureText(type.texture(), scalar);
      case TypeKind::kSampler: return "sampler";
      case TypeKind::kComparisonSampler: return "sampler_comparison";
      case TypeKind::kBufferHandle:
        return Concat("buffer_handle<", kBufferKinds[type.detail], ", ", TypeText(type.element),
                      ">");
      case TypeKind::kAccelerationStructure: return "acceleration_structure";
      case TypeKind::kRayQuery: return "ray_query";
      case TypeKind::kAddress: return "address";
      case TypeKind::kSpirv: return SpirvText(id, type);
      case TypeKind::kPointer: return PointerText(id);
    }
    UMBER_UNREACHABLE();
  }

  std::string MatrixText(TypeId id, const Type& type) const {
    std::string out = Concat("mat", type.count, "x", module_.types[type.element].count, "<",
                             kScalars[Index(type.scalar)]);
    if (!IsFixed(id)) Append(out, " stride ", type.stride);
    if (type.detail != 0) out += " as_columns";
    return out + (type.Has(kHasRowMajor) ? " row_major>" : ">");
  }

  std::string CountText(const Type& type) {
    return type.count == 0 ? OverrideText(type.count_override()) : Concat(type.count);
  }

  std::string ArrayText(const Type& type) {
    std::string out = Concat("array<", TypeText(type.element));
    if (type.count != 0 || type.Has(kOverrideSized)) Append(out, ", ", CountText(type));
    if (type.stride != module_.types.Stride(type.element)) Append(out, " stride ", type.stride);
    return out + ">";
  }

  static std::string TextureText(TextureType texture, std::string_view scalar) {
    std::string out = Concat("texture<", kTextureClasses[Index(texture.texture_class)], ", ",
                             kTextureShapes[Index(texture.shape)], ", ", scalar);
    if (texture.format != TexelFormat::kUnknown || texture.access != Access::kRead) {
      Append(out, ", ", kTexelFormatNames[Index(texture.format)], ", ",
             kAccesses[Index(texture.access)]);
    }
    return out + ">";
  }

  std::string SpirvText(TypeId id, const Type& type) {
    using Kind = SpirvTypeOperand::Kind;
    std::string out = Concat("spirv<", type.count);
    if (type.size != 0) Append(out, " size ", type.size, " align ", type.align);
    for (const auto [kind, value] : module_.types.SpirvOperands(id)) {
      if (kind == Kind::kWord) Append(out, ", word ", value);
      if (kind == Kind::kType) Append(out, ", type ", TypeText(TypeId{value}));
      if (kind == Kind::kConstant) Append(out, ", ", ValueText(ConstId{value}));
    }
    return out + ">";
  }

  std::string PointerText(TypeId id) {
    std::string out = Concat("ptr<", kSpaces[Index(SpaceOf(id))], ", ", TypeText(Pointee(id)));
    if (AccessOf(id) != Access::kReadWrite) Append(out, ", ", kAccesses[Index(AccessOf(id))]);
    return out + ">";
  }

  std::string StructText(TypeId id, const Type& type) {
    const Struct declaration = module_.types.StructOf(id);
    if (declaration.result != ResultStruct::kNone) {
      return Concat("result<", kResultStructs[Index(declaration.result)], ", ",
                    TypeText(declaration.members[0].type), ">");
    }
    if (std::string known = structs_.Find(Index(id)); !known.empty()) return known;

    std::string members;
    for (const Member& member : declaration.members) {
      Append(members, "  ", Word(module_.symbols[member.name]), ": ", TypeText(member.type));
      Append(members, type.size != 0 ? Concat(" offset ", member.offset) : "", "\n");
    }
    std::string name = structs_.Add(Index(id), module_.symbols[declaration.name]);
    Append(declarations_, "struct ", name, " size ", type.size, " align ", type.align, " {\n",
           members, "}\n");
    return name;
  }

  std::string ConstantText(ConstId id) {
    if (Index(id) >= module_.constants.size()) return std::string(kInvalid);
    const Constant constant = module_.constants[id];
    const Type type = module_.types[constant.type];
    if (type.kind == TypeKind::kScalar) return ScalarText(type.scalar, constant);
    if (std::string known = constants_.Find(Index(id)); !known.empty()) return known;

    std::string out = TypeText(constant.type) + "(";
    if (constant.zero) return out + ")";
    for (uint32_t i = 0; i < constant.stored; ++i) {
      Append(out, i == 0 ? "" : ", ", ConstantText(constant.elements[i]));
    }
    out += ")";
    // Arrays and structs can share parts to an exponential total size.
    if (!type.aggregate()) return out;
    std::string name = constants_.Add(Index(id), "");
    Append(declarations_, "const ", name, " = ", out, "\n");
    return name;
  }

  // Declares the operands first, with a stack of its own, since a chain can be very long.
  std::string OverrideText(OverrideId root) {
    if (Index(root) >= module_.override_count()) return std::string(kInvalid);
    for (std::vector<OverrideId> stack = {root}; !stack.empty();) {
      const OverrideId id = stack.back();
      const size_t depth = stack.size();
      if (overrides_.Find(Index(id)).empty()) {
        for (const Value operand : module_.override_at(id).operands) {
          if (IsEarlierOverride(operand, id) && overrides_.Find(operand.index()).empty()) {
            stack.push_back(operand.override_id());
          }
        }
        if (stack.size() != depth) continue;
        DeclareOverride(id);
      }
      stack.pop_back();
    }
    return overrides_.Find(Index(root));
  }

  static bool IsEarlierOverride(Value value, OverrideId than) {
    return value.is_override() && value.override_id() < than;
  }

  void DeclareOverride(OverrideId id) {
    const Override& node = module_.override_at(id);
    const bool is_declaration = node.kind == Override::Kind::kDeclaration;
    const std::string source_name(module_.symbols[node.name]);
    std::string line =
        Concat("override ", overrides_.Add(Index(id), is_declaration ? source_name : ""));
    Append(line, ": ", TypeText(node.type), " = ", kOverrideKinds[Index(node.kind)]);
    if (HasOp(node.kind)) Append(line, " ", OpName(node.op));
    Append(line, "(", ListText(node.operands), ")");
    if (node.id) Append(line, " id ", *node.id);
    if (!is_declaration && !source_name.empty()) {
      Append(line, " ", Quoted(source_name));
    }
    Append(declarations_, line, "\n");
  }

  std::string ValueText(Value value) {
    std::string name;
    switch (value.kind()) {
      case Value::Kind::kConstant: return ConstantText(value.constant());
      case Value::Kind::kOverride: return OverrideText(value.override_id());
      case Value::Kind::kLiteral: return Concat(value.literal());
      case Value::Kind::kNone: return std::string(kAbsent);
      case Value::Kind::kLocal: name = locals_.Find(value.local()); break;
      case Value::Kind::kGlobal:
      case Value::Kind::kFunction: name = globals_.Find(value.word()); break;
    }
    return name.empty() ? std::string(kInvalid) : name;
  }

  std::string ListText(std::span<const Value> values) {
    std::string out;
    for (const Value value : values) Append(out, out.empty() ? "" : ", ", ValueText(value));
    return out;
  }

  std::string SlotsText(std::span<const Value> values) {
    std::string out;
    for (size_t i = 0; i < values.size(); ++i) {
      if (!values[i]) continue;
      Append(out, out.empty() ? "" : ", ", kTextureSlots[i], ": ", ValueText(values[i]));
    }
    return out;
  }

  std::string_view OpName(Op op) const {
    return Index(op) < kCoreOpCount + module_.dialect.size() ? module_.InfoOf(op).name : kInvalid;
  }

  void AddGlobal(GlobalId id) {
    const Global& global = module_.globals[id];
    Append(out_, "global ", globals_.Find(Value(id).word()), ": ", TypeText(global.type));
    if (global.initializer) Append(out_, " = ", ValueText(global.initializer));
    if (global.binding) {
      Append(out_, " group ", global.binding->group, " binding ", global.binding->binding);
    }
    Append(out_, ResourceText(global.resource, module_.symbols));
    Append(out_, IoText(global.io, module_.symbols), "\n");
  }

  void AddInstruction(const Body& body, uint32_t position) {
    const Instruction instruction = body[position];
    const std::string_view name = OpName(instruction.op);
    const bool by_slot = name != kInvalid && HasSlots(module_.InfoOf(instruction.op)) &&
                         instruction.operands.size() == kTextureSlotCount;
    const std::string operands =
        by_slot ? SlotsText(instruction.operands) : ListText(instruction.operands);
    if (instruction.type != kVoid) {
      Append(out_, locals_.Add(position, module_.symbols[body.name(position)]), ": ");
      Append(out_, TypeText(instruction.type), " = ");
    }
    Append(out_, name, operands.empty() ? "" : " ", operands, FlagsText(instruction.flags), "\n");
  }

  void AddFunction(FunctionId id) {
    const Function& function = module_.functions[id];
    Append(out_, "\nfn ", globals_.Find(Value(id).word()));
    if (function.return_type != kVoid) Append(out_, ": ", TypeText(function.return_type));
    out_ += " {\n";
    locals_ = Namer(kLocalSigil);
    uint32_t depth = 1;
    for (uint32_t position = 0; position < function.body.size(); ++position) {
      // An opcode of invalid IR may be past the table of properties.
      const Op op = std::min(function.body.op(position), DialectOp(0));
      if (Is(op, ops::kDivides | ops::kCloses) && depth > 1) --depth;
      out_.append(size_t{2} * std::min(depth, kMaxIndent), ' ');
      AddInstruction(function.body, position);
      if (Is(op, ops::kOpens | ops::kDivides)) ++depth;
    }
    out_ += "}\n";
  }

  void AddStageValue(std::string_view keyword, const StageValue& value, IoForm form) {
    Append(out_, "  ", keyword, " ", Word(module_.symbols[value.name]), ": ", TypeText(value.type));
    if (keyword == "input" && form == IoForm::kParameters)
      Append(out_, " parameter ", value.parameter);
    if (value.member) Append(out_, " member ", *value.member);
    if (value.variable && !globals_.Find(value.variable.word()).empty())
      Append(out_, " variable ", ValueText(value.variable));
    if (value.offset != 0) Append(out_, " offset ", value.offset);
    Append(out_, IoText(value.attributes, module_.symbols), "\n");
  }

  void AddEntryPoint(const EntryPoint& entry) {
    Append(out_, "\nentry_point ", Word(module_.symbols[entry.name]), " ",
           kStageNames[Index(entry.stage)], " ", ValueText(entry.function), " {\n");
    if (entry.workgroup_size[0]) {
      Append(out_, "  workgroup_size ", ListText(entry.workgroup_size), "\n");
    }
    if (entry.subgroup_size) Append(out_, "  subgroup_size ", ValueText(entry.subgroup_size), "\n");
    if (entry.stage_checked) out_ += "  stage_checked\n";
    if (entry.io_form == IoForm::kGlobals) out_ += "  io_in_globals\n";
    for (const auto [mode, number] : entry.modes) {
      Append(out_, "  mode ", kModeNames[Index(mode)]);
      Append(out_, mode >= Mode::kInvocations ? Concat(" ", number) : "", "\n");
    }
    for (const StageValue& input : entry.inputs) AddStageValue("input", input, entry.io_form);
    for (const StageValue& output : entry.outputs) AddStageValue("output", output, entry.io_form);

    std::vector<Value> uses(entry.functions.begin(), entry.functions.end());
    uses.insert(uses.end(), entry.globals.begin(), entry.globals.end());
    std::erase_if(uses, [&](Value use) { return globals_.Find(use.word()).empty(); });
    uses.insert(uses.end(), entry.overrides.begin(), entry.overrides.end());
    if (!uses.empty()) Append(out_, "  uses ", ListText(uses), "\n");
    out_ += "}\n";
  }

  const Module& module_;
  std::string declarations_;
  std::string out_;
  Namer structs_{kStructSigil};
  Namer constants_{kConstantSigil};
  Namer overrides_{kOverrideSigil};
  Namer globals_{kGlobalSigil};  // By Value::word.
  Namer locals_{kLocalSigil};
};

}  // namespace
}  // namespace umber::core::text

namespace umber::core {

std::string ToText(const Module& module) { return text::Printer(module).Print(); }

std::string ToText(const Module& module, const Features& features) {
  std::string names;
  const auto add = [&](std::string_view name) {
    names.append(names.empty() ? "" : ", ").append(name);
  };
  for (uint32_t i = 0; i < kCoreOpCount + module.dialect.size(); ++i) {
    if (features.Has(static_cast<Op>(i))) add(module.InfoOf(static_cast<Op>(i)).name);
  }
  for (uint32_t i = 0; i < std::size(kTraitNames); ++i) {
    if (features.Has(static_cast<Trait>(kOpCount + i))) add(kTraitNames[i]);
  }
  return names;
}

}  // namespace umber::core
