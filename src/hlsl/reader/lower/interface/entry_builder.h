// Builds one entry point: its record, and the wrapper that moves its inputs and outputs. The files
// in stages/ each drive it for one kind of stage.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_ENTRY_BUILDER_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_ENTRY_BUILDER_H_

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "core/pass/rewriter.h"
#include "hlsl/reader/lower/function_lowering.h"
#include "hlsl/reader/lower/interface/signature.h"

namespace umber::hlsl::reader {

// How the wrapper calls one of the source's functions.
struct Invocation {
  // A parameter is made of inputs, outputs or both, unless it has a value.
  struct Parameter {
    ElementRange input = {};
    ElementRange output = {};
    // A constant or a global. It is passed as it is, unless a copy must be.
    Value value = {};
    Signature* source = nullptr;  // Of `input`, if that is not among the inputs.
  };

  const Function& function;
  std::vector<Parameter> parameters = {};
  ElementRange result = {};
  FunctionId lowered = {};
};

class EntryBuilder {
 public:
  EntryBuilder(ModuleLowering& module, const Function& source, core::Stage stage);

  const HlslReadOptions& options() const { return module.program().options; }
  Reporter& reporter() const { return module.reporter(); }
  FoldingBuilder& builder() { return lowering_.builder(); }

  // Starts an invocation, with its result among the outputs.
  Invocation Plan(const Function& function, SignaturePoint result, uint32_t vertices = 0);
  // Adds the next parameter in the usual way.
  void AddParameter(Invocation& invocation, const Variable& parameter, SignaturePoint in,
                    SignaturePoint out, uint32_t vertices = 0);
  // Both, for the entry point's own function and all of its parameters.
  Invocation PlanAll(SignaturePoint in, SignaturePoint out);
  // A variable to pass for a parameter.
  GlobalId AddGlobal(const Variable& parameter, Space space, core::Access access);

  // After the signatures are whole: lowers the functions, and starts the wrapper. Returns whether
  // there has been no error.
  bool Begin(std::initializer_list<Invocation*> invocations);
  // `vertex` picks the outputs' element, where they are arrays.
  void Invoke(const Invocation& invocation, Value vertex = {});
  // Adds the entry point to the module.
  void End();
  // Those three, for a wrapper that does nothing else.
  bool Wrap(Invocation& invocation);

  // Reports an attribute that is missing.
  const Attribute* Require(AttributeKind kind, std::string_view spelling);
  void SetWorkgroupSize();

  struct Choice {
    std::string_view text;
    std::optional<Mode> mode;
  };
  // Adds the mode that an attribute's text picks. Returns that choice, or null after an error.
  const Choice* Choose(const Attribute* attribute, std::span<const Choice> choices);

  ModuleLowering& module;
  const Function& source;
  core::EntryPoint entry;
  Signature inputs;
  Signature outputs;

 private:
  void Lower(Invocation& invocation);
  void MarkUsedInputs(const Invocation& invocation);
  std::vector<core::StageValue> ListValues(Signature& signature);

  core::Function wrapper_;
  FunctionLowering lowering_;
};

// stages/
void BuildVertexShader(EntryBuilder& e);
void BuildPixelShader(EntryBuilder& e);
void BuildComputeShader(EntryBuilder& e);
void BuildHullShader(EntryBuilder& e);
void BuildDomainShader(EntryBuilder& e);
void BuildGeometryShader(EntryBuilder& e);
void BuildAmplificationShader(EntryBuilder& e);
void BuildMeshShader(EntryBuilder& e);
void BuildRayTracingShader(EntryBuilder& e);

// stages/task_stages.cc

// Lowers all that the entry points reach, and has each function name the variables that it was
// given pointers to. Returns whether there has been no error.
bool MakeAccessesDirect(ModuleLowering& module);

// Offers `rule` these instructions of each live function, and drops what that leaves unused.
void RewriteAll(ModuleLowering& module, const core::Features& ops, core::RuleRef rule);

// The output variable for one of NVIDIA's built-ins. There is one in a module.
GlobalId BuiltinOutput(ModuleLowering& module, Builtin builtin, TypeId type);

// NVIDIA's extension has a variable for each field of a payload, at that field's offset.
std::vector<GlobalId> AddTaskVariables(ModuleLowering& module, const Type* payload, Space space,
                                       TokenId token);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_ENTRY_BUILDER_H_
