// flags: -T cs_6_0
struct Item { uint value; };
struct Links { vk::BufferPointer<Item> first; };
[[vk::push_constant]] Links links;
RWStructuredBuffer<uint> result;

[numthreads(1, 1, 1)]
void main() { result[0] = links.first.Get().value; }
