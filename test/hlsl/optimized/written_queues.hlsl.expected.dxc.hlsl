// dxc -T cs_6_0 -HV 2021 -E main

struct Job {
  uint kind;
  float cost;
};

ConsumeStructuredBuffer<Job> waiting : register(u0, space0);
AppendStructuredBuffer<Job> started : register(u1, space0);

[numthreads(1, 1, 1)]
void main() {
  Job _1 = waiting.Consume();
  Job _2 = waiting.Consume();
  Job _3 = {_2.kind, _2.cost + _1.cost * float(WaveGetLaneCount())};
  started.Append(_3);
}
