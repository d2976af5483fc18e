// The headers that a shader can include without having them: DXC's `<vk/...>` interface.
#ifndef UMBER_HLSL_READER_PREPROCESSOR_BUILT_IN_HEADERS_H_
#define UMBER_HLSL_READER_PREPROCESSOR_BUILT_IN_HEADERS_H_

#include <string_view>

namespace umber::hlsl::reader {

// The text for a path such as `vk/spirv.h`. It is empty if there is no such header.
std::string_view BuiltInHeader(std::string_view path);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PREPROCESSOR_BUILT_IN_HEADERS_H_
