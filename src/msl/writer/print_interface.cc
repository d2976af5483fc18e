// Prints signatures, and how the globals reach each function: as the entry point's arguments and
// variables, and from there as parameters.
#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "base/budget.h"
#include "base/concat.h"
#include "core/transform/grid.h"
#include "core/transform/pass_tools.h"
#include "msl/writer/builtins.h"
#include "msl/writer/printer.h"

namespace umber::msl::writer {
namespace {

using core::Stage;

// Indexed by Stage and by MslTable.
constexpr std::string_view kStageWords[] = {"vertex ", "fragment ", "kernel "};
constexpr std::string_view kTableAttributes[] = {" [[buffer(", " [[texture(", " [[sampler("};

constexpr uint32_t kVertexAttributes = 31;
constexpr uint32_t kColorAttachments = 8;
constexpr uint32_t kMaxThreads = 1024;

// The other built-in inputs are arguments.
bool IsInStageStruct(const core::Global& global) {
  const Space space = SpaceOf(global.type);
  return space == Space::kOutput || (space == Space::kInput && global.io.location);
}

// HLSL's variables have names such as `in.var.COLOR`.
Symbol NameOfMember(const core::Global& global, Symbols& symbols) {
  if (global.io.builtin != Builtin::kNone) {
    return symbols.InternStable(core::kBuiltinNames[Index(global.io.builtin)]);
  }
  if (global.name == Symbol::kNone) return symbols.InternStable("value");
  const std::string_view name = symbols[global.name];
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? global.name : symbols.InternStable(name.substr(dot + 1));
}

}  // namespace

Name Printer::NameGlobal(const core::Global& global) {
  if (IsInStageStruct(global)) return {};
  Symbol name = global.name;
  if (SpaceOf(global.type) == Space::kInput) {
    // A shader's own variables often have the plain name.
    const MetalBuiltin* builtin = FindBuiltin(global, entry_.stage);
    const bool is_plain = builtin == nullptr || builtin->builtin == Builtin::kPosition;
    name = module_.symbols.InternStable(is_plain ? "fragment_position" : builtin->attribute);
  }
  return names_.AddGlobal(name, "globals");
}

void Printer::DeclareGlobals() {
  for (const GlobalId id : module_.live_globals) layouts_.Add(module_.globals[id]);
  if (entry_.stage == Stage::kCompute) return;
  inputs_type_ = DeclareStageStruct(Space::kInput, inputs_);
  outputs_type_ = DeclareStageStruct(Space::kOutput, outputs_);
}

// Each member's global then has a name such as `out.color`. Gives no name if there are none.
Name Printer::DeclareStageStruct(Space space, Name& variable) {
  const bool is_input = space == Space::kInput;
  const size_t start = out_.size();
  Name type;
  for (const GlobalId id : module_.live_globals) {
    const core::Global& global = module_.globals[id];
    if (SpaceOf(global.type) != space || !IsInStageStruct(global)) continue;
    if (!type) {
      type = names_.AddStruct(module_.symbols.InternStable(is_input ? "StageIn" : "StageOut"));
      variable = names_.AddGlobal(module_.symbols.InternStable(is_input ? "in" : "out"), "stage");
      names_.BeginStruct();
      out_ << "\nstruct " << type << " {\n";
    }
    const Name member = names_.AddMember(NameOfMember(global, module_.symbols));
    const size_t path = out_.size();
    out_ << variable << '.' << member;
    global_names_[id] = Name(module_.symbols[TakeSymbol(path)]);

    const core::Type value = module_.types[Pointee(global.type)];
    location_ = global.span.begin;
    out_ << "  ";
    PrintVariable(value.kind == TypeKind::kArray ? value.element : Pointee(global.type), member, 0);
    PrintStageAttributes(global);
    if (value.kind == TypeKind::kArray) out_ << " [" << value.count << ']';
    out_ << ";\n";
  }
  if (type) out_ << "};\n";
  MoveToDeclarations(start);
  return type;
}

void Printer::PrintStageAttributes(const core::Global& global) {
  const core::IoAttributes& io = global.io;
  const bool is_input = SpaceOf(global.type) == Space::kInput;
  out_ << " [[";
  if (!io.location) {
    const MetalBuiltin* builtin = FindBuiltin(global, entry_.stage);
    if (io.spirv_builtin) return RefuseMissing("inline SPIR-V");
    if (builtin == nullptr) {
      return RefuseMissing(Concat("the ", core::kStageNames[Index(entry_.stage)],
                                  " stage's built-in '", core::kBuiltinNames[Index(io.builtin)],
                                  "'"));
    }
    out_ << builtin->attribute;
    if (io.builtin == Builtin::kFragDepth)
      out_ << '(' << core::kDepthModeNames[Index(io.depth_mode)] << ')';
    if (io.invariant && !is_input) {
      is_invariant_ = true;
      out_ << ", invariant";
    }
  } else if (BitWidth(ScalarOf(Pointee(global.type))) == 64) {
    RefuseMissing("a 64-bit input or output");
  } else if (is_input == (entry_.stage == Stage::kFragment)) {
    out_ << "user(locn" << *io.location;
    if (io.component.value_or(0) != 0) out_ << '_' << uint32_t{*io.component};
    out_ << ')';
    constexpr std::string_view kSamplings[] = {", center_", ", centroid_", ", sample_"};
    const bool is_linear = io.interpolation == core::Interpolation::kLinear;
    if (is_input && io.interpolation == core::Interpolation::kFlat) {
      out_ << ", flat";
    } else if (is_input && (is_linear || io.sampling != core::Sampling::kCenter)) {
      out_ << kSamplings[Index(io.sampling)] << (is_linear ? "no_perspective" : "perspective");
    }
  } else {
    const uint32_t limit = is_input ? kVertexAttributes : kColorAttachments;
    if (*io.location >= limit) RefuseMissing(Concat("a location past ", limit - 1));
    if (io.component.value_or(0) != 0) RefuseMissing("a part of a location");
    out_ << (is_input ? "attribute(" : "color(") << *io.location << ')';
    if (io.blend_source) out_ << ", index(" << uint32_t{*io.blend_source} << ')';
  }
  out_ << "]]";
}

// The type of the parameter that stands for a global.
void Printer::PrintGlobalType(GlobalId id, bool as_pointer) {
  const core::Global& global = module_.globals[id];
  const Space space = SpaceOf(global.type);
  if (space == Space::kInput) return PrintType(Pointee(global.type));
  if (space == Space::kPrivate || space == Space::kWorkgroup)
    return PrintReferenceType(global.type);

  location_ = global.span.begin;
  const bool is_coherent = global.resource.coherence == core::Coherence::kDevice;
  if (is_coherent) RequireVersion(MslVersion::k3_2, "'globallycoherent'");
  const TypeId memory = ContentsOf(module_.types, global);
  const core::Type whole = module_.types[Pointee(global.type)];
  const bool is_array = space == Space::kHandle && whole.kind == TypeKind::kArray;
  const bool is_table = is_array && bindings_[id].is_descriptor_table;
  has_descriptor_tables_ |= is_table;
  if (is_array) out_ << (is_table ? "const device descriptor<" : "array<");

  const TypeId resource = is_array ? whole.element : Pointee(global.type);
  if (is_array && module_.types[resource].kind == TypeKind::kArray) {
    RefuseMissing("an array of arrays of resources", kNotWritten);
  } else if (IsBufferSpace(SpaceOf(memory))) {
    if (!layouts_.CanDeclare(Pointee(memory)))
      RefuseMissing("this layout, in an array of buffers,", kNotWritten);
    if (is_coherent) out_ << "coherent(device) ";
    PrintReferenceType(memory, as_pointer || is_table);
  } else if (module_.types[resource].kind == TypeKind::kTexture) {
    PrintTextureType(module_.types[resource], is_coherent);
  } else {
    PrintType(resource);
  }
  if (is_table) out_ << ">*";
  if (is_array && !is_table) out_ << ", " << whole.count << '>';
}

void Printer::PrintSignature(core::FunctionId id) {
  uses_.Add(id, *body_);
  if (id == entry_.function) return PrintEntrySignature();
  PrintType(function_->return_type);
  out_ << ' ' << function_names_[id] << '(';
  std::string_view separator;
  const uint32_t parameters = function_->parameter_count();
  for (uint32_t i = 0; i < parameters; ++i) {
    out_ << std::exchange(separator, ", ");
    IsPointer(body_->type(i)) ? PrintReferenceType(body_->type(i)) : PrintType(body_->type(i));
    const Name name = Define(i);
    out_ << ' ' << name;
  }
  for (const GlobalId global : uses_.Of(id)) {
    const TypeId type = module_.globals[global].type;
    const bool is_array = SpaceOf(type) == Space::kHandle && bindings_[global].count > 1;
    out_ << std::exchange(separator, ", ") << (is_array ? "const thread " : "");
    PrintGlobalType(global);
    out_ << (is_array ? "& " : " ") << global_names_[global];
  }
  out_ << ')';
}

void Printer::PrintCallArguments(const Instruction& call) {
  PrintArguments(call.call_arguments());
  const std::span<const GlobalId> globals = uses_.Of(call.callee());
  // One statement can have very many calls.
  if (globals.empty() || diagnostics_.failed() ||
      !CheckOutputSize(out_.size(), options_.limits, diagnostics_))
    return;
  out_.Truncate(out_.size() - 1);
  std::string_view separator = call.call_arguments().empty() ? "" : ", ";
  for (const GlobalId id : globals) out_ << std::exchange(separator, ", ") << global_names_[id];
  out_ << ')';
}

void Printer::PrintEntrySignature() {
  if (entry_.subgroup_size) RefuseMissing("a required subgroup size");
  if (entry_.HasMode(core::Mode::kEarlyTests)) out_ << "[[early_fragment_tests]]\n";
  if (std::ranges::all_of(entry_.workgroup_size, &Value::is_constant)) {
    const uint32_t threads = KnownInvocations(module_, entry_);
    // Without it, the compiler may take so many registers that fewer threads fit.
    if (threads <= kMaxThreads)
      out_ << "[[max_total_threads_per_threadgroup(" << threads << ")]]\n";
  }
  out_ << kStageWords[Index(entry_.stage)] << (outputs_ ? outputs_type_ : Name("void")) << ' '
       << function_names_[entry_.function] << '(';
  implicit_result_ = outputs_;

  std::string_view separator = "\n    ";
  if (inputs_)
    out_ << std::exchange(separator, ",\n    ") << inputs_type_ << ' ' << inputs_
         << " [[stage_in]]";
  absl::InlinedVector<GlobalId, 8> builtins;
  for (const GlobalId id : module_.live_globals) {
    const core::Global& global = module_.globals[id];
    if (SpaceOf(global.type) == Space::kInput && !IsInStageStruct(global)) builtins.push_back(id);
  }
  std::ranges::sort(builtins, {}, [&](GlobalId id) { return module_.globals[id].io.builtin; });
  for (const GlobalId id : builtins) {
    const core::Global& global = module_.globals[id];
    location_ = global.span.begin;
    out_ << std::exchange(separator, ",\n    ");
    PrintVariable(Pointee(global.type), global_names_[id], 0);
    PrintStageAttributes(global);
  }
  PrintResourceParameters(separator);
  out_ << ')';
}

void Printer::PrintResourceParameters(std::string_view& separator) {
  for (std::span<const Binding> rest = bindings_.all(); !rest.empty();) {
    const auto used = [&](const Binding& binding) { return uses_.LatestUses(binding.global); };
    const Binding& first = rest.front();
    rest = rest.subspan(1);
    if (!used(first)) continue;
    if (first.argument_buffer) {
      argument_buffers_.resize(
          std::max<size_t>(argument_buffers_.size(), *first.argument_buffer + 1));
      Name& name = argument_buffers_[*first.argument_buffer];
      if (name) continue;
      name = names_.AddGlobal(module_.symbols.InternStable("arguments"), "arguments");
      const Name type = DeclareArgumentBuffer({&first, rest.size() + 1});
      out_ << std::exchange(separator, ",\n    ") << "constant " << type << "& " << name
           << kTableAttributes[Index(MslTable::kBuffer)] << *first.argument_buffer << ")]]";
      continue;
    }
    out_ << std::exchange(separator, ",\n    ");
    PrintGlobalType(first.global);
    const bool is_ordered = module_.globals[first.global].resource.ordered;
    out_ << ' ' << global_names_[first.global] << kTableAttributes[Index(first.table)]
         << first.index << (is_ordered ? "), raster_order_group(0)]]" : ")]]");
  }
}

// Declares those that are in the first one's argument buffer. Entry n is at byte 8n, so the entries
// that the shader does not use become padding.
Name Printer::DeclareArgumentBuffer(std::span<const Binding> entries) {
  const Name type = names_.AddStruct(module_.symbols.InternStable("Arguments"));
  const size_t start = out_.size();
  out_ << "\nstruct " << type << " {\n";
  uint32_t next = 0;
  for (const Binding& entry : entries) {
    if (entry.argument_buffer != entries.front().argument_buffer || !uses_.LatestUses(entry.global))
      continue;
    if (entry.index > next) {
      out_ << "  ulong " << Name({}, next + 1) << " [[id(" << next << ")]] [" << entry.index - next
           << "];\n";
    }
    out_ << "  ";
    PrintGlobalType(entry.global, /*as_pointer=*/true);
    const bool is_ordered = module_.globals[entry.global].resource.ordered;
    out_ << ' ' << global_names_[entry.global] << " [[id(" << entry.index
         << (is_ordered ? "), raster_order_group(0)]];\n" : ")]];\n");
    next = entry.index + 1;
  }
  out_ << "};\n";
  MoveToDeclarations(start);
  return type;
}

void Printer::PrintPrologue() {
  if (function_ != &module_.functions[entry_.function]) return;
  if (outputs_) Line() << outputs_type_ << ' ' << outputs_ << " = {};\n";
  for (const GlobalId id : uses_.Of(entry_.function)) {
    const core::Global& global = module_.globals[id];
    const Name name = global_names_[id];
    const Space space = SpaceOf(global.type);
    if (space == Space::kPrivate || space == Space::kWorkgroup) {
      DeclareVariable(global, name);
    } else if (global.binding && bindings_[id].argument_buffer) {
      Line();
      PrintGlobalType(id);
      const bool is_reference = out_.From(out_.size() - 1) == "&";
      out_ << ' ' << name << (is_reference ? " = *" : " = ")
           << argument_buffers_[*bindings_[id].argument_buffer] << '.' << name << ";\n";
    }
  }
}

void Printer::DeclareVariable(const core::Global& global, Name name) {
  const TypeId type = Pointee(global.type);
  const bool is_shared = SpaceOf(global.type) == Space::kWorkgroup;
  location_ = global.span.begin;
  Line() << (is_shared ? "threadgroup " : "");
  if (is_shared && options_.msl.version < MslVersion::k3_0 &&
      module_.types[type].Has(core::kHasMatrix)) {
    // Older libraries cannot construct a matrix in threadgroup memory.
    const Name room = names_.AddTemporary();
    out_ << "uint4 " << room << "[(sizeof(";
    PrintType(type);
    out_ << ") + 15) / 16];\n";
    Line();
    PrintReferenceType(global.type);
    out_ << ' ' << name << " = *(";
    PrintReferenceType(global.type, /*as_pointer=*/true);
    out_ << ')' << room;
  } else {
    PrintVariable(type, name, 0);
  }
  if (global.initializer) {
    out_ << " = ";
    PrintConstantInitializer(global.initializer.constant());
  }
  out_ << ";\n";
}

}  // namespace umber::msl::writer
