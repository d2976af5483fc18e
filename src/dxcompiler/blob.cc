#include "dxcompiler/blob.h"

#include <utility>

#include "dxcompiler/text.h"

namespace umber::dxcompiler {
namespace {

// What ends a string in this code page. Only UTF-8 and wide text can be strings.
std::string_view Terminator(CodePage code_page) {
  return {"\0\0\0", code_page == kUtf8 ? 1 : code_page == kWide ? sizeof(wchar_t) : 0};
}

bool IsTerminated(std::string_view bytes, CodePage code_page) {
  const std::string_view end = Terminator(code_page);
  return !end.empty() && bytes.size() % end.size() == 0 && bytes.ends_with(end);
}

CodePage FollowMark(std::string_view& bytes, CodePage code_page) {
  if (code_page.value_or(kAnsi) == kAnsi) return code_page;
  return TakeByteOrderMark(bytes).value_or(*code_page);
}

// It has the interface of a string only if it holds one.
template <typename Char>
class Blob final : public Object<IDxcBlobString<Char>> {
 public:
  Blob(std::string_view bytes, CodePage code_page, std::shared_ptr<const void> owner)
      : bytes_(bytes), code_page_(code_page), owner_(std::move(owner)) {}

  Hresult QueryInterface(const Guid* id, void** out) override {
    const bool is_string =
        bytes_.empty() ? !Terminator(code_page_).empty() : IsTerminated(bytes_, code_page_);
    if (is_string || id == nullptr || out == nullptr || *id != IDxcBlobString<Char>::kId) {
      return Object<IDxcBlobString<Char>>::QueryInterface(id, out);
    }
    *out = nullptr;
    return kNoInterface;
  }

  void* GetBufferPointer() override { return const_cast<char*>(bytes_.data()); }
  size_t GetBufferSize() override { return bytes_.size(); }

  Hresult GetEncoding(Bool* is_known, uint32_t* code_page) override {
    if (is_known == nullptr || code_page == nullptr) return kNullPointer;
    *is_known = code_page_.has_value();
    *code_page = code_page_.value_or(kAnsi);
    return kOk;
  }

  const Char* GetStringPointer() override {
    static constexpr Char kEmpty = 0;
    return bytes_.empty() ? &kEmpty : reinterpret_cast<const Char*>(bytes_.data());
  }

  size_t GetStringLength() override {
    return bytes_.empty() ? 0 : bytes_.size() / sizeof(Char) - 1;
  }

 private:
  const std::string_view bytes_;
  const CodePage code_page_;
  const std::shared_ptr<const void> owner_;
};

}  // namespace

Ref<IDxcBlobEncoding> WrapBytes(std::string_view bytes, CodePage code_page,
                                std::shared_ptr<const void> owner) {
  code_page = FollowMark(bytes, code_page);
  // An empty string has no buffer, so callers test the size of a blob of errors.
  if (bytes.empty() || bytes == Terminator(code_page)) bytes = {};
  if (code_page == kWide) {
    return Ref<IDxcBlobEncoding>(new Blob<wchar_t>(bytes, code_page, std::move(owner)));
  }
  return Ref<IDxcBlobEncoding>(new Blob<char>(bytes, code_page, std::move(owner)));
}

Ref<IDxcBlobEncoding> OwnBytes(std::string bytes, CodePage code_page) {
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  return WrapBytes(*owner, code_page, owner);
}

Ref<IDxcBlobEncoding> OwnText(std::string bytes, uint32_t code_page) {
  std::string_view text = bytes;
  const CodePage marked = FollowMark(text, code_page);
  if (!IsTerminated(text, marked)) bytes += Terminator(marked);
  return OwnBytes(std::move(bytes), code_page);
}

Ref<IDxcBlobEncoding> EncodeText(std::string utf8, uint32_t code_page) {
  if (code_page == kUtf8) return OwnText(std::move(utf8), kUtf8);
  const std::optional<std::wstring> wide = ToWide(utf8);
  return wide ? OwnText(std::string(BytesOf(*wide)), kWide) : nullptr;
}

DxcBuffer BufferOf(IDxcBlob& blob) {
  Bool is_known = false;
  uint32_t code_page = kAnsi;
  if (const auto text = Query<IDxcBlobEncoding>(blob)) text->GetEncoding(&is_known, &code_page);
  return {blob.GetBufferPointer(), blob.GetBufferSize(), is_known ? code_page : kAnsi};
}

std::string_view BytesOf(const DxcBuffer& buffer) {
  if (buffer.data == nullptr) return {};
  return {static_cast<const char*>(buffer.data), buffer.size};
}

std::optional<std::string> DecodeText(const DxcBuffer& buffer, uint32_t fallback) {
  std::string_view bytes = BytesOf(buffer);
  const uint32_t code_page =
      TakeByteOrderMark(bytes).value_or(buffer.code_page == kAnsi ? fallback : buffer.code_page);
  std::optional<std::string> text = ToUtf8(bytes, code_page);
  if (text) text->erase(text->find_last_not_of('\0') + 1);
  return text;
}

}  // namespace umber::dxcompiler
