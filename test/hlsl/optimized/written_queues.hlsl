// flags: -T cs_6_0 --optimize -fspv-target-env=vulkan1.1
// Each element is consumed and appended whole, in HLSL as well.
struct Job { uint kind; float cost; };
ConsumeStructuredBuffer<Job> waiting : register(u0);
AppendStructuredBuffer<Job> started : register(u1);

[numthreads(1, 1, 1)]
void main() {
  Job first = waiting.Consume();
  Job second = waiting.Consume();
  second.cost += first.cost * WaveGetLaneCount();
  started.Append(second);
}
