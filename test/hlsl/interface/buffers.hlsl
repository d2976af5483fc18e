// flags: -T cs_6_0 -fspv-reflect -O1experimental
struct Item {
  float3 position;
  bool alive;
};

cbuffer Settings : register(b3) { row_major uint2x2 cells; }
tbuffer Table { float weight; }
ByteAddressBuffer bytes;
StructuredBuffer<Item> items[] : register(t0, space1);
globallycoherent AppendStructuredBuffer<float> results[2];
Texture2D unused;
float scale;

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  Item item = items[NonUniformResourceIndex(id)][cells._12];
  if (item.alive) results[bytes.Load(0)].Append(item.position.y * weight * scale);
}
