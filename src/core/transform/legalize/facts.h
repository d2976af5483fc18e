// What the partial evaluator knows of a value. Facts are interned, so equal ids say the same.
//
// At run time a resource becomes a *tag*: a vec2<u32> of its global's number and its place among
// that global's elements. Code that moves tags stays correct whatever is known of them, and where a
// fact says what the tag is, that code falls out of use.
#ifndef UMBER_CORE_TRANSFORM_LEGALIZE_FACTS_H_
#define UMBER_CORE_TRANSFORM_LEGALIZE_FACTS_H_

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/pass/pass_context.h"

namespace umber::core {

// Of a number, kNothing says that it may be anything. Of a resource, that it has not been set.
enum class Fact : uint32_t { kNothing };

inline constexpr TypeId kTag = VectorType(Scalar::kU32, 2);

// An index that is not known.
inline constexpr uint32_t kAnyIndex = ~uint32_t{0} - 1;
// One that control flow picked from many, so that it may differ between invocations.
inline constexpr uint32_t kScatteredIndex = ~uint32_t{0};

// Where a resource may come from. An array of arrays counts its elements in order.
struct Source {
  GlobalId global;
  uint32_t index = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the comparison with 0 that this implies.
  friend auto operator<=>(const Source&, const Source&) = default;
};

class Facts {
 public:
  explicit Facts(PassContext& context) : context_(context), module_(context.module) {}

  static Fact Of(ConstId constant) { return Fact{Index(constant) | kConstantBit}; }
  static std::optional<ConstId> AsConstant(Fact fact) {
    if ((Index(fact) & kConstantBit) == 0) return std::nullopt;
    return ConstId{Index(fact) - kConstantBit};
  }

  // A resource, or an array of those that follow each other from `first`, which is a *view*.
  Fact Of(TypeId type, Source first);
  Fact OfParts(TypeId type, std::span<const Fact> parts);

  // Those of a resource, in order, or the first of a view.
  std::span<const Source> Sources(Fact fact) const { return EntryOf(fact).sources; }
  bool IsView(Fact fact) const { return EntryOf(fact).kind == Kind::kView; }
  // Whether some path leaves the resource unset.
  bool MayBeUnset(Fact fact) const { return EntryOf(fact).may_be_unset; }

  // Whether it leaves only one value possible, and that value, with tags for its resources.
  bool IsExact(Fact fact) const { return AsConstant(fact) || EntryOf(fact).exact; }
  ConstId Materialize(Fact fact);

  // An index may be kAnyIndex.
  Fact Part(Fact whole, uint32_t index);
  Fact WithPart(Fact whole, TypeId type, std::span<const uint32_t> path, Fact part);

  // What holds of a value of which one of the two holds. A loop usually fills all of an array,
  // which nothing here can prove, so what is `in_array` is never thought to be unset.
  Fact Join(Fact a, Fact b, bool in_array = false);
  // The same value, where control flow has picked it: its unknown indices become kScatteredIndex.
  Fact Scatter(Fact fact);

  // The type with a tag for each resource. Of a pointer into a global resource, itself.
  TypeId WithTags(TypeId type);
  bool HasResources(TypeId type) const {
    return !IsFixed(Pointee(type)) && module_.types[Pointee(type)].Has(kHasHandle);
  }
  // Whether it points to resources in a private variable.
  bool IsStatic(TypeId pointer) const {
    return SpaceOf(pointer) == Space::kPrivate && HasResources(pointer);
  }
  // In a resource, or in an array of them.
  uint32_t ResourceCount(TypeId type) const;

  // Draws on the pass's budget.
  bool Spend(uint64_t units) { return context_.Spend(units, location, "legalizing the shader"); }

  SourceOffset location = kNoOffset;  // What is being evaluated.

 private:
  static constexpr uint32_t kConstantBit = 1U << 31;

  enum class Kind : uint8_t { kOther, kResource, kView, kParts };

  struct Entry {
    Kind kind = Kind::kOther;
    bool exact = false;
    TypeId type = kVoid;
    std::span<const Source> sources = {};
    std::span<const Fact> parts = {};
    bool may_be_unset = false;
    // These follow from the others.
    bool has_any_index = false;
    Value materialized = {};
    Fact scattered = Fact::kNothing;
  };

  const Entry& EntryOf(Fact fact) const { return entries_[AsConstant(fact) ? 0 : Index(fact)]; }
  Fact Intern(Entry entry);
  Fact JoinResources(Entry a, const Entry& b);
  Fact AnyOf(TypeId type, GlobalId global);
  template <typename Make>
  Fact Build(TypeId type, Make make);

  PassContext& context_;
  Module& module_;
  std::vector<Entry> entries_ = {Entry()};
  InternIndex index_;
  Arena arena_;
  std::vector<TypeId> with_tags_;  // By type.
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_LEGALIZE_FACTS_H_
