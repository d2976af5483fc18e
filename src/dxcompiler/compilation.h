// One call's work: takes what the caller gave to dxc::Compile, and packs up the outcome.
#ifndef UMBER_DXCOMPILER_COMPILATION_H_
#define UMBER_DXCOMPILER_COMPILATION_H_

#include <span>
#include <string>
#include <vector>

#include "dxcompiler/result.h"
#include "umber/hlsl.h"

namespace umber::dxcompiler {

class Compilation {
 public:
  explicit Compilation(std::span<const wchar_t* const> words);

  bool asks_for_spirv() const;

  // The handler may be null. No reference to it, or to the source, outlives the call.
  Ref<Result> Run(const DxcBuffer& source, IDxcIncludeHandler* includes,
                  std::shared_ptr<HlslCache> cache) const;

 private:
  std::vector<std::string> words_;
  uint32_t code_page_ = kUtf8;  // Of text outputs, and of sources that name none.
  std::string problem_;
};

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_COMPILATION_H_
