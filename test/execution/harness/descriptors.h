// A program's bindings and immediate data, in the form that a pipeline takes.
#ifndef UMBER_TEST_EXECUTION_HARNESS_DESCRIPTORS_H_
#define UMBER_TEST_EXECUTION_HARNESS_DESCRIPTORS_H_

#include <vector>

#include "test/execution/harness/resources.h"

namespace umber::test {

// The bindings must outlive it.
class Descriptors {
 public:
  Descriptors(const std::vector<Binding>& bindings, const Words& immediates);

  VkPipelineLayout layout() const { return *layout_; }

  void Bind(VkCommandBuffer commands, VkPipelineBindPoint point) const;

 private:
  void AddGroup(const std::vector<Binding>& bindings);

  Owned<VkDescriptorPool> pool_;
  std::vector<Owned<VkDescriptorSetLayout>> set_layouts_;
  std::vector<VkDescriptorSet> sets_;
  Owned<VkPipelineLayout> layout_;
  std::vector<uint32_t> immediates_;
};

}  // namespace umber::test

#endif  // UMBER_TEST_EXECUTION_HARNESS_DESCRIPTORS_H_
