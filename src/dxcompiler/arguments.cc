#include "dxcompiler/arguments.h"

#include <string_view>
#include <utility>

#include "dxcompiler/text.h"

namespace umber::dxcompiler {

Ref<Arguments> Arguments::Build(const wchar_t* name, const wchar_t* entry_point,
                                const wchar_t* profile, WideWords words, uint32_t word_count,
                                const DxcDefine* defines, uint32_t define_count) {
  if (!AreWords(words, word_count)) return nullptr;
  Ref<Arguments> arguments(new Arguments);
  if (name != nullptr) arguments->Add(name);

  std::wstring overruled;  // The letters of those options.
  for (const auto& [letter, value] : {std::pair(L'E', entry_point), std::pair(L'T', profile)}) {
    if (value == nullptr || *value == 0) continue;
    arguments->Add({L'-', letter});
    arguments->Add(value);
    overruled += letter;
  }
  for (uint32_t i = 0; i < word_count; ++i) {
    const std::wstring_view word = words[i];
    const bool is_option = word.size() >= 2 && (word[0] == L'-' || word[0] == L'/');
    if (!is_option || overruled.find(word[1]) == std::wstring::npos) {
      arguments->Add(words[i]);
    } else if (word.size() == 2) {
      ++i;  // Its value is the next word.
    }
  }
  if (Failed(arguments->AddDefines(defines, define_count))) return nullptr;
  return arguments;
}

void Arguments::Add(std::wstring word) {
  words_.push_back(text_.emplace_back(std::move(word)).c_str());
}

Hresult Arguments::AddArguments(WideWords words, uint32_t count) {
  if (!AreWords(words, count)) return kInvalidArgument;
  // They are copied first, since they may be this object's own.
  for (std::wstring& word : std::vector<std::wstring>(words, words + count)) Add(std::move(word));
  return kOk;
}

Hresult Arguments::AddArgumentsUTF8(const char* const* words, uint32_t count) {
  if (!AreWords(words, count)) return kInvalidArgument;
  std::vector<std::wstring> converted;
  for (const char* word : std::span(words, count)) {
    std::optional<std::wstring> wide = ToWide(word);
    if (!wide) return kBadEncoding;
    converted.push_back(std::move(*wide));
  }
  for (std::wstring& word : converted) Add(std::move(word));
  return kOk;
}

Hresult Arguments::AddDefines(const DxcDefine* defines, uint32_t count) {
  if (count > 0 && defines == nullptr) return kInvalidArgument;
  const std::span all(defines, count);
  if (std::ranges::count(all, nullptr, &DxcDefine::name) > 0) return kInvalidArgument;
  for (const auto& [name, value] : all) {
    Add(L"-D");
    Add(value == nullptr ? name : std::wstring(name) + L'=' + value);
  }
  return kOk;
}

}  // namespace umber::dxcompiler
