#include "core/pass/pass_context.h"

#include <utility>

namespace umber::core {

FunctionId PassContext::Helper(const HelperKey& key, TypeId return_type,
                               absl::FunctionRef<void(Builder&)> build) {
  const uint64_t hash =
      HashMix(helper_index_.seed() + key.name.size() + (uint64_t{key.detail} << 8),
              uint64_t{Index(key.first)} << 32 | Index(key.second));
  const uint32_t known =
      helper_index_.Find(hash, [&](uint32_t i) { return helpers_[i].key == key; });
  if (known != InternIndex::kAbsent) return helpers_[known].function;

  Function function{.name = module.symbols.InternStable(key.name), .return_type = return_type};
  function.body.Reserve(24, 16);
  Builder builder(module, function);
  build(builder);
  const FunctionId id = module.AddFunction(std::move(function));
  helper_index_.Insert(hash, static_cast<uint32_t>(helpers_.size()));
  helpers_.push_back({key, id});
  return id;
}

}  // namespace umber::core
