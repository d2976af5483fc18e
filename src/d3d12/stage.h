// What one stage binds and reads, in Direct3D's terms. Names point into the reflection.
#ifndef UMBER_D3D12_STAGE_H_
#define UMBER_D3D12_STAGE_H_

#include <deque>
#include <string>
#include <vector>

#include "umber/d3d12.h"

namespace umber::d3d12 {

using Problems = std::vector<std::string>;

struct RootConstants {
  const char* name;
  D3D12_ROOT_CONSTANTS constants;
};

struct StageBindings {
  std::vector<D3D12_SHADER_INPUT_BIND_DESC> all;  // The root constants' buffers come last.
  std::vector<RootConstants> root_constants;

  std::span<const D3D12_SHADER_INPUT_BIND_DESC> in_tables() const {
    return std::span(all).first(all.size() - root_constants.size());
  }
};

D3D12_DESCRIPTOR_RANGE_TYPE RangeTypeOf(D3D_SHADER_INPUT_TYPE type);

StageBindings DescribeBindings(const Reflection& stage, const HlslOptions& options,
                               Problems& problems);

// `names` keeps the semantics' names.
std::vector<D3D12_INPUT_ELEMENT_DESC> DescribeVertexInputs(const Reflection& stage,
                                                           std::deque<std::string>& names,
                                                           Problems& problems);

}  // namespace umber::d3d12

#endif  // UMBER_D3D12_STAGE_H_
