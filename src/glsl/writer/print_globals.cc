// Declares the entry point's settings, its inputs and outputs, and its memory.
#include "core/transform/pass_tools.h"
#include "core/transform/stage_values.h"
#include "core/transform/texture_tools.h"
#include "glsl/writer/printer.h"

namespace umber::glsl::writer {
namespace {

bool HasDerivatives(const core::Module& module) {
  return AnyInstruction(module, core::Features::CoreOps(), [](const core::Body& body, uint32_t i) {
    return TakesDerivatives(body[i]);
  });
}

}  // namespace

Name Printer::AddPrefixed(std::string_view prefix, std::string_view name,
                          std::string_view fallback) {
  const size_t start = out_.size();
  out_ << prefix << name;
  const Symbol joined = TakeSymbol(start);
  return names_.AddGlobal(name.empty() ? Symbol::kNone : joined, fallback);
}

// DeclareUniform names textures and immediate data.
Name Printer::NameGlobal(const core::Global& global) {
  const Space space = SpaceOf(global.type);
  if (!IsStageSpace(space)) {
    const bool is_named_later =
        space == Space::kImmediate || SpaceOf(ContentsOf(module_.types, global)) == Space::kHandle;
    return is_named_later ? Name() : names_.AddGlobal(global.name, "global");
  }
  const bool is_input = space == Space::kInput;
  if (!global.io.location) {
    const BuiltinVariable variable = VariableFor(global.io.builtin);
    return Name(is_input ? variable.input : variable.output);
  }
  // HLSL's are called `in.var.SEMANTIC`.
  std::string_view name = module_.symbols[global.name];
  name.remove_prefix(name.rfind('.') + 1);
  return is_input ? AddPrefixed("in_", name, "in_value") : AddPrefixed("out_", name, "out_value");
}

void Printer::DeclareGlobals() {
  constexpr core::Features kDeviceBarriers = {Op::kStorageBarrier, Op::kTextureBarrier,
                                              Op::kBarrier};
  orders_device_memory_ = module_.LiveFeatures().Intersects(kDeviceBarriers);
  Declare([&] { DeclareModes(); });
  for (Uniform& uniform : uniforms_.all()) Declare([&] { DeclareUniform(uniform); });
  for (const GlobalId id : module_.live_globals) {
    Declare([&] { DeclareVariable(module_.globals[id], global_names_[id]); });
  }
}

void Printer::DeclareModes() {
  for (const core::ModeSetting& setting : entry_.modes) {
    if (setting.mode == core::Mode::kEarlyTests) {
      out_ << "layout(early_fragment_tests) in";
    } else if (setting.mode == core::Mode::kDerivativeLinear ||
               setting.mode == core::Mode::kDerivativeQuads) {
      // Quads are neighbours by their index, which is all that the first mode asks of them.
      if (setting.mode == core::Mode::kDerivativeQuads || HasDerivatives(module_)) {
        Lacks("a compute shader that takes derivatives or has square quads");
      }
    } else if (setting.mode != core::Mode::kDepthUnchanged) {
      Lacks(Concat("the mode '", core::kModeNames[Index(setting.mode)], "'"));
    }
  }
  if (entry_.subgroup_size) Lacks("a required subgroup size");
  if (entry_.stage == Stage::kCompute) {
    for (uint32_t axis = 0; axis < entry_.workgroup_size.size(); ++axis) {
      const Value size = entry_.workgroup_size[axis];
      out_ << (axis == 0 ? "layout(local_size_" : ", local_size_") << text::kComponents[axis]
           << " = ";
      if (size.is_constant()) {
        out_ << NumberOf(module_, size);
        continue;
      }
      // GLSL ES takes only a literal here, so this is the constant's macro.
      const size_t mark = out_.size();
      PrintSpecializationConstant(size.override_id());
      out_.Truncate(mark);
      out_ << kMacroPrefix << module_.override_at(size.override_id()).id.value_or(0);
    }
    out_ << ") in";
  }
}

void Printer::DeclareVariable(const core::Global& global, Name name) {
  location_ = global.span.begin;
  const Space space = SpaceOf(global.type);
  if (IsStageSpace(space)) {
    return global.io.location ? DeclareStageValue(global, name) : DeclareBuiltin(global);
  }
  if (space == Space::kShaderRecord) return Lacks("a shader record");
  if (space != Space::kWorkgroup && space != Space::kPrivate) return;
  // Legalization has left no use of a variable that holds resources.
  if (module_.types[Pointee(global.type)].Has(core::kHasHandle)) return;
  if (space == Space::kWorkgroup) out_ << "shared ";
  PrintVariable(Pointee(global.type), name, 0);
  if (global.initializer) {
    out_ << " = ";
    PrintConstantInitializer(global.initializer.constant());
  }
}

void Printer::DeclareStageValue(const core::Global& global, Name name) {
  const core::IoAttributes& io = global.io;
  const bool is_input = SpaceOf(global.type) == Space::kInput;
  const bool is_interpolated = entry_.stage == (is_input ? Stage::kFragment : Stage::kVertex);
  const core::Type type = module_.types[Pointee(global.type)];
  if (io.rate != core::Rate::kDefault)
    Lacks("an input that is not interpolated across its vertices");

  out_ << "layout(location = " << *io.location;
  if (io.component.value_or(0) != 0) {
    if (es_) Lacks("a value that shares its location");
    out_ << ", component = " << uint32_t{*io.component};
  }
  if (io.blend_source.value_or(0) != 0) {
    Require(Extension::kDualSource);
    out_ << ", index = 1";
  }
  out_ << ") ";
  if (is_interpolated && (io.interpolation == core::Interpolation::kFlat ||
                          IsInteger(type.scalar) || type.scalar == Scalar::kF64)) {
    out_ << "flat ";
  } else if (is_interpolated) {
    if (io.interpolation == core::Interpolation::kLinear) {
      Require(Extension::kLinearInterpolation);
      out_ << "noperspective ";
    }
    if (io.sampling == core::Sampling::kCentroid) out_ << "centroid ";
    if (io.sampling == core::Sampling::kSample) {
      Require(Extension::kSampleInterpolation);
      out_ << "sample ";
    }
  }
  out_ << (is_input ? "in " : "out ");
  PrintVariable(Pointee(global.type), name, 0);
}

BuiltinVariable Printer::UseBuiltin(Builtin builtin, bool is_input) {
  const BuiltinVariable variable = VariableFor(builtin);
  const bool is_missing = (is_input ? variable.input : variable.output).empty() ||
                          (es_ && variable.extension != Extension::kNone &&
                           kExtensionNames[Index(variable.extension)].es.empty());
  if (builtin == Builtin::kNone) Lacks("inline SPIR-V");
  if (is_missing) Lacks(Concat("the built-in value '", core::kBuiltinNames[Index(builtin)], "'"));
  Require(variable.extension);
  return variable;
}

// The code reads each input but the distances by BuiltinInput.
void Printer::DeclareBuiltin(const core::Global& global) {
  const core::IoAttributes& io = global.io;
  const bool is_input = SpaceOf(global.type) == Space::kInput;
  if (is_input && !IsDistance(io.builtin) && !io.spirv_builtin) return;
  const BuiltinVariable variable = UseBuiltin(io.builtin, is_input);
  if (IsDistance(io.builtin)) {
    out_ << (is_input ? "in " : "out ");
    PrintVariable(Pointee(global.type), Name(variable.input), 0);
  } else if (io.invariant) {
    out_ << "invariant " << variable.output;
  } else if (io.depth_mode != core::DepthMode::kAny && !es_) {
    out_ << "layout(depth_" << core::kDepthModeNames[Index(io.depth_mode)]
         << ") out float gl_FragDepth";
  }
}

}  // namespace umber::glsl::writer
