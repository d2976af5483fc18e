// The class that compiles, preprocesses and disassembles.
#include <utility>

#include "absl/functional/function_ref.h"
#include "dxcompiler/arguments.h"
#include "dxcompiler/blob.h"
#include "dxcompiler/classes.h"
#include "dxcompiler/compilation.h"
#include "dxcompiler/real_dxc.h"
#include "dxcompiler/version_info.h"
#include "spirv/tools/spirv_tools.h"

namespace umber::dxcompiler {
namespace {

bool IsResultId(const Guid* id) {
  return id != nullptr && (*id == IDxcResult::kId || *id == IDxcOperationResult::kId);
}

template <typename Out>
Hresult GiveResult(Ref<Result> result, Out** out) {
  *out = static_cast<IDxcResult*>(result.release());
  return kOk;
}

class Compiler final : public VersionedObject<IDxcCompiler3, IDxcCompiler2> {
 public:
  Hresult Compile(const DxcBuffer* source, WideWords words, uint32_t word_count,
                  IDxcIncludeHandler* includes, const Guid* id, void** out) override {
    Clear(out);
    if (source == nullptr || !AreWords(words, word_count) || !IsResultId(id) || out == nullptr) {
      return kInvalidArgument;
    }
    return Dispatch<IDxcCompiler3>({words, word_count}, *source, includes, out, [&](auto& real) {
      return real.Compile(source, words, word_count, includes, id, out);
    });
  }

  Hresult Disassemble(const DxcBuffer* object, const Guid* id, void** out) override {
    constexpr std::string_view kSpirvMagic = "\x03\x02\x23\x07";
    Clear(out);
    if (object == nullptr || !IsResultId(id) || out == nullptr) return kInvalidArgument;
    if (!BytesOf(*object).starts_with(kSpirvMagic)) {
      const RealDxc real;
      const auto compiler = real.Create<IDxcCompiler3>(kCompilerClass);
      if (compiler != nullptr) return compiler->Disassemble(object, id, out);
      const std::string reason = real.is_named() ? real.problem() : "UMBER_DXC names no real DXC";
      return GiveResult(Result::Refusal(kFailed, "the object is not SPIR-V, and " + reason), out);
    }
    if (!spirv::tools::IsLinked()) return kNotImplemented;
    std::string text(BytesOf(*object));
    if (text.size() % sizeof(uint32_t) != 0 || !spirv::tools::DisassembleSpirv(text)) {
      return GiveResult(
          Result::Refusal(kFailed, "the module is damaged, or too new for the linked SPIRV-Tools"),
          out);
    }
    Ref<Result> result(new Result(kOk, OutputKind::kDisassembly));
    result->Add(OutputKind::kDisassembly, std::move(text));
    return GiveResult(std::move(result), out);
  }

  // The older interfaces.

  Hresult Compile(IDxcBlob* source, const wchar_t* name, const wchar_t* entry_point,
                  const wchar_t* profile, WideWords words, uint32_t word_count,
                  const DxcDefine* defines, uint32_t define_count, IDxcIncludeHandler* includes,
                  IDxcOperationResult** out) override {
    return CompileWithDebug(source, name, entry_point, profile, words, word_count, defines,
                            define_count, includes, out, nullptr, nullptr);
  }

  // SPIR-V holds its own debug information, so it has no PDB.
  Hresult CompileWithDebug(IDxcBlob* source, const wchar_t* name, const wchar_t* entry_point,
                           const wchar_t* profile, WideWords words, uint32_t word_count,
                           const DxcDefine* defines, uint32_t define_count,
                           IDxcIncludeHandler* includes, IDxcOperationResult** out,
                           wchar_t** pdb_name, IDxcBlob** pdb) override {
    Clear(out, pdb_name, pdb);
    const Ref<Arguments> all =
        Arguments::Build(name, entry_point, profile, words, word_count, defines, define_count);
    if (source == nullptr || profile == nullptr || all == nullptr || out == nullptr) {
      return kInvalidArgument;
    }
    return Dispatch<IDxcCompiler2>(all->words(), BufferOf(*source), includes, out, [&](auto& real) {
      return real.CompileWithDebug(source, name, entry_point, profile, words, word_count, defines,
                                   define_count, includes, out, pdb_name, pdb);
    });
  }

  Hresult Preprocess(IDxcBlob* source, const wchar_t* name, WideWords words, uint32_t word_count,
                     const DxcDefine* defines, uint32_t define_count, IDxcIncludeHandler* includes,
                     IDxcOperationResult** out) override {
    Clear(out);
    const Ref<Arguments> all =
        Arguments::Build(name, nullptr, nullptr, words, word_count, defines, define_count);
    if (source == nullptr || all == nullptr || out == nullptr) return kInvalidArgument;
    all->Add(L"-P");
    return Dispatch<IDxcCompiler2>(all->words(), BufferOf(*source), includes, out, [&](auto& real) {
      return real.Preprocess(source, name, words, word_count, defines, define_count, includes, out);
    });
  }

  Hresult Disassemble(IDxcBlob* object, IDxcBlobEncoding** out) override {
    Clear(out);
    if (object == nullptr || out == nullptr) return kInvalidArgument;
    const DxcBuffer buffer = BufferOf(*object);
    void* given = nullptr;
    Hresult status = Disassemble(&buffer, &IDxcResult::kId, &given);
    const Ref<IDxcResult> result(static_cast<IDxcResult*>(given));
    if (!Failed(status)) result->GetStatus(&status);
    if (Failed(status)) return status;
    status = result->GetOutput(OutputKind::kDisassembly, &IDxcBlobEncoding::kId, &given, nullptr);
    if (!Failed(status)) *out = static_cast<IDxcBlobEncoding*>(given);
    return status;
  }

 private:
  // A call without `-spirv` is for the real DXC, if one is named. `repeat` makes the same call
  // there.
  template <typename Interface, typename Out>
  Hresult Dispatch(std::span<const wchar_t* const> words, const DxcBuffer& source,
                   IDxcIncludeHandler* includes, Out** out,
                   absl::FunctionRef<Hresult(Interface&)> repeat) const {
    const Compilation compilation(words);
    if (!compilation.asks_for_spirv()) {
      const RealDxc real;
      if (const auto compiler = real.Create<Interface>(kCompilerClass)) return repeat(*compiler);
      if (real.is_named()) return GiveResult(Result::Refusal(kFailed, real.problem()), out);
    }
    return GiveResult(compilation.Run(source, includes, cache_), out);
  }

  const std::shared_ptr<HlslCache> cache_ = MakeHlslCache();
};

}  // namespace

Ref<IDxcCompiler3> MakeCompiler() { return Ref<IDxcCompiler3>(new Compiler); }

}  // namespace umber::dxcompiler
