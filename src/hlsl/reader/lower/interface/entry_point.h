// Finds the program's entry points, and wraps each in a function that moves its stage's inputs and
// outputs.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_ENTRY_POINT_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_ENTRY_POINT_H_

namespace umber::hlsl::reader {

class ModuleLowering;

// Does all that Lowerer::LowerEntryPoints promises: it declares the globals, has each entry point
// and what that reaches lowered, and fills in the module's entry points.
void LowerEntryPoints(ModuleLowering& lowering);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_ENTRY_POINT_H_
