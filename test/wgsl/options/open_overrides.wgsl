// flags: --spirv-open-overrides --overrides given=3
@id(1) override width: i32;
override given = 1u;
override gain = 0.5;
override double_gain = gain * 2;
override tile_size = 16u;
override rows = 1i;

@group(0) @binding(0) var<storage, read_write> result: f32;
var<workgroup> tile: array<f32, tile_size>;
var<private> start = f32(7 / width);

@compute @workgroup_size(width, rows * 2) fn main() {
  result = start * double_gain + tile[given];
}
