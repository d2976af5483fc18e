// Entry point: place
// fxc -T vs_5_1 -E place

cbuffer Constants : register(b1, space7) { uint4 root_constants[1]; };
cbuffer Constants_1 : register(b0, space7) { uint4 scale[1]; };

struct Varyings {
  float clip[5];
  float4 position;
  uint id;
  float unread;
  float2 uv;
};

struct Outputs {
  noperspective centroid float2 uv : TEXCOORD1;
  nointerpolation uint id : TEXCOORD4;
  precise float4 position : SV_Position;
  float4 clip : SV_ClipDistance0;
  float clip_1 : SV_ClipDistance1;
};

Varyings place_1(uint instance, float2 corner) {
  Varyings _1 = {(float[5])0, float4(corner * asfloat(scale[0u].x), 0.0f, 1.0f), instance, 0.0f, corner};
  return _1;
}

Outputs place(
    float2 corner : TEXCOORD3,
    uint instance : SV_InstanceID) {
  Varyings result = place_1(instance + root_constants[0u].y, corner);
  float _1[5] = result.clip;
  Outputs outputs = {result.uv, result.id, result.position, float4(_1[0], _1[1], _1[2], _1[3]), _1[4]};
  return outputs;
}

// Entry point: paint
// fxc -T ps_5_1 -E paint

struct Outputs {
  float4 value : SV_Target2;
};

float4 paint_1(float4 position, uint id, float2 uv) {
  return float4(uv, position.w, float(id));
}

Outputs paint(
    noperspective centroid float2 uv : TEXCOORD1,
    nointerpolation uint id : TEXCOORD4,
    float4 position : SV_Position) {
  float4 result = paint_1(float4(position.xyz, 1.0f / position.w), id, uv);
  Outputs outputs = {result};
  return outputs;
}
