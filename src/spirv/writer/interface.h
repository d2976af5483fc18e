// What a module shows to the application: its global variables and its entry points.
#ifndef UMBER_SPIRV_WRITER_INTERFACE_H_
#define UMBER_SPIRV_WRITER_INTERFACE_H_

#include <span>
#include <vector>

#include "core/ir/module.h"
#include "spirv/writer/declarations.h"
#include "spirv/writer/sections.h"

namespace umber::spirv::writer {

struct Variable {
  Id id = 0;
  bool wrapped = false;  // The global is member 0 of this variable's Block.
};

class Interface {
 public:
  Interface(core::Module& module, const GenerateOptions& options, Declarations& declarations,
            Sections& out)
      : module_(module),
        declarations_(declarations),
        out_(out),
        zeroes_workgroup_(options.zero_workgroup_memory && options.spirv.workgroup_initializers) {}

  // Declares what the stages need, and the globals that stay even if no code uses them.
  void Begin();

  Variable Use(GlobalId global) {
    const Variable variable = variables_.Get(global);
    return variable.id != 0 ? variable : Declare(global);
  }
  // Zero if nothing has used it.
  Id DeclaredId(GlobalId global) const { return variables_.Get(global).id; }
  // The variable for a buffer's counter, or an array of them for an array of buffers.
  Id Counter(GlobalId buffer);
  // The number by which NVIDIA's ray tracing knows a payload.
  uint32_t PayloadLocation(GlobalId payload) const { return Index(payload); }
  // Whether a built-in can change while the shader runs.
  bool IsVolatile(const core::Global& global) const;

  // After the functions are written. `function` is the entry point's.
  void DeclareEntryPoint(const core::EntryPoint& entry, Id function);

 private:
  struct Declared {
    GlobalId global;
    Id id;  // Its own or its counter's.
  };

  // interface.cc
  Variable Declare(GlobalId id);
  Id Initializer(const core::Global& global);
  void DecorateResource(Id id, const core::Global& global);
  void DecorateBinding(Id id, core::BindingPoint binding);
  void UseReflection();

  // stage_variables.cc
  Stage StageOf(GlobalId global) const;
  Id FindSameBuiltin(const core::Global& global);
  void DecorateStageVariable(Id id, const core::Global& global, Stage stage);

  // entry_points.cc
  void RequireStage(const core::EntryPoint& entry);
  std::vector<bool> FindReached(const core::EntryPoint& entry) const;
  void AddMode(Id function, spv::ExecutionMode mode, std::span<const uint32_t> literals = {});
  void DeclareModes(const core::EntryPoint& entry, Id function);
  void DeclareWorkgroupSize(const core::EntryPoint& entry, Id function);
  void DeclareSizeAsBuiltin(const core::EntryPoint& entry, Id function);

  core::Module& module_;
  Declarations& declarations_;
  Sections& out_;
  const bool zeroes_workgroup_;
  IdTable<GlobalId, Variable> variables_;
  IdTable<GlobalId, Id> counters_;
  std::vector<Declared> declared_;  // In order.
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_INTERFACE_H_
