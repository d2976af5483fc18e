// The attributes that the input assembler gives a vertex shader.
#include <algorithm>
#include <cctype>
#include <charconv>
#include <string_view>

#include "d3d12/stage.h"

namespace umber::d3d12 {
namespace {

struct FormatRow {
  NumberType number;
  DXGI_FORMAT by_lanes[4];  // No format has three lanes of 16 bits.
};

constexpr FormatRow kFormats[] = {
    {NumberType::kF32,
     {DXGI_FORMAT_R32_FLOAT, DXGI_FORMAT_R32G32_FLOAT, DXGI_FORMAT_R32G32B32_FLOAT,
      DXGI_FORMAT_R32G32B32A32_FLOAT}},
    {NumberType::kI32,
     {DXGI_FORMAT_R32_SINT, DXGI_FORMAT_R32G32_SINT, DXGI_FORMAT_R32G32B32_SINT,
      DXGI_FORMAT_R32G32B32A32_SINT}},
    {NumberType::kU32,
     {DXGI_FORMAT_R32_UINT, DXGI_FORMAT_R32G32_UINT, DXGI_FORMAT_R32G32B32_UINT,
      DXGI_FORMAT_R32G32B32A32_UINT}},
    {NumberType::kF16,
     {DXGI_FORMAT_R16_FLOAT, DXGI_FORMAT_R16G16_FLOAT, DXGI_FORMAT_R16G16B16A16_FLOAT,
      DXGI_FORMAT_R16G16B16A16_FLOAT}},
    {NumberType::kI16,
     {DXGI_FORMAT_R16_SINT, DXGI_FORMAT_R16G16_SINT, DXGI_FORMAT_R16G16B16A16_SINT,
      DXGI_FORMAT_R16G16B16A16_SINT}},
    {NumberType::kU16,
     {DXGI_FORMAT_R16_UINT, DXGI_FORMAT_R16G16_UINT, DXGI_FORMAT_R16G16B16A16_UINT,
      DXGI_FORMAT_R16G16B16A16_UINT}},
};

// The system values that no vertex buffer holds.
constexpr std::string_view kGenerated[] = {"sv_vertexid", "sv_instanceid", "sv_viewid",
                                           "sv_startvertexlocation", "sv_startinstancelocation"};

bool IsGenerated(std::string name) {
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return std::ranges::count(kGenerated, name) != 0;
}

DXGI_FORMAT FormatOf(const DataType& type) {
  const bool is_vector = type.kind == DataType::Kind::kVector && type.count <= 4;
  const NumberType number = type.number == NumberType::kBool ? NumberType::kU32 : type.number;
  const FormatRow* row = std::ranges::find(kFormats, number, &FormatRow::number);
  if (row == std::end(kFormats) || (!is_vector && type.kind != DataType::Kind::kScalar)) {
    return DXGI_FORMAT_UNKNOWN;
  }
  return row->by_lanes[is_vector ? type.count - 1 : 0];
}

}  // namespace

std::vector<D3D12_INPUT_ELEMENT_DESC> DescribeVertexInputs(const Reflection& stage,
                                                           std::deque<std::string>& names,
                                                           Problems& problems) {
  std::vector<D3D12_INPUT_ELEMENT_DESC> elements;
  for (const StageVariable& input : stage.entry_points.front().inputs) {
    if (input.semantic.empty() && !input.location) continue;
    const std::string semantic =
        input.semantic.empty() ? "TEXCOORD" + std::to_string(*input.location) : input.semantic;
    const size_t digits = semantic.find_last_not_of("0123456789") + 1;
    const std::string& name = names.emplace_back(semantic, 0, digits);
    if (IsGenerated(name)) continue;
    UINT index = 0;
    std::from_chars(semantic.data() + digits, semantic.data() + semantic.size(), index);

    const DataType& type = stage.types[input.type];
    const bool is_array = type.kind == DataType::Kind::kArray;
    const DXGI_FORMAT format = FormatOf(is_array ? stage.types[type.element] : type);
    const size_t count = is_array ? type.count : 1;
    if (format == DXGI_FORMAT_UNKNOWN) {
      problems.push_back("an input layout is not implemented for the type of '" + semantic + "'");
    } else if (elements.size() + count > D3D12_IA_VERTEX_INPUT_STRUCTURE_ELEMENT_COUNT) {
      problems.push_back("an input layout has no room for '" + semantic + "'");
    } else {
      for (UINT i = 0; i < count; ++i) {
        elements.push_back({.SemanticName = name.c_str(),
                            .SemanticIndex = index + i,
                            .Format = format,
                            .AlignedByteOffset = D3D12_APPEND_ALIGNED_ELEMENT,
                            .InputSlotClass = D3D12_INPUT_CLASSIFICATION_PER_VERTEX_DATA});
      }
    }
  }
  return elements;
}

}  // namespace umber::d3d12
