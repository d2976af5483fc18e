// flags: -T cs_6_0
struct Inner {
  float a;
  float2 v;
};
struct Halfway {
  float before;
  Inner inner;
};
struct Aligned {
  float4 before;
  Inner inner;
};
struct Odd {
  Inner inner;
  float after;
};
struct SecondHalfway {
  Odd elements[2];
};

RWStructuredBuffer<Aligned> aligned;
RWStructuredBuffer<Odd> odd;
RWStructuredBuffer<Halfway> halfway;
RWStructuredBuffer<SecondHalfway> second_halfway;
ConstantBuffer<Halfway> constants;
[[vk::push_constant]] Halfway pushed;

[numthreads(1, 1, 1)]
void main() {
  aligned[0].inner = odd[0].inner;
  halfway[0].inner = constants.inner;
  second_halfway[0].elements[0].inner = pushed.inner;
}
