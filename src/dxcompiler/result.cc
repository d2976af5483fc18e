#include "dxcompiler/result.h"

#include <iterator>
#include <utility>

#include "base/concat.h"
#include "dxcompiler/blob.h"

namespace umber::dxcompiler {

Ref<Result> Result::Refusal(Hresult status, std::string_view message, uint32_t code_page) {
  Ref<Result> result(new Result(status, OutputKind::kNone, code_page));
  result->Add(OutputKind::kErrors, Concat("umber: error: ", message, "\n"));
  return result;
}

void Result::Add(OutputKind kind, std::string bytes, std::string_view name) {
  Output& output = outputs_[kind];
  if (!name.empty()) output.name = EncodeText(std::string(name), kWide);
  if (kind == OutputKind::kObject) {
    output.blob = OwnBytes(std::move(bytes), std::nullopt);
    return;
  }
  output.blob = code_page_ == kWide ? EncodeText(bytes, kWide) : nullptr;
  // Text that quotes a shader's Latin-1 cannot be widened, and keeps its bytes.
  if (output.blob == nullptr) output.blob = EncodeText(std::move(bytes), kUtf8);
}

IDxcBlobEncoding* Result::Lend(OutputKind kind) const {
  const auto found = outputs_.find(kind);
  return found == outputs_.end() ? nullptr : Share(*found->second.blob).release();
}

Hresult Result::GetStatus(Hresult* status) {
  if (status == nullptr) return kInvalidArgument;
  *status = status_;
  return kOk;
}

Hresult Result::GetResult(IDxcBlob** out) {
  if (out == nullptr) return kInvalidArgument;
  *out = Lend(primary_);
  return kOk;
}

Hresult Result::GetErrorBuffer(IDxcBlobEncoding** out) {
  if (out == nullptr) return kInvalidArgument;
  *out = Lend(OutputKind::kErrors);
  return kOk;
}

Hresult Result::GetOutput(OutputKind kind, const Guid* id, void** out, IDxcBlobWide** name) {
  Clear(out, name);
  const auto found = outputs_.find(kind);
  if (id == nullptr || out == nullptr || found == outputs_.end()) return kInvalidArgument;
  const Output& output = found->second;
  const Hresult result = output.blob->QueryInterface(id, out);
  if (!Failed(result) && name != nullptr && output.name != nullptr) {
    *name = Query<IDxcBlobWide>(*output.name).release();
  }
  return result;
}

OutputKind Result::GetOutputByIndex(uint32_t index) {
  return index < outputs_.size() ? std::next(outputs_.begin(), index)->first : OutputKind::kNone;
}

}  // namespace umber::dxcompiler
