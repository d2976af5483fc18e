// Gives each element of a signature its location, as DXC does.
#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "hlsl/reader/lower/interface/signature.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

constexpr uint32_t kComponents = 4;
constexpr uint32_t kMaxRenderTargets = 8;
constexpr uint32_t kMaxPackedLocations = 1024;

const Attribute* StatedLocation(const Element* element) {
  return element->declaration->Find(AttributeKind::kLocation);
}

// Puts each element at the first locations in use that all have room for a row of it, or else at
// new ones.
void Pack(std::span<Element* const> elements) {
  std::vector<uint32_t> filled;  // By location.
  for (Element* element : elements) {
    const Type* inner = element->type->innermost();
    const uint32_t rows = CountLocations(element->type);
    const uint32_t width = ByteSize(ScalarOf(inner->basic)) == 8 ? 2 : 1;
    const uint32_t components = inner->has_rows() ? inner->count : inner->scalar_count();
    const uint32_t wanted =
        inner->numeric() ? std::min(components * width, kComponents) : kComponents;
    uint32_t location = 0;
    uint32_t component = 0;
    for (; location + rows <= filled.size(); ++location) {
      const uint32_t most = std::ranges::max(std::span(filled).subspan(location, rows));
      component = static_cast<uint32_t>(core::RoundUp(most, width));
      if (component + wanted <= kComponents) break;
    }
    if (location + rows > filled.size()) {
      location = static_cast<uint32_t>(filled.size());
      component = 0;
      filled.resize(location + rows);
    }
    std::ranges::fill(std::span(filled).subspan(location, rows), component + wanted);
    element->io.location = location;
    if (component != 0) element->io.component = static_cast<uint8_t>(component);
    element->has_row_variables = rows > 1 && inner->numeric() && components * width <= kComponents;
  }
}

}  // namespace

void Signature::AssignLocations(bool alphabetical) {
  absl::InlinedVector<Element*, 32> located;
  bool any_is_stated = false;
  uint64_t total = 0;
  for (Element& element : elements_) {
    if (element.io.builtin != Builtin::kNone) continue;
    located.push_back(&element);
    any_is_stated |= StatedLocation(&element) != nullptr || IsRenderTarget(*element.meaning);
    total += CountLocations(element.type);
    if (element.declaration->Has(AttributeKind::kIndex) &&
        (StatedLocation(&element) == nullptr || element.point != SignaturePoint::kPixelOut)) {
      Error(element, "has 'vk::index', which is for a pixel shader's output with a 'vk::location'");
    }
  }
  if (any_is_stated) return AssignStatedLocations(located);

  const VulkanOptions& options = module_.program().options.vulkan;
  if (alphabetical || options.alphabetical_locations) {
    std::ranges::stable_sort(located, {},
                             [](const Element* element) { return element->semantic.text; });
  }
  if (options.pack_locations && total <= kMaxPackedLocations) return Pack(located);
  uint32_t next = 0;
  for (Element* element : located) {
    element->io.location = std::exchange(next, next + CountLocations(element->type));
  }
}

// A render target's semantic states its location too.
void Signature::AssignStatedLocations(std::span<Element* const> elements) {
  const bool has_attributes = std::ranges::any_of(elements, StatedLocation);
  for (Element* element : elements) {
    core::IoAttributes& io = element->io;
    const Attribute* stated = StatedLocation(element);
    if (stated != nullptr) {
      io.location = stated->Word(0);
    } else if (has_attributes) {
      return Error(*element, "needs a 'vk::location', since others here have one");
    } else if (element->semantic.index >= kMaxRenderTargets) {
      return Error(*element, Concat("is past the last of ", kMaxRenderTargets, " render targets"));
    } else {
      io.location = element->semantic.index;
    }
    if (const Attribute* index = element->declaration->Find(AttributeKind::kIndex)) {
      const int64_t number = index->arguments[0].number;
      if (number != 0 && number != 1) return Error(*element, "needs a 'vk::index' of 0 or 1");
      io.blend_source = static_cast<uint8_t>(number);
    }
  }

  absl::InlinedVector<const Element*, 32> sorted(elements.begin(), elements.end());
  const auto plane = [](const Element* element) { return element->io.blend_source.value_or(0); };
  std::ranges::sort(sorted, {}, [&](const Element* element) {
    return std::tuple(plane(element), *element->io.location, element);
  });
  for (size_t i = 1; i < sorted.size(); ++i) {
    const Element& before = *sorted[i - 1];
    const uint32_t location = *sorted[i]->io.location;
    if (plane(&before) != plane(sorted[i]) ||
        location - *before.io.location >= CountLocations(before.type)) {
      continue;
    }
    Error(*sorted[i], Concat("is at location ", location, ", which is already taken"));
    module_.reporter().Note(before.declaration->token, "this takes it");
  }
}

// They share one array, in order of their semantics' indices.
void Signature::PlaceDistances(Builtin builtin) {
  absl::InlinedVector<Element*, 4> distances;
  for (Element& element : elements_) {
    if (element.io.builtin == builtin) distances.push_back(&element);
  }
  if (distances.empty()) return;
  std::ranges::stable_sort(distances, {},
                           [](const Element* element) { return element->semantic.index; });
  uint32_t& count = distance_counts_[builtin == Builtin::kClipDistances ? 0 : 1];
  for (Element* element : distances) {
    element->first_distance = std::exchange(count, count + LeafCount(element->type));
  }
}

}  // namespace umber::hlsl::reader
