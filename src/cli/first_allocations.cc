// Serves the command's first small allocations from the standard library's arena, and the rest from
// malloc. Most runs end before the arena is full, and before malloc's caches would have warmed up.
// docs/performance.md has the gain, and says why no general allocator gives it.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory_resource>
#include <new>

#include "base/compiler.h"

// Builds for testing leave it out, since a sanitizer must see each allocation.
#if UMBER_COMMAND_ARENA

namespace {

constexpr size_t kAlignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
constexpr size_t kLargestInArena = 16 << 10;

alignas(kAlignment) std::byte buffer[1 << 20];

// Naming the class's own function spares a virtual call.
struct Arena final : std::pmr::monotonic_buffer_resource {
  Arena() : monotonic_buffer_resource(buffer, sizeof(buffer)) {}
  UMBER_FLATTEN void* Allocate(size_t size) {
    return monotonic_buffer_resource::do_allocate(size, 1);
  }
};

// The arena serves only the main thread, so it needs no lock.
thread_local size_t bytes_left = 0;
Arena* arena = [] {
  auto* made = new Arena();
  bytes_left = sizeof(buffer);
  return made;
}();

bool IsInArena(void* block) {
  return reinterpret_cast<uintptr_t>(block) - reinterpret_cast<uintptr_t>(buffer) < sizeof(buffer);
}

}  // namespace

UMBER_NOINLINE void* operator new(size_t size) {
  const size_t rounded = (size | (kAlignment - 1)) + 1;
  if (size <= kLargestInArena && rounded <= bytes_left) {
    bytes_left -= rounded;
    return arena->Allocate(rounded);
  }
  void* block = std::malloc(size == 0 ? 1 : size);
  if (block == nullptr) std::abort();
  return block;
}

UMBER_NOINLINE void operator delete(void* block) noexcept {
  if (!IsInArena(block)) std::free(block);
}

UMBER_NOINLINE void operator delete(void* block, size_t) noexcept {
  if (!IsInArena(block)) std::free(block);
}

#endif  // UMBER_COMMAND_ARENA
