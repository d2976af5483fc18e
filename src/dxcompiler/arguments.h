// A command line that a caller builds up.
#ifndef UMBER_DXCOMPILER_ARGUMENTS_H_
#define UMBER_DXCOMPILER_ARGUMENTS_H_

#include <algorithm>
#include <list>
#include <span>
#include <string>
#include <vector>

#include "dxcompiler/object.h"

namespace umber::dxcompiler {

// Whether the caller's array is there, if it needs to be, and has no null.
template <typename Char>
bool AreWords(const Char* const* words, uint32_t count) {
  return count == 0 || (words != nullptr && std::count(words, words + count, nullptr) == 0);
}

// A method that fails adds nothing.
class Arguments final : public Object<IDxcCompilerArgs> {
 public:
  // The command line for the parameters of IDxcCompiler::Compile, or null if they are not valid.
  // Each string may be null. An entry point or a profile overrules the one in `words`.
  static Ref<Arguments> Build(const wchar_t* name, const wchar_t* entry_point,
                              const wchar_t* profile, WideWords words, uint32_t word_count,
                              const DxcDefine* defines, uint32_t define_count);

  std::span<const wchar_t* const> words() const { return words_; }
  void Add(std::wstring word);

  WideWords GetArguments() override { return words_.data(); }
  uint32_t GetCount() override { return static_cast<uint32_t>(words_.size()); }
  Hresult AddArguments(WideWords words, uint32_t count) override;
  Hresult AddArgumentsUTF8(const char* const* words, uint32_t count) override;
  Hresult AddDefines(const DxcDefine* defines, uint32_t count) override;

 private:
  std::list<std::wstring> text_;  // Its strings never move.
  std::vector<const wchar_t*> words_;
};

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_ARGUMENTS_H_
