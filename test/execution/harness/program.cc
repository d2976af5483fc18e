#include "test/execution/harness/program.h"

#include <cstring>

#include "test/execution/harness/descriptors.h"
#include "test/execution/harness/gl_program.h"

namespace umber::test {
namespace {

struct Specialization {
  explicit Specialization(const Program& program) {
    for (const auto& [id, value] : program.specializations) {
      const auto offset = static_cast<uint32_t>(words.size() * sizeof(uint32_t));
      entries.push_back({id, offset, sizeof(uint32_t)});
      words.push_back(value.bits);
    }
    info = {static_cast<uint32_t>(entries.size()), entries.data(), words.size() * sizeof(uint32_t),
            words.data()};
  }

  std::vector<VkSpecializationMapEntry> entries;
  std::vector<uint32_t> words;
  VkSpecializationInfo info;
};

struct Stage {
  Owned<VkShaderModule> module;
  std::shared_ptr<const Specialization> specialization;
  VkPipelineShaderStageCreateInfo info;
};

Stage CreateStage(const Program& program, VkShaderStageFlagBits stage, const char* entry_point) {
  const std::string bytes = Translate(program, stage, entry_point);
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  const Owned<VkShaderModule> module = Create(vkCreateShaderModule, vkDestroyShaderModule,
                                              {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                               .codeSize = words.size() * sizeof(uint32_t),
                                               .pCode = words.data()});
  const auto specialization = std::make_shared<const Specialization>(program);
  return {module,
          specialization,
          {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
           .stage = stage,
           .module = *module,
           .pName = entry_point,
           .pSpecializationInfo = &specialization->info}};
}

std::vector<Stage> CreateStages(const Program& program, const Drawing& drawing) {
  std::vector<Stage> stages;
  const auto add = [&](bool wanted, VkShaderStageFlagBits stage, const char* entry_point) {
    if (wanted) stages.push_back(CreateStage(program, stage, entry_point));
  };
  add(drawing.mesh_groups == 0, VK_SHADER_STAGE_VERTEX_BIT, "vs");
  add(drawing.patch_points != 0, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, "hs");
  add(drawing.patch_points != 0, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, "ds");
  add(drawing.geometry, VK_SHADER_STAGE_GEOMETRY_BIT, "gs");
  add(drawing.amplification, VK_SHADER_STAGE_TASK_BIT_EXT, "as");
  add(drawing.mesh_groups != 0, VK_SHADER_STAGE_MESH_BIT_EXT, "ms");
  add(true, VK_SHADER_STAGE_FRAGMENT_BIT, "fs");
  return stages;
}

VkPipelineColorBlendAttachmentState BlendState(const Drawing& drawing) {
  return {.blendEnable = drawing.blend_two_sources,
          .srcColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR,
          .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA,
          .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                            VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
}

VkRect2D AreaOf(const Drawing& drawing) {
  const VkExtent3D size = drawing.colors[0].shape().size;
  return {.extent = {size.width, size.height}};
}

// Completes `info` with the drawing's inputs and attachments.
Owned<VkPipeline> CreatePipelineFor(const Drawing& drawing, VkGraphicsPipelineCreateInfo info) {
  const auto input_count = static_cast<uint32_t>(drawing.attributes.size());
  std::vector<VkVertexInputBindingDescription> buffers;
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (uint32_t i = 0; i < input_count; ++i) {
    buffers.push_back({.binding = i, .stride = 4 * sizeof(uint32_t)});
    attributes.push_back({.location = i, .binding = i, .format = drawing.attributes[i].format});
  }
  const VkPipelineVertexInputStateCreateInfo inputs = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = input_count,
      .pVertexBindingDescriptions = buffers.data(),
      .vertexAttributeDescriptionCount = input_count,
      .pVertexAttributeDescriptions = attributes.data()};

  const auto color_count = static_cast<uint32_t>(drawing.colors.size());
  std::vector<VkFormat> formats;
  for (const Texture& color : drawing.colors) formats.push_back(color.shape().format);
  const VkPipelineRenderingCreateInfo rendering = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = color_count,
      .pColorAttachmentFormats = formats.data(),
      .depthAttachmentFormat = drawing.depth ? drawing.depth->shape().format : VK_FORMAT_UNDEFINED};
  const std::vector<VkPipelineColorBlendAttachmentState> blends(color_count, BlendState(drawing));
  const VkPipelineColorBlendStateCreateInfo blending = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = color_count,
      .pAttachments = blends.data()};

  info.pNext = &rendering;
  info.pVertexInputState = &inputs;
  info.pColorBlendState = &blending;
  VkPipeline pipeline = VK_NULL_HANDLE;
  Check(vkCreateGraphicsPipelines(Device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  return Own(pipeline, vkDestroyPipeline);
}

Owned<VkPipeline> CreateGraphicsPipeline(const Program& program, const Drawing& drawing,
                                         VkPipelineLayout layout) {
  const std::vector<Stage> stages = CreateStages(program, drawing);
  std::vector<VkPipelineShaderStageCreateInfo> infos;
  for (const Stage& stage : stages) infos.push_back(stage.info);

  const VkPipelineInputAssemblyStateCreateInfo assembly = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = drawing.patch_points != 0 ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST
                  : drawing.points          ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST
                                            : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineTessellationStateCreateInfo tessellation = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
      .patchControlPoints = drawing.patch_points};
  const VkRect2D area = AreaOf(drawing);
  const auto width = static_cast<float>(area.extent.width);
  const auto height = static_cast<float>(area.extent.height);
  const VkViewport flipped = {.y = height, .width = width, .height = -height, .maxDepth = 1};
  const VkPipelineViewportStateCreateInfo viewport = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .pViewports = &flipped,
      .scissorCount = 1,
      .pScissors = &area};
  const VkPipelineRasterizationStateCreateInfo rasterization = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisampling = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = drawing.colors[0].shape().samples};
  const VkPipelineDepthStencilStateCreateInfo depth = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = drawing.depth.has_value(),
      .depthWriteEnable = drawing.depth.has_value(),
      .depthCompareOp = drawing.depth_test};
  return CreatePipelineFor(drawing, {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                     .stageCount = static_cast<uint32_t>(infos.size()),
                                     .pStages = infos.data(),
                                     .pInputAssemblyState = &assembly,
                                     .pTessellationState = &tessellation,
                                     .pViewportState = &viewport,
                                     .pRasterizationState = &rasterization,
                                     .pMultisampleState = &multisampling,
                                     .pDepthStencilState = &depth,
                                     .layout = layout});
}

VkRenderingAttachmentInfo Attachment(const Texture& texture, VkClearValue clear) {
  return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
          .imageView = texture.view(),
          .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
          .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
          .clearValue = clear};
}

void BeginRendering(VkCommandBuffer commands, const Drawing& drawing) {
  std::vector<VkRenderingAttachmentInfo> colors;
  for (const Texture& color : drawing.colors) {
    colors.push_back(Attachment(color, {.color = {{kClear, kClear, kClear, kClear}}}));
  }
  VkRenderingAttachmentInfo depth;
  if (drawing.depth) depth = Attachment(*drawing.depth, {.depthStencil = {kClearDepth, 0}});
  const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                .renderArea = AreaOf(drawing),
                                .layerCount = 1,
                                .colorAttachmentCount = static_cast<uint32_t>(colors.size()),
                                .pColorAttachments = colors.data(),
                                .pDepthAttachment = drawing.depth ? &depth : nullptr};
  vkCmdBeginRendering(commands, &info);
}

}  // namespace

void Dispatch(const Program& program, VkExtent3D workgroups) {
  if (program.route == Route::kGlsl) return DispatchOnGl(program, workgroups);
  const Descriptors descriptors(program.bindings, program.immediates);
  const Stage stage = CreateStage(program, VK_SHADER_STAGE_COMPUTE_BIT, "main");
  const VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                            .stage = stage.info,
                                            .layout = descriptors.layout()};
  VkPipeline handle = VK_NULL_HANDLE;
  Check(vkCreateComputePipelines(Device(), VK_NULL_HANDLE, 1, &info, nullptr, &handle));
  const Owned<VkPipeline> pipeline = Own(handle, vkDestroyPipeline);

  Submit([&](VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, *pipeline);
    descriptors.Bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE);
    vkCmdDispatch(commands, workgroups.width, workgroups.height, workgroups.depth);
  });
}

void Draw(const Program& program, const Drawing& drawing) {
  if (program.route == Route::kGlsl) return DrawOnGl(program, drawing);
  const Descriptors descriptors(program.bindings, program.immediates);
  const Owned<VkPipeline> pipeline = CreateGraphicsPipeline(program, drawing, descriptors.layout());
  std::vector<Buffer> inputs;
  for (const Attribute& attribute : drawing.attributes) inputs.emplace_back(attribute.values);

  Submit([&](VkCommandBuffer commands) {
    BeginRendering(commands, drawing);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline);
    descriptors.Bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
    for (uint32_t i = 0; i < inputs.size(); ++i) {
      VkBuffer buffer = inputs[i].handle();
      const VkDeviceSize offset = 0;
      vkCmdBindVertexBuffers(commands, i, 1, &buffer, &offset);
    }
    if (drawing.mesh_groups != 0) {
      const auto draw = reinterpret_cast<PFN_vkCmdDrawMeshTasksEXT>(
          vkGetDeviceProcAddr(Device(), "vkCmdDrawMeshTasksEXT"));
      draw(commands, drawing.mesh_groups, 1, 1);
    } else {
      vkCmdDraw(commands, drawing.vertex_count, drawing.instance_count, drawing.first_vertex,
                drawing.first_instance);
    }
    vkCmdEndRendering(commands);
  });
}

}  // namespace umber::test
