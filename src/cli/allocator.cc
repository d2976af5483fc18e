// The command's `new` and `delete`. A translation makes thousands of small allocations and is over
// in a moment, so they come from one region, by moving a pointer, and are recycled by size. What is
// large, or comes after the region is used up, goes to malloc. The library allocates as usual.
#include <sys/mman.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

// Sanitizers must see each allocation, and their builds have assertions.
#ifdef NDEBUG

namespace {

constexpr size_t kGranule = alignof(std::max_align_t);
constexpr size_t kLargestSmall = 2048;
constexpr size_t kMediumStep = 1024;
constexpr size_t kLargestMedium = 32 << 10;
constexpr size_t kChunkBytes = 128 << 10;
constexpr size_t kRegionBytes = 32 << 20;  // Only the pages that are touched take memory.
constexpr size_t kPageBytes = 4096;
constexpr size_t kHugePageBytes = 2 << 20;

struct FreeBlock {
  FreeBlock* next;
};

struct ThreadHeap {
  std::byte* next;
  size_t left;
  FreeBlock* free_by_granules[kLargestSmall / kGranule + 1];
  FreeBlock* free_by_steps[kLargestMedium / kMediumStep + 1];
};

alignas(kPageBytes) std::byte region[kRegionBytes];
std::atomic<size_t> region_used;
thread_local ThreadHeap heap;

constexpr size_t GranulesFor(size_t size) { return (size + kGranule - 1) / kGranule; }
constexpr size_t StepsFor(size_t size) { return (size + kMediumStep - 1) / kMediumStep; }

bool IsInRegion(void* block) {
  return reinterpret_cast<uintptr_t>(block) - reinterpret_cast<uintptr_t>(region) < kRegionBytes;
}

// Faults on fresh pages would otherwise be a third of a large shader's time.
void AskForHugePages([[maybe_unused]] void* block, [[maybe_unused]] size_t size) {
#ifdef MADV_HUGEPAGE
  madvise(block, size, MADV_HUGEPAGE);
#endif
}

bool TakeChunk() {
  if (region_used.load(std::memory_order_relaxed) >= kRegionBytes) return false;
  const size_t start = region_used.fetch_add(kChunkBytes, std::memory_order_relaxed);
  if (start >= kRegionBytes) return false;
  if (start == kHugePageBytes) AskForHugePages(region + start, kRegionBytes - start);
  heap.next = region + start;
  heap.left = kChunkBytes;
  return true;
}

void* Pop(FreeBlock*& first) { return std::exchange(first, first->next); }

void* Carve(size_t bytes) {
  heap.left -= bytes;
  heap.next += bytes;
  return heap.next - bytes;
}

void* AllocateInHugePages(size_t size) {
  void* block = std::aligned_alloc(kHugePageBytes,
                                   (size - 1) / kHugePageBytes * kHugePageBytes + kHugePageBytes);
  if (block != nullptr) AskForHugePages(block, size);
  return block;
}

[[gnu::noinline]] void* AllocateSlowly(size_t size) {
  if (size - 1 < kLargestSmall) {
    if (TakeChunk()) return Carve(GranulesFor(size) * kGranule);
  } else if (size - 1 < kLargestMedium) {
    const size_t steps = StepsFor(size);
    if (heap.free_by_steps[steps] != nullptr) return Pop(heap.free_by_steps[steps]);
    if (steps * kMediumStep <= heap.left || TakeChunk()) return Carve(steps * kMediumStep);
  }
  void* block =
      size >= 2 * kHugePageBytes ? AllocateInHugePages(size) : std::malloc(size == 0 ? 1 : size);
  if (block == nullptr) std::abort();
  return block;
}

}  // namespace

[[gnu::noinline]] void* operator new(size_t size) {
  if (size - 1 >= kLargestSmall) return AllocateSlowly(size);
  const size_t granules = GranulesFor(size);
  if (heap.free_by_granules[granules] != nullptr) return Pop(heap.free_by_granules[granules]);
  return granules * kGranule <= heap.left ? Carve(granules * kGranule) : AllocateSlowly(size);
}

[[gnu::noinline]] void operator delete(void* block, size_t size) noexcept {
  if (!IsInRegion(block)) return std::free(block);
  FreeBlock*& first = size <= kLargestSmall ? heap.free_by_granules[GranulesFor(size)]
                                            : heap.free_by_steps[StepsFor(size)];
  first = new (block) FreeBlock{first};
}

// Without its size, a block of the region cannot be recycled.
[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (!IsInRegion(block)) std::free(block);
}

#endif  // NDEBUG
