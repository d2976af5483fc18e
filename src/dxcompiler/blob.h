// Blobs: bytes that may know their code page.
#ifndef UMBER_DXCOMPILER_BLOB_H_
#define UMBER_DXCOMPILER_BLOB_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "dxcompiler/object.h"

namespace umber::dxcompiler {

using CodePage = std::optional<uint32_t>;  // Nothing if it is unknown.

// A blob that refers to `bytes`, and holds `owner`, which may be null, until it is freed. Given a
// code page other than kAnsi, it leaves out a byte-order mark, and takes the mark's code page.
Ref<IDxcBlobEncoding> WrapBytes(std::string_view bytes, CodePage code_page,
                                std::shared_ptr<const void> owner);

// The same, but the blob owns its bytes.
Ref<IDxcBlobEncoding> OwnBytes(std::string bytes, CodePage code_page);

// The same, but UTF-8 and wide text gains a null character, unless it ends in one.
Ref<IDxcBlobEncoding> OwnText(std::string bytes, uint32_t code_page);

// The text as a string in kUtf8 or kWide. Null if it cannot be converted.
Ref<IDxcBlobEncoding> EncodeText(std::string utf8, uint32_t code_page);

// These take any blob, the caller's own too.
DxcBuffer BufferOf(IDxcBlob& blob);
std::string_view BytesOf(const DxcBuffer& buffer);

// The text in UTF-8, without null characters at its end, or nothing if it is not valid. `fallback`
// is the code page of a buffer that names none, and has no byte-order mark.
std::optional<std::string> DecodeText(const DxcBuffer& buffer, uint32_t fallback);

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_BLOB_H_
