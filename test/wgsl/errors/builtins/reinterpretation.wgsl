struct Particles {
  count: u32,
  positions: array<vec2f>,
}

@group(0) @binding(0) var<storage> bytes: buffer<64>;

fn f(x: f32) {
  _ = bitcast(x);
  _ = bitcast<bool>(x);
  _ = bitcast<vec2u>(x);
  _ = bitcast<u32>(vec2(1.0, 2.0));
  _ = bufferLength(x);
  _ = bufferView<atomic<u32>>(&bytes, 0);
  _ = bufferView<u32>(&bytes, -4);
  _ = bufferView<vec4f>(&bytes, 8);
  _ = bufferView<vec4f>(&bytes, 64);
  _ = bufferArrayView<u32>(&bytes, 0, 4);
  _ = bufferArrayView<Particles>(&bytes, 0, 8);
  _ = bufferArrayView<Particles>(&bytes, 0, 20);
  _ = bufferArrayView<Particles>(&bytes, 48, 24);
}
