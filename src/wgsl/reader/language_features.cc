#include "wgsl/reader/language_features.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "base/concat.h"
#include "wgsl/language/builtin_names.h"
#include "wgsl/language/type_names.h"

namespace umber::wgsl::reader {
namespace {

constexpr uint32_t kUniformAlignment = 16;

template <typename Member>
SmallSet<Member> Unlisted(std::span<const std::string_view> names,
                          const std::optional<std::vector<std::string>>& allowed) {
  SmallSet<Member> unlisted;
  for (size_t i = 0; allowed && i < names.size(); ++i) {
    if (std::ranges::count(*allowed, names[i]) == 0) unlisted.Add(static_cast<Member>(i));
  }
  return unlisted;
}

std::optional<LanguageFeature> FeatureOfOperation(Op op) {
  constexpr core::Features kPacked = {Op::kDot4I8Packed, Op::kDot4U8Packed,  Op::kPack4xI8,
                                      Op::kPack4xU8,     Op::kPack4xI8Clamp, Op::kPack4xU8Clamp,
                                      Op::kUnpack4xI8,   Op::kUnpack4xU8};
  if (kPacked.Has(op)) return LanguageFeature::kPackedDotProduct;
  if (op == Op::kTextureBarrier) return LanguageFeature::kReadableStorageTextures;
  if (Is(op, core::ops::kView)) return LanguageFeature::kBufferView;
  return std::nullopt;
}

bool IsCoreFormat(core::TexelFormat format) {
  using enum core::TexelFormat;
  return (format >= kRgba8Unorm && format <= kBgra8Unorm) ||
         (format >= kRgba16Uint && format <= kRgba32Float);
}

std::string FindTightMember(const core::Module& module, TypeId type) {
  uint64_t free_from = 0;
  for (const core::Member& member : module.types.Members(type)) {
    const Type inner = module.types[member.type];
    if (member.offset < free_from ||
        (inner.aggregate() && member.offset % kUniformAlignment != 0)) {
      return Concat("the member '", module.symbols[member.name], "' at offset ", member.offset);
    }
    if (inner.kind == TypeKind::kStruct) {
      free_from = member.offset + core::RoundUp(inner.size, kUniformAlignment);
    }
  }
  return {};
}

}  // namespace

Unavailable FindUnavailable(const ReadOptions& options) {
  const std::span listed(kExtensionNames, Index(Extension::kBindingArrays));
  Unavailable unavailable = {
      Unlisted<Extension>(listed, options.extensions),
      Unlisted<LanguageFeature>(kLanguageFeatureNames, options.language_features)};
  if (!options.binding_arrays) unavailable.extensions.Add(Extension::kBindingArrays);
  return unavailable;
}

std::optional<LanguageFeature> FeatureOf(Word word) {
  switch (word.meaning) {
    case Predeclared::kBuiltinFunction: return FeatureOfOperation(kBuiltinFunctionOps[word.detail]);
    case Predeclared::kBuffer: return LanguageFeature::kBufferView;
    case Predeclared::kSpace:
      if (word.detail != Index(Space::kImmediate)) return std::nullopt;
      return LanguageFeature::kImmediates;
    case Predeclared::kTexelFormat:
      if (IsCoreFormat(static_cast<core::TexelFormat>(word.detail))) return std::nullopt;
      return LanguageFeature::kTierOneFormats;
    default: return std::nullopt;
  }
}

std::optional<LanguageFeature> FeatureOf(const core::IoAttributes& io) {
  if (io.depth_mode != core::DepthMode::kAny) return LanguageFeature::kDepthModes;
  switch (io.builtin) {
    case Builtin::kSubgroupId:
    case Builtin::kNumSubgroups: return LanguageFeature::kSubgroupId;
    case Builtin::kGlobalInvocationIndex:
    case Builtin::kWorkgroupIndex: return LanguageFeature::kLinearIndexing;
    default: return std::nullopt;
  }
}

std::string FindTightUniformLayout(const core::Module& module, TypeId type) {
  // Structs can share member types to an exponential total size.
  absl::flat_hash_set<TypeId> seen;
  for (std::vector<TypeId> pending = {type}; !pending.empty();) {
    const TypeId id = pending.back();
    pending.pop_back();
    const Type info = module.types[id];
    if (!info.aggregate() || !seen.insert(id).second) continue;
    if (info.kind == TypeKind::kArray) {
      if (info.stride % kUniformAlignment != 0) {
        return Concat("'", TypeName(module, id), "', whose stride is ", info.stride, ",");
      }
      pending.push_back(info.element);
      continue;
    }
    if (std::string fault = FindTightMember(module, id); !fault.empty()) return fault;
    for (const core::Member& member : module.types.Members(id)) pending.push_back(member.type);
  }
  return {};
}

}  // namespace umber::wgsl::reader
