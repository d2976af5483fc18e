// What a compilation gives its caller.
#ifndef UMBER_DXCOMPILER_RESULT_H_
#define UMBER_DXCOMPILER_RESULT_H_

#include <map>
#include <string>
#include <string_view>

#include "dxcompiler/object.h"

namespace umber::dxcompiler {

// It is complete before its caller sees it, so any thread may then read it.
class Result final : public Object<IDxcResult> {
 public:
  // Text outputs are in `code_page`, which is kUtf8 or kWide.
  Result(Hresult status, OutputKind primary, uint32_t code_page = kUtf8)
      : status_(status), primary_(primary), code_page_(code_page) {}

  // A result that has only an error's message.
  static Ref<Result> Refusal(Hresult status, std::string_view message, uint32_t code_page = kUtf8);

  // Every kind but kObject is text, in UTF-8. The name may be empty. It replaces any earlier
  // output.
  void Add(OutputKind kind, std::string bytes, std::string_view name = {});

  Hresult GetStatus(Hresult* status) override;
  Hresult GetResult(IDxcBlob** out) override;
  Hresult GetErrorBuffer(IDxcBlobEncoding** out) override;
  int32_t HasOutput(OutputKind kind) override { return outputs_.contains(kind); }
  Hresult GetOutput(OutputKind kind, const Guid* id, void** out, IDxcBlobWide** name) override;
  uint32_t GetNumOutputs() override { return static_cast<uint32_t>(outputs_.size()); }
  OutputKind GetOutputByIndex(uint32_t index) override;
  OutputKind PrimaryOutput() override { return primary_; }

 private:
  struct Output {
    Ref<IDxcBlobEncoding> blob;
    Ref<IDxcBlobEncoding> name;  // It may be null.
  };

  // A new reference to the output, or null.
  IDxcBlobEncoding* Lend(OutputKind kind) const;

  const Hresult status_;
  const OutputKind primary_;
  const uint32_t code_page_;
  std::map<OutputKind, Output> outputs_;
};

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_RESULT_H_
