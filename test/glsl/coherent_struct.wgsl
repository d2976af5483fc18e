struct Letter { char: u32, width: f32 }
@group(0) @binding(0) var<storage, read_write> letters: array<Letter>;
@group(0) @binding(9) var picture: texture_storage_2d<r32float, write>;

fn advance(letter: Letter) -> f32 { return quantizeToF16(letter.width); }

@compute @workgroup_size(1)
fn main() {
  textureStore(picture, vec2(0), vec4(advance(letters[1])));
}
