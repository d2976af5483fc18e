#include "spirv/writer/emitter.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "base/compiler.h"
#include "core/analysis/contraction.h"
#include "spirv/writer/debug_info.h"
#include "spirv/writer/encoding_table.h"

namespace umber::spirv::writer {
namespace {

constexpr uint32_t kMaxParameters = 255;
constexpr uint32_t kTypicalWordsPerInstruction = 6;

}  // namespace

Emitter::Emitter(core::Module& module, const GenerateOptions& options, Diagnostics& diagnostics)
    : module_(module),
      out_(module.symbols, options, diagnostics),
      declarations_(module, out_),
      interface_(module, options, declarations_, out_),
      forced_flags_(options.spirv.strict_floats ? core::kPrecise : 0),
      is_optimized_(options.optimization == Optimization::kOn),
      control_(module, declarations_, out_, code_, locals_, options) {
  if (!options.debug.any()) return;
  debug_ = std::make_unique<DebugInfo>(module, diagnostics.sources(), options.debug, declarations_,
                                       out_, code_);
}

Emitter::~Emitter() = default;

bool Emitter::Emit(std::string& bytes) {
  size_t total = 0;
  size_t longest = 0;
  for (const core::FunctionId id : module_.live_functions) {
    const size_t size = module_.functions[id].body.size();
    total += size;
    longest = std::max(longest, size);
  }
  out_.functions.Reserve(total * kTypicalWordsPerInstruction);
  code_.Reserve(longest * kTypicalWordsPerInstruction);
  locals_.resize(longest);
  called_.reserve(module_.live_functions.size());

  for (const core::EntryPoint& entry : module_.entry_points) {
    last_entry_point_ = std::max(last_entry_point_, FunctionId(entry.function));
    entry_point_names_.push_back(entry.name);
  }
  std::ranges::sort(entry_point_names_);
  for (const core::FunctionId function : module_.exports) Export(function);
  DeclareSourceLanguage(module_, out_);
  interface_.Begin();
  // Writing a function adds its callees to the list.
  for (size_t next = 0; next < called_.size(); ++next) EmitFunction(called_[next]);
  if (debug_) {
    for (const GlobalId id : module_.live_globals) {
      debug_->NoteGlobal(module_.globals[id], interface_.DeclaredId(id));
    }
  }
  for (const core::EntryPoint& entry : module_.entry_points) {
    if (!inline_modes_.empty()) AddInlineModes(entry);
    interface_.DeclareEntryPoint(entry, FunctionId(entry.function));
  }
  return out_.Assemble(bytes);
}

void Emitter::Export(core::FunctionId function) {
  const uint32_t target[] = {FunctionId(function), Index(Decoration::LinkageAttributes)};
  const uint32_t kind = Index(spv::LinkageType::Export);
  const std::string_view name = module_.symbols[module_.functions[function].name];
  out_.Require(Capability::Linkage);
  out_.CheckLimit(name.size() / 4, kMaxOperands - 4, "words in a string");
  out_.decorations.AddWithText(spv::Op::OpDecorate, target, name, {&kind, 1});
}

Id Emitter::FunctionId(core::FunctionId function) {
  Id& id = function_ids_[function];
  if (id == 0) {
    id = out_.NewId();
    called_.push_back(function);
  }
  return id;
}

// Tools that turn SPIR-V back into source keep the name of an entry point, or call it `main`, and
// assume that no other function has that name.
void Emitter::NameFunction(Id id, Symbol name) {
  // Entry points have the first ids.
  const bool is_entry_point = id <= last_entry_point_;
  const bool clashes =
      module_.symbols[name] == "main" || std::ranges::binary_search(entry_point_names_, name);
  if (is_entry_point || !clashes) return out_.Name(id, name);
  out_.Name(id, "src.", name);
}

// Returns the number of parameters.
uint32_t Emitter::EmitSignature(const core::Function& function, Id id) {
  const uint32_t count = function.parameter_count();
  out_.CheckLimit(count, kMaxParameters, "parameters in a function");
  absl::InlinedVector<Id, 16> types = {Type(function.return_type)};
  for (uint32_t i = 0; i < count; ++i) types.push_back(Type(body_->type(i)));
  const Id signature = out_.UniqueType(spv::Op::OpTypeFunction, types);
  const auto control = never_inlined_.Get(function_) ? spv::FunctionControlMask::DontInline
                                                     : spv::FunctionControlMask::MaskNone;
  out_.functions.Add(spv::Op::OpFunction, {types[0], id, Index(control), signature});
  NameFunction(id, function.name);
  for (uint32_t i = 0; i < count; ++i) {
    locals_[i] = out_.NewId();
    out_.functions.Add(spv::Op::OpFunctionParameter, {types[i + 1], locals_[i]});
    out_.Name(locals_[i], body_->name(i));
    declarations_.NoteHolder(locals_[i], body_->type(i));
  }
  return count;
}

UMBER_ALWAYS_INLINE inline Id Emitter::EmitInstruction(const Instruction& instruction) {
  if (instruction.op == Op::kLoad) {
    if (IsPhi(instruction.pointer())) return locals_[instruction.pointer().local()];
    if (!IsFixed(instruction.type) &&
        module_.types[instruction.type].kind == TypeKind::kBufferHandle) {
      NoteBufferLoad(instruction);
      return 0;
    }
    if (has_unusual_accesses_) return EmitModelledAccess(instruction);
    const Id pointer = PointerId(instruction.pointer());
    if ((pointer & kLoadedAlready) != 0) return pointer - kLoadedAlready;
    const Pending load = Begin(spv::Op::OpLoad, Type(instruction.type), 1);
    load.operands[0] = pointer;
    return load.id;
  }
  if (instruction.op == Op::kStore) {
    if (IsPhi(instruction.pointer())) {
      locals_[instruction.pointer().local()] = IdOf(instruction.stored_value());
      return 0;
    }
    if (has_unusual_accesses_) return EmitModelledAccess(instruction);
    code_.Add(spv::Op::OpStore,
              {PointerId(instruction.pointer()), IdOf(instruction.stored_value())});
    return 0;
  }

  const Encoding& encoding = kEncodings[Index(instruction.op)];
  if (!encoding.is_direct) return EmitByForm(encoding.form, instruction);
  const bool compares = encoding.form == Form::kComparison;
  const uint32_t code =
      encoding.For(ScalarOf(compares ? TypeOf(instruction.lhs()) : instruction.type));
  if (code == 0) return EmitValue(instruction);

  const size_t count = instruction.operands.size();
  out_.CheckLimit(count, kMaxOperands - 2, "elements in a constructor");
  const bool glsl = encoding.form == Form::kGlsl;
  auto [id, words] = Begin(glsl ? spv::Op::OpExtInst : static_cast<spv::Op>(code),
                           Type(instruction.type), glsl ? count + 2 : count);
  if (glsl) {
    *words++ = out_.Glsl();
    *words++ = code;
  }
  for (const Value operand : instruction.operands) *words++ = IdOf(operand);
  return id;
}

UMBER_ALWAYS_INLINE inline void Emitter::EmitAt(uint32_t position) {
  const core::Body& body = *body_;
  position_ = position;
  const Instruction instruction = body[position];
  const Id result = locals_[position] = EmitInstruction(instruction);
  if (body.name(position) != Symbol::kNone) NameResult(instruction, result);
  if ((instruction.flags | forced_flags_) != 0 && result != 0)
    DecorateWithFlags(result, instruction);
}

UMBER_COLD void Emitter::EmitForDebugger(uint32_t parameter_count) {
  debug_->BeginFunction(function_, function_ids_[function_]);
  for (uint32_t position = 0; position < body_->size(); ++position) {
    if (control_.block() != 0) debug_->Locate(body_->location(position), control_.block());
    if (position >= parameter_count) EmitAt(position);
    if (body_->name(position) == Symbol::kNone) continue;
    debug_->Locate(body_->location(position), control_.block());
    debug_->NoteVariable(*body_, position, locals_[position]);
  }
}

void Emitter::EmitFunction(core::FunctionId id) {
  const core::Function& function = module_.functions[id];
  const core::Body& body = function.body;
  body_ = &body;
  function_ = id;
  has_unusual_accesses_ =
      function.features.Has(Op::kDereference) || out_.options().vulkan_memory_model;
  out_.set_span(function.span);
  const uint32_t first = EmitSignature(function, function_ids_[id]);
  control_.BeginFunction(body, out_.NewId());
  out_.functions.Add(spv::Op::OpLabel, {control_.block()});

  code_.Clear();
  if (debug_) {
    EmitForDebugger(first);
  } else {
    for (uint32_t position = first, end = body.size(); position < end; ++position) EmitAt(position);
  }
  code_.Add(spv::Op::OpFunctionEnd);
  out_.functions.Append(code_.view());
}

Id Emitter::EmitMemory(const Instruction& instruction) {
  using Memory = spv::MemorySemanticsMask;
  switch (instruction.op) {
    case Op::kCopyLogical:  // Of a matrix, whose value has no layout.
    case Op::kLet: return IdOf(instruction.operand());
    case Op::kAccess: return EmitAccess(instruction);
    case Op::kExtract: return EmitWithLiterals(spv::Op::OpCompositeExtract, instruction, 1);
    case Op::kSwizzle: return EmitWithLiterals(spv::Op::OpVectorShuffle, instruction, 2);
    case Op::kInsert:
      return Add(spv::Op::OpCompositeInsert, instruction.type,
                 {IdOf(instruction.argument(1)), IdOf(instruction.base()),
                  instruction.argument(2).literal()});
    case Op::kShuffle: return EmitShuffle(instruction);
    case Op::kVar: return EmitVar(instruction);
    case Op::kCall: return EmitCall(instruction);
    case Op::kBufferContents: return 0;
    case Op::kBufferCounter: return EmitCounter(instruction);
    case Op::kSpecConstant: return declarations_.SpecConstant(instruction.operand().override_id());
    case Op::kArrayLength: return EmitArrayLength(instruction.pointer());
    case Op::kStorageBarrier: return EmitBarrier(Memory::UniformMemory);
    case Op::kTextureBarrier: return EmitBarrier(Memory::ImageMemory);
    case Op::kWorkgroupBarrier: return EmitBarrier(Memory::WorkgroupMemory);
    case Op::kBarrier: return EmitFlaggedBarrier(instruction.operand().literal());
    case Op::kIsHelper:
      out_.Require(Capability::DemoteToHelperInvocation);
      return Add(spv::Op::OpIsHelperInvocationEXT, core::kBool, {});
    default: UMBER_UNREACHABLE();
  }
}

Id Emitter::EmitByForm(Form form, const Instruction& instruction) {
  switch (form) {
    case Form::kControl: return control_.Emit(instruction, position_);
    case Form::kMemory: return EmitMemory(instruction);
    case Form::kValue: return EmitValue(instruction);
    case Form::kTexture: return EmitTexture(instruction);
    case Form::kAtomic: return EmitAtomic(instruction);
    case Form::kSubgroup: return EmitSubgroup(instruction);
    case Form::kStage: EmitStageOperation(instruction); return 0;
    case Form::kRay: return EmitRay(instruction);
    case Form::kForeign: return EmitForeign(instruction);
    default: UMBER_UNREACHABLE();
  }
}

Id Emitter::EmitCall(const Instruction& call) {
  const Id callee = FunctionId(call.callee());
  if (call.Has(core::kPreferBranch)) never_inlined_[call.callee()] = true;
  auto [id, words] = Begin(spv::Op::OpFunctionCall, Type(call.type), call.operands.size());
  *words++ = callee;
  for (const Value argument : call.call_arguments()) {
    *words++ = argument.is_global() ? interface_.Use(argument.global()).id : IdOf(argument);
  }
  return id;
}

void Emitter::NameResult(const Instruction& instruction, Id id) {
  if (id == 0 || instruction.op == Op::kSpecConstant) return;
  if (instruction.op == Op::kLet) {
    // It shares its operand's id, which a constant or a named value does not give up.
    const Value operand = instruction.operand();
    if (!operand.is_local() || body_->name(operand.local()) != Symbol::kNone) return;
  }
  if (instruction.op == Op::kVar) return out_.Name(id, body_->name(position_));
  // SPIRV-Cross keeps only variables' names from clashing with its target's keywords and functions.
  out_.Name(id, "let.", body_->name(position_));
}

void Emitter::DecorateWithFlags(Id id, const Instruction& instruction) {
  if (((instruction.flags | forced_flags_) & core::kPrecise) != 0 &&
      IsContractible(module_, instruction)) {
    out_.Decorate(id, Decoration::NoContraction);
  }
  if (instruction.Has(core::kRelaxedPrecision)) {
    out_.Decorate(id, Decoration::RelaxedPrecision);
  }
  if (instruction.Has(core::kNonUniform)) {
    out_.Require(Capability::ShaderNonUniform);
    RequireNonUniformIndexing(instruction.type);
    out_.Decorate(id, Decoration::NonUniform);
  }
}

Id Emitter::Add(spv::Op op, TypeId type, std::span<const uint32_t> operands) {
  auto [id, words] = Begin(op, Type(type), operands.size());
  for (const uint32_t operand : operands) *words++ = operand;
  return id;
}

Id Emitter::AddGlsl(GLSLstd450 op, TypeId type, std::initializer_list<Id> operands) {
  auto [id, words] = Begin(spv::Op::OpExtInst, Type(type), operands.size() + 2);
  *words++ = out_.Glsl();
  *words++ = op;
  for (const Id operand : operands) *words++ = operand;
  return id;
}

}  // namespace umber::spirv::writer
