// Usage: render_picture OUTPUT.ppm
// Draws with an HLSL vertex shader and a WGSL fragment shader on Vulkan 1.3. The pipeline's layout,
// and where each uniform goes, come from reflection. It leaves its objects for the system to free.
#include <vulkan/vulkan.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "umber/hlsl.h"
#include "umber/reflection.h"

namespace {

constexpr char kVertexShader[] = R"(
cbuffer Frame : register(b0, space1) { float zoom; };

float4 main(uint index : SV_VertexID, out float2 place : PLACE) : SV_Position {
  float2 corner = float2(index == 1 ? 3 : -1, index == 2 ? 3 : -1);
  place = corner * zoom;
  return float4(corner, 0, 1);
})";

constexpr char kFragmentShader[] = R"(
struct Paint { rings: f32, color: vec3f }
@group(0) @binding(3) var<uniform> paint: Paint;

@fragment fn main(@location(0) place: vec2f) -> @location(0) vec4f {
  let light = select(0.7 + 0.3 * cos(length(place) * paint.rings), 0.4, length(place) > 1);
  return vec4(paint.color * light, 1);
})";

const std::map<std::string, std::vector<float>> kUniforms = {
    {"zoom", {1.1F}}, {"rings", {25}}, {"color", {1, 0.5F, 0}}};

constexpr uint32_t kSize = 256;
constexpr VkRect2D kArea = {.extent = {kSize, kSize}};
constexpr VkFormat kFormat = VK_FORMAT_R8G8B8A8_UNORM;

void Require(bool succeeded, const std::string& problem) {
  if (succeeded) return;
  std::fprintf(stderr, "%s\n", problem.c_str());
  std::exit(1);
}

void Check(VkResult result) { Require(result >= 0, "Vulkan error " + std::to_string(result)); }

struct Gpu {
  VkPhysicalDevice physical;
  VkDevice device;
  uint32_t family = 0;

  template <typename Info, typename Handle>
  Handle Create(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                const std::type_identity_t<Info>& info) const {
    Handle handle;
    Check(create(device, &info, nullptr, &handle));
    return handle;
  }
};

Gpu OpenGpu() {
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                              .pApplicationInfo = &application};
  VkInstance instance;
  Check(vkCreateInstance(&instance_info, nullptr, &instance));
  Gpu gpu;
  uint32_t count = 1;
  Check(vkEnumeratePhysicalDevices(instance, &count, &gpu.physical));
  Require(count == 1, "there is no Vulkan device");

  VkQueueFamilyProperties families[16];
  count = std::size(families);
  vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical, &count, families);
  while ((families[gpu.family].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) {
    Require(++gpu.family < count, "the device cannot draw");
  }
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = gpu.family,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkPhysicalDeviceVulkan13Features features = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .dynamicRendering = VK_TRUE};
  const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .pNext = &features,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue};
  Check(vkCreateDevice(gpu.physical, &info, nullptr, &gpu.device));
  return gpu;
}

VkDeviceMemory Allocate(const Gpu& gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(gpu.physical, &memory);
  uint32_t type = 0;
  while ((needs.memoryTypeBits >> type & 1) == 0 ||
         (memory.memoryTypes[type].propertyFlags & flags) != flags) {
    Require(++type < memory.memoryTypeCount, "the device has no suitable memory");
  }
  return gpu.Create(vkAllocateMemory, {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size,
                                       .memoryTypeIndex = type});
}

struct Buffer {
  VkBuffer handle;
  char* bytes;
};

Buffer CreateBuffer(const Gpu& gpu, uint32_t size, VkBufferUsageFlags usage) {
  VkBuffer buffer =
      gpu.Create(vkCreateBuffer,
                 {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage});
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(gpu.device, buffer, &needs);
  VkDeviceMemory memory = Allocate(
      gpu, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  Check(vkBindBufferMemory(gpu.device, buffer, memory, 0));
  void* bytes = nullptr;
  Check(vkMapMemory(gpu.device, memory, 0, size, 0, &bytes));
  return {buffer, static_cast<char*>(bytes)};
}

// ---- What Umber gives ----

struct Stage {
  VkPipelineShaderStageCreateInfo info;
  umber::Reflection reflection;
};

Stage Compile(const Gpu& gpu, const umber::ReadResult& read, VkShaderStageFlagBits stage) {
  Require(read.shader.has_value(), umber::FormatDiagnostics(read.diagnostics));
  const umber::Output spirv = read.shader->Generate({});
  Require(spirv.status == umber::Status::kOk, umber::FormatDiagnostics(spirv.diagnostics));
  std::vector<uint32_t> words(spirv.bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), spirv.bytes.data(), spirv.bytes.size());
  VkShaderModule module =
      gpu.Create(vkCreateShaderModule, {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = spirv.bytes.size(),
                                        .pCode = words.data()});
  return {{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
           .stage = stage,
           .module = module,
           .pName = "main"},
          read.shader->Reflect({}).reflection};
}

std::vector<VkDescriptorSetLayout> CreateSetLayouts(const Gpu& gpu,
                                                    const std::vector<Stage>& stages) {
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
  for (const Stage& stage : stages) {
    for (const umber::ResourceBinding& binding : stage.reflection.entry_points[0].bindings) {
      Require(binding.kind == umber::ResourceKind::kUniformBuffer,
              "this program binds only uniforms");
      if (sets.size() <= binding.slot.group) sets.resize(binding.slot.group + 1);
      sets[binding.slot.group].push_back({binding.slot.binding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                          binding.count, stage.info.stage});
    }
  }
  std::vector<VkDescriptorSetLayout> layouts;
  for (const auto& set : sets) {
    layouts.push_back(gpu.Create(vkCreateDescriptorSetLayout,
                                 {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                  .bindingCount = static_cast<uint32_t>(set.size()),
                                  .pBindings = set.data()}));
  }
  return layouts;
}

void FillUniforms(const Gpu& gpu, const Stage& stage, const std::vector<VkDescriptorSet>& sets) {
  for (const umber::ResourceBinding& binding : stage.reflection.entry_points[0].bindings) {
    const Buffer buffer =
        CreateBuffer(gpu, binding.minimum_size, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    for (const umber::DataMember& member : stage.reflection.types[*binding.type].members) {
      const std::vector<float>& value = kUniforms.at(member.name);
      std::memcpy(buffer.bytes + member.offset, value.data(), value.size() * sizeof(float));
    }
    const VkDescriptorBufferInfo whole = {buffer.handle, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = sets[binding.slot.group],
                                        .dstBinding = binding.slot.binding,
                                        .descriptorCount = 1,
                                        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                        .pBufferInfo = &whole};
    vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
  }
}

// ---- Drawing ----

std::vector<VkDescriptorSet> AllocateSets(const Gpu& gpu,
                                          const std::vector<VkDescriptorSetLayout>& layouts) {
  const auto count = static_cast<uint32_t>(layouts.size());
  const VkDescriptorPoolSize room = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 16};
  VkDescriptorPool pool =
      gpu.Create(vkCreateDescriptorPool, {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = count,
                                          .poolSizeCount = 1,
                                          .pPoolSizes = &room});
  const VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                            .descriptorPool = pool,
                                            .descriptorSetCount = count,
                                            .pSetLayouts = layouts.data()};
  std::vector<VkDescriptorSet> sets(count);
  Check(vkAllocateDescriptorSets(gpu.device, &info, sets.data()));
  return sets;
}

VkPipeline CreatePipeline(const Gpu& gpu, const std::vector<Stage>& stages,
                          VkPipelineLayout layout) {
  const VkPipelineShaderStageCreateInfo shaders[] = {stages[0].info, stages[1].info};
  const VkPipelineVertexInputStateCreateInfo inputs = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkViewport whole = {.width = kSize, .height = kSize, .maxDepth = 1};
  const VkPipelineViewportStateCreateInfo viewport = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .pViewports = &whole,
      .scissorCount = 1,
      .pScissors = &kArea};
  const VkPipelineRasterizationStateCreateInfo rasterization = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineColorBlendAttachmentState opaque = {.colorWriteMask = 0xf};
  const VkPipelineColorBlendStateCreateInfo blending = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &opaque};
  const VkPipelineRenderingCreateInfo rendering = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = 1,
      .pColorAttachmentFormats = &kFormat};
  const VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = &rendering,
      .stageCount = 2,
      .pStages = shaders,
      .pVertexInputState = &inputs,
      .pInputAssemblyState = &assembly,
      .pViewportState = &viewport,
      .pRasterizationState = &rasterization,
      .pMultisampleState = &samples,
      .pColorBlendState = &blending,
      .layout = layout};
  VkPipeline pipeline;
  Check(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  return pipeline;
}

constexpr VkImageSubresourceRange kWholeImage = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

VkImage CreateImage(const Gpu& gpu) {
  VkImage image = gpu.Create(vkCreateImage, {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                             .imageType = VK_IMAGE_TYPE_2D,
                                             .format = kFormat,
                                             .extent = {kSize, kSize, 1},
                                             .mipLevels = 1,
                                             .arrayLayers = 1,
                                             .samples = VK_SAMPLE_COUNT_1_BIT,
                                             .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                      VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(gpu.device, image, &needs);
  Check(vkBindImageMemory(gpu.device, image, Allocate(gpu, needs, 0), 0));
  return image;
}

// Waits for all that came before, and leaves the image in the general layout.
void Barrier(VkCommandBuffer commands, VkImage image, VkImageLayout from) {
  constexpr VkAccessFlags kAny = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
  const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, kAny, kAny};
  const VkImageMemoryBarrier layout = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = kAny,
                                       .dstAccessMask = kAny,
                                       .oldLayout = from,
                                       .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .image = image,
                                       .subresourceRange = kWholeImage};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &memory, 0, nullptr, 1, &layout);
}

VkCommandBuffer BeginCommands(const Gpu& gpu) {
  VkCommandPool pool = gpu.Create(
      vkCreateCommandPool,
      {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = gpu.family});
  const VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = pool,
                                            .commandBufferCount = 1};
  VkCommandBuffer commands;
  Check(vkAllocateCommandBuffers(gpu.device, &info, &commands));
  const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  Check(vkBeginCommandBuffer(commands, &begin));
  return commands;
}

// The commands have bound a pipeline and its sets. Returns the pixels.
const char* Draw(const Gpu& gpu, VkCommandBuffer commands) {
  VkImage image = CreateImage(gpu);
  VkImageView view =
      gpu.Create(vkCreateImageView, {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = kFormat,
                                     .subresourceRange = kWholeImage});
  const VkRenderingAttachmentInfo color = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                           .imageView = view,
                                           .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                           .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
  const VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                     .renderArea = kArea,
                                     .layerCount = 1,
                                     .colorAttachmentCount = 1,
                                     .pColorAttachments = &color};
  Barrier(commands, image, VK_IMAGE_LAYOUT_UNDEFINED);
  vkCmdBeginRendering(commands, &rendering);
  vkCmdDraw(commands, 3, 1, 0, 0);
  vkCmdEndRendering(commands);
  Barrier(commands, image, VK_IMAGE_LAYOUT_GENERAL);

  const Buffer pixels = CreateBuffer(gpu, 4 * kSize * kSize, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  const VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                  .imageExtent = {kSize, kSize, 1}};
  vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_GENERAL, pixels.handle, 1, &copy);
  Barrier(commands, image, VK_IMAGE_LAYOUT_GENERAL);
  Check(vkEndCommandBuffer(commands));

  VkQueue queue;
  vkGetDeviceQueue(gpu.device, gpu.family, 0, &queue);
  const VkSubmitInfo submission = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                   .commandBufferCount = 1,
                                   .pCommandBuffers = &commands};
  Check(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE));
  Check(vkQueueWaitIdle(queue));
  return pixels.bytes;
}

void WritePicture(const char* path, const char* pixels) {
  std::FILE* file = std::fopen(path, "wb");
  Require(file != nullptr, "cannot create the picture");
  std::fprintf(file, "P6 %u %u 255\n", kSize, kSize);
  for (size_t i = 0; i < size_t{kSize} * kSize; ++i) std::fwrite(pixels + 4 * i, 3, 1, file);
  Require(std::fclose(file) == 0, "cannot write the picture");
}

}  // namespace

int main(int argc, char** argv) {
  Require(argc == 2, "usage: render_picture OUTPUT.ppm");
  const Gpu gpu = OpenGpu();
  const umber::HlslReadOptions hlsl = {.profile = "vs_6_0"};
  const std::vector<Stage> stages = {
      Compile(gpu, umber::Shader::ReadHlsl(kVertexShader, hlsl), VK_SHADER_STAGE_VERTEX_BIT),
      Compile(gpu, umber::Shader::ReadWgsl(kFragmentShader), VK_SHADER_STAGE_FRAGMENT_BIT)};

  const std::vector<VkDescriptorSetLayout> set_layouts = CreateSetLayouts(gpu, stages);
  const auto set_count = static_cast<uint32_t>(set_layouts.size());
  VkPipelineLayout layout =
      gpu.Create(vkCreatePipelineLayout, {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = set_count,
                                          .pSetLayouts = set_layouts.data()});
  const std::vector<VkDescriptorSet> sets = AllocateSets(gpu, set_layouts);
  for (const Stage& stage : stages) FillUniforms(gpu, stage, sets);

  VkCommandBuffer commands = BeginCommands(gpu);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, CreatePipeline(gpu, stages, layout));
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, set_count,
                          sets.data(), 0, nullptr);
  WritePicture(argv[1], Draw(gpu, commands));
  return 0;
}
