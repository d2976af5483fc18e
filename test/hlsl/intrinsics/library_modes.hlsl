// flags: -T lib_6_6 -fspv-target-env=vulkan1.2 -O1experimental
RWBuffer<float> results;

void Write(RWBuffer<float> to) {
  vk::ext_execution_mode(/* DenormPreserve */ 4459, 32);
  to[0] = 1;
}

[shader("compute")] [numthreads(1, 1, 1)] void WithMode() { Write(results); }
[shader("compute")] [numthreads(1, 1, 1)] void AsksTwice() {
  vk::ext_execution_mode(/* DenormPreserve */ 4459, 32);
  Write(results);
}
[shader("compute")] [numthreads(1, 1, 1)] void Without() { results[0] = 2; }
