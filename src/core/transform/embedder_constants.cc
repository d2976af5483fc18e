#include "core/transform/embedder_constants.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "core/ir/slots.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

constexpr uint32_t kBytesInWord = 4;
constexpr uint32_t kWordsInRow = 4;
constexpr uint32_t kMaxBlockBytes = 1 << 16;

using OffsetField = std::optional<uint32_t> EmbedderConstants::*;
using BufferList = std::vector<BufferConstant> EmbedderConstants::*;

struct Extent {
  std::string_view what;
  uint64_t offset;
  uint64_t bytes;
};

std::vector<Extent> ExtentsOf(const EmbedderConstants& layout) {
  std::vector<Extent> extents;
  const auto add = [&](std::string_view what, std::optional<uint32_t> offset, uint32_t words) {
    if (offset) extents.push_back({what, *offset, uint64_t{words} * kBytesInWord});
  };
  add("the first vertex", layout.first_vertex, 1);
  add("the first instance", layout.first_instance, 1);
  add("the workgroup count", layout.workgroup_count, 3);
  add("the depth range", layout.depth_range, 2);
  for (const BufferConstant& size : layout.buffer_sizes) add("a buffer's size", size.offset, 1);
  for (const BufferConstant& at : layout.buffer_offsets) add("a dynamic offset", at.offset, 1);
  return extents;
}

// Reports the first part that is out of place. `own` is the shader's immediate data, or null.
uint32_t CountWords(PassContext& context, const EmbedderConstants& layout, const Global* own) {
  std::vector<Extent> extents = ExtentsOf(layout);
  const Extent data = {"the immediate data", layout.immediate_data,
                       own != nullptr ? context.module.types[Pointee(own->type)].size : 0};
  const auto refuse = [&](const Extent& extent, std::string_view fault) {
    context.diagnostics.Error(own != nullptr ? own->span : context.module.entry_points.front().span,
                              Concat(extent.what, ", at offset ", extent.offset,
                                     " of the embedder's constants, ", fault));
    return 1;
  };
  for (const Extent& extent : extents) {
    if (std::max(extent.offset, data.offset) <
        std::min(extent.offset + extent.bytes, data.offset + data.bytes)) {
      return refuse(extent, "overlaps the immediate data");
    }
  }
  extents.push_back(data);
  extents.push_back({"the end", layout.size, 0});
  uint64_t end = 1;
  for (const Extent& extent : extents) {
    if (extent.offset % kBytesInWord != 0) return refuse(extent, "is not aligned to 4 bytes");
    end = std::max(end, extent.offset + extent.bytes);
    if (end > kMaxBlockBytes)
      return refuse(extent, Concat("passes the limit of ", kMaxBlockBytes, " bytes"));
  }
  return static_cast<uint32_t>(RoundUp(end, kBytesInWord) / kBytesInWord);
}

void CheckSlotIsFree(PassContext& context, const Global& block) {
  const Module& module = context.module;
  const auto class_of = context.target.binding_class;
  for (const GlobalId id : module.live_globals) {
    const Global& other = module.globals[id];
    if (other.binding != block.binding ||
        (class_of != nullptr && class_of(module.types, other) != class_of(module.types, block))) {
      continue;
    }
    context.diagnostics.Error(other.span,
                              Concat("'", module.symbols[other.name],
                                     "' has the slot of the embedder's constants: group ",
                                     block.binding->group, ", binding ", block.binding->binding));
  }
}

Value LoadWord(Builder& b, const ConstantBlock& block, uint32_t word) {
  if (!block.layout.slot) return b.Load(b.Access(block.variable, b.U32(word)));
  const Value indices[] = {b.U32(word / kWordsInRow), b.U32(word % kWordsInRow)};
  return b.Load(b.Access(block.variable, indices));
}

// The value that starts this many words into the field.
Value LoadField(PassContext& context, Builder& b, OffsetField field, TypeId type,
                uint32_t word = 0) {
  for (ConstantBlock& block : context.constant_blocks) {
    if (const auto offset = block.layout.*field)
      return LoadConstant(context, b, block, type, *offset + word * kBytesInWord);
  }
  return {};
}

Value LoadForBuffer(PassContext& context, Builder& b, BufferList list, GlobalId buffer) {
  const Module& original = context.module.original();
  if (Index(buffer) >= original.globals.size()) return {};
  const std::optional<BindingPoint> source = original.globals[buffer].binding;
  if (!source) return {};
  for (ConstantBlock& block : context.constant_blocks) {
    const std::vector<BufferConstant>& rows = block.layout.*list;
    const auto row = std::ranges::find(rows, SlotOf(*source), &BufferConstant::buffer);
    if (row != rows.end()) return LoadConstant(context, b, block, kU32, row->offset);
  }
  return {};
}

Replacement LoadLength(Rewriter& b, const Instruction& length) {
  const std::optional<ByteAddress> array = TraceAddress(b, length.pointer());
  const Value bytes =
      array ? LoadForBuffer(b.context(), b, &EmbedderConstants::buffer_sizes, array->buffer)
            : Value();
  return bytes ? Replacement(CountElements(b, *array, bytes)) : kKeep;
}

}  // namespace

ConstantBlock& MainBlock(PassContext& context) {
  auto& blocks = context.constant_blocks;
  if (!HasMainBlock(context)) blocks.insert(blocks.begin(), {"constants", {}, /*is_main=*/true});
  return blocks.front();
}

std::optional<GlobalId> FindImmediateData(const PassContext& context) {
  for (const GlobalId id : context.module.live_globals) {
    if (SpaceOf(context.module.globals[id].type) == Space::kImmediate &&
        std::ranges::count(context.constant_blocks, Value(id), &ConstantBlock::variable) == 0) {
      return id;
    }
  }
  return std::nullopt;
}

Value VariableOf(PassContext& context, ConstantBlock& block) {
  if (block.variable) return block.variable;
  Module& module = context.module;
  const std::optional<GlobalId> own = block.is_main ? FindImmediateData(context) : std::nullopt;
  const uint32_t words = CountWords(context, block.layout, own ? &module.globals[*own] : nullptr);
  const bool is_only_own = own && !context.options.constants && !block.layout.depth_range;
  Global global = {
      .name = is_only_own ? module.globals[*own].name : module.symbols.InternStable(block.name),
      .span = module.entry_points.front().span,
      .resource = {.kept = true}};
  if (block.layout.slot) {
    const TypeId rows = module.types.Array(kVec4U, (words - 1) / kWordsInRow + 1);
    global.type = PointerType(Space::kUniform, rows, Access::kRead);
    global.binding = PointOf(*block.layout.slot);
    CheckSlotIsFree(context, global);
  } else {
    global.type = PointerType(Space::kImmediate, module.types.Array(kU32, words), Access::kRead);
  }
  return block.variable = module.AddGlobal(global);
}

Value LoadConstant(PassContext& context, Builder& b, ConstantBlock& block, TypeId type,
                   uint32_t offset) {
  const Value variable = VariableOf(context, block);
  if (context.diagnostics.failed()) return b.Zero(type);
  const uint32_t first = offset / kBytesInWord;
  const uint32_t count = b.types()[type].count;
  if (count == 1) return b.Bitcast(type, LoadWord(b, block, first));

  const TypeId words = VectorType(Scalar::kU32, count);
  Value operands[kWordsInRow + 1];
  if (!block.layout.slot || first % kWordsInRow + count > kWordsInRow) {
    for (uint32_t i = 0; i < count; ++i) operands[i] = LoadWord(b, block, first + i);
    return b.Bitcast(type, b.Add(Op::kConstruct, words, std::span(operands, count)));
  }
  operands[0] = b.Load(b.Access(variable, b.U32(first / kWordsInRow)));
  if (count == kWordsInRow) return b.Bitcast(type, operands[0]);
  for (uint32_t i = 0; i < count; ++i) operands[i + 1] = Value::Literal(first % kWordsInRow + i);
  return b.Bitcast(type, b.Add(Op::kSwizzle, words, std::span(operands, count + 1)));
}

Value AddDrawOffset(PassContext& context, Builder& b, Builtin builtin, Value index) {
  const OffsetField field = builtin == Builtin::kVertexIndex ? &EmbedderConstants::first_vertex
                                                             : &EmbedderConstants::first_instance;
  const Value first = LoadField(context, b, field, kU32);
  return first ? b.Binary(Op::kAdd, index, first) : index;
}

Value ClampDepth(PassContext& context, Builder& b, Value depth) {
  const Value least = LoadField(context, b, &EmbedderConstants::depth_range, kF32);
  if (!least) return depth;
  const Value greatest = LoadField(context, b, &EmbedderConstants::depth_range, kF32, /*word=*/1);
  return b.Add(Op::kClamp, kF32, {depth, least, greatest});
}

Value LoadWorkgroupCount(PassContext& context, Builder& b) {
  return LoadField(context, b, &EmbedderConstants::workgroup_count, kVec3U);
}

Value LoadBufferOffset(PassContext& context, Builder& b, GlobalId buffer) {
  return LoadForBuffer(context, b, &EmbedderConstants::buffer_offsets, buffer);
}

bool HasBufferSizes(const PassContext& context) {
  return std::ranges::any_of(context.constant_blocks, [](const ConstantBlock& block) {
    return !block.layout.buffer_sizes.empty();
  });
}

void LoadBufferSizes(PassContext& context) {
  RewriteFunctions(context, {Op::kArrayLength}, LoadLength);
}

}  // namespace umber::core
