// flags: -T lib_6_3 -fspv-target-env=vulkan1.2 -O1experimental
struct Payload { int steps; };
struct Hit { float2 at; };

[shader("anyhit")]
void main(inout Payload payload, Hit hit) {
  for (; payload.steps < 1; IgnoreHit()) ++payload.steps;
  for (; payload.steps < 2; AcceptHitAndEndSearch()) ++payload.steps;
}
