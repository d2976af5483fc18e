// Prints variables at module scope, structs and functions' signatures.
#include "core/transform/pass_tools.h"
#include "wgsl/writer/printer.h"

namespace umber::wgsl::writer {

text::Name Printer::NameGlobal(const core::Global& global) {
  const bool is_interface = global.binding || SpaceOf(global.type) == Space::kImmediate;
  // Names would add a number to that of a built-in function.
  if (is_interface && !options_.rename_all && CanKeep(global.name) &&
      ReservationOf(module_.symbols[global.name]) == text::Reservation::kPredeclared) {
    return names_.AddExactly(global.name);
  }
  names_.set_shortens(options_.wgsl.minify && !is_interface);
  const Name name = names_.AddGlobal(global.name, "global");
  names_.set_shortens(options_.wgsl.minify);
  return name;
}

// The structs that the interface has are declared first, while names are kept.
void Printer::DeclareGlobals() {
  names_.set_shortens(false);
  if (!overrides_.empty()) DeclareOverrides();
  const size_t start = out_.size();
  for (const GlobalId id : module_.live_globals) {
    if (IsBufferSpace(SpaceOf(module_.globals[id].type))) DeclareGlobal(id);
  }
  for (const core::EntryPoint& entry : module_.entry_points) {
    const core::Function& function = module_.functions[entry.function];
    const size_t end = out_.size();
    for (uint32_t i = function.parameter_count(); i-- > 0;) PrintType(function.body.type(i));
    if (function.return_type != core::kVoid) PrintType(function.return_type);
    out_.Truncate(end);
  }
  names_.set_shortens(options_.wgsl.minify);
  for (const GlobalId id : module_.live_globals) {
    if (!IsBufferSpace(SpaceOf(module_.globals[id].type))) DeclareGlobal(id);
  }
  if (out_.size() != start) declarations_ << '\n';
  MoveToDeclarations(start);
}

void Printer::DeclareGlobal(GlobalId id) {
  const core::Global& global = module_.globals[id];
  location_ = global.span.begin;
  if (global.binding) {
    out_ << "@group(" << global.binding->group << ") @binding(" << global.binding->binding << ") ";
  }
  out_ << "var";
  if (SpaceOf(global.type) != Space::kHandle) {
    out_ << '<';
    PrintSpace(global.type);
    const bool is_written =
        SpaceOf(global.type) == Space::kStorage && CanWrite(AccessOf(global.type));
    out_ << (is_written ? ", read_write>" : ">");
  }
  out_ << ' ' << global_names_[id];
  const Value initial = global.initializer;
  const bool is_zero = !initial || IsZeroConstant(module_, initial);
  if (HasName(Pointee(global.type))) {
    out_ << ": ";
    PrintType(Pointee(global.type));
  }
  if (!is_zero || !HasName(Pointee(global.type))) {
    out_ << " = ";
    Print(initial);
  }
  out_ << ";\n";
}

void Printer::NoteStageStructs(const core::EntryPoint& entry) {
  const core::Function& function = module_.functions[entry.function];
  for (const core::StageValue& input : entry.inputs) {
    if (input.member == 0U) stage_members_[function.body.type(input.parameter)] = &input;
  }
  if (!entry.outputs.empty() && entry.outputs[0].member) {
    stage_members_[function.return_type] = entry.outputs.data();
  }
}

void Printer::PrintIoAttributes(const core::IoAttributes& io) {
  if (io.invariant) out_ << "@invariant ";
  if (!io.location) {
    out_ << "@builtin(" << core::kBuiltinNames[Index(io.builtin)];
    if (io.depth_mode != core::DepthMode::kAny) {
      out_ << ", " << core::kDepthModeNames[Index(io.depth_mode)];
    }
    out_ << ") ";
    if (io.builtin == Builtin::kClipDistances) extensions_.Add(Extension::kClipDistances);
    if (io.builtin == Builtin::kPrimitiveIndex) extensions_.Add(Extension::kPrimitiveIndex);
    if (IsOfSubgroups(io.builtin)) extensions_.Add(Extension::kSubgroups);
    return;
  }
  out_ << "@location(" << *io.location << ") ";
  if (io.blend_source) {
    extensions_.Add(Extension::kDualSourceBlending);
    out_ << "@blend_src(" << uint32_t{*io.blend_source} << ") ";
  }
  const bool has_sampling =
      io.sampling != core::Sampling::kCenter && io.sampling != core::Sampling::kFirst;
  if (io.interpolation == core::Interpolation::kPerspective && !has_sampling) return;
  out_ << "@interpolate(" << core::kInterpolationNames[Index(io.interpolation)];
  if (has_sampling) out_ << ", " << core::kSamplingNames[Index(io.sampling)];
  out_ << ") ";
}

void Printer::PrintStruct(TypeId type, const DeclaredType& declared) {
  const core::Struct declaration = module_.types.StructOf(type);
  const std::span<const core::Member> members = declaration.members;
  if (declaration.result != core::ResultStruct::kNone) {
    for (uint32_t i = 0; i < members.size(); ++i) {
      member_names_[declared.first_member + i] = Name(module_.symbols[members[i].name]);
    }
    return;
  }
  const core::StageValue* stage_values = stage_members_.Get(type);
  out_ << "\nstruct " << declared.name << " {\n";
  for (uint32_t i = 0; i < members.size(); ++i) {
    out_ << "  ";
    if (stage_values != nullptr) PrintIoAttributes(stage_values[i].attributes);
    const MemberAttributes attributes = layouts_.AttributesOf(type, i);
    if (attributes.align != 0) out_ << "@align(" << attributes.align << ") ";
    if (attributes.size != 0) out_ << "@size(" << attributes.size << ") ";
    out_ << member_names_[declared.first_member + i] << ": ";
    PrintType(members[i].type);
    out_ << ",\n";
  }
  out_ << (members.empty() ? "  unused: u32,\n}\n" : "}\n");
}

void Printer::PrintStage(const core::EntryPoint& entry) {
  out_ << '@' << core::kStageNames[Index(entry.stage)];
  if (entry.stage == core::Stage::kCompute) {
    std::span<const Value> size = entry.workgroup_size;
    const auto is_one = [&](Value value) {
      return value.is_constant() && module_.constants[value.constant()].bits == 1;
    };
    while (size.size() > 1 && is_one(size.back())) size = size.first(size.size() - 1);
    out_ << " @workgroup_size(";
    for (const Value& axis : size) {
      if (&axis != size.data()) out_ << ", ";
      if (axis.is_constant()) {
        out_ << NumberOf(module_, axis);
      } else if (is_from_wgsl_ || TypeOf(axis) == kU32) {
        Print(axis);
      } else {
        PrintCall("u32", {&axis, 1});
      }
    }
    out_ << ')';
  }
  if (entry.subgroup_size) {
    extensions_.Add(Extension::kSubgroups);
    extensions_.Add(Extension::kSubgroupSizeControl);
    PrintCall(" @subgroup_size", {&entry.subgroup_size, 1});
  }
  out_ << '\n';
}

void Printer::PrintSignature(core::FunctionId id) {
  const core::EntryPoint* entry = entry_points_.Get(id);
  if (entry != nullptr) PrintStage(*entry);
  out_ << "fn " << function_names_[id] << '(';
  const uint32_t count = function_->parameter_count();
  if (count > 255) Lacks({"a function of more than 255 parameters", "pass a struct"});
  const bool takes_lines = entry != nullptr && count > 1;
  size_t input = 0;
  outer_locals_ = 0;
  for (uint32_t i = 0; i < count; ++i) {
    out_ << (i == 0 ? "" : ",") << (takes_lines ? "\n  " : i == 0 ? "" : " ");
    if (entry != nullptr) {
      while (entry->inputs[input].parameter != i) ++input;
      if (!entry->inputs[input].member) PrintIoAttributes(entry->inputs[input].attributes);
    }
    out_ << Define(i) << ": ";
    PrintType(body_->type(i));
    if (IsPointer(body_->type(i))) outer_locals_ = i + 1;
  }
  out_ << (takes_lines ? "\n)" : ")");
  if (function_->return_type == core::kVoid) return;
  out_ << " -> ";
  if (entry != nullptr && !entry->outputs[0].member)
    PrintIoAttributes(entry->outputs[0].attributes);
  PrintType(function_->return_type);
}

}  // namespace umber::wgsl::writer
