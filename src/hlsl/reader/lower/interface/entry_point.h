// Finds the program's entry points, and wraps each in a function that moves its stage's inputs and
// outputs.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_ENTRY_POINT_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_ENTRY_POINT_H_

namespace umber::hlsl::reader {

class ModuleLowering;

// Declares the globals, has each entry point and what that reaches lowered, and fills in the
// module's entry points. The program must be whole, and have no errors. This may report more.
void LowerEntryPoints(ModuleLowering& lowering);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_ENTRY_POINT_H_
