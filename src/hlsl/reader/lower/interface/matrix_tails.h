// Direct3D packs a member into what a matrix leaves of its last register. Vulkan counts all of that
// register as the matrix's, but ends an array with its last element. So such a matrix is declared
// as an array of its columns, and every offset stays.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_MATRIX_TAILS_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_MATRIX_TAILS_H_

#include <span>

#include "core/type/types.h"
#include "hlsl/reader/lower/ir_names.h"

namespace umber::hlsl::reader {

// Changes the type of each member that ends in such a matrix.
void FreeMatrixTails(core::Types& types, std::span<core::Member> members);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_MATRIX_TAILS_H_
