enable f16;

const sum = 9223372036854775807 + 1;
const product = vec2(1, 3e38f) * 2;
const quotient = i32(-2147483648) / -1i;
const by_zero = 1.0 / 0.0;
const shifted = 1i << 31;
const narrowed: u32 = -1;
const half = array<f16, 2>(1, 70000.0);
const nested: array<vec2i, 2> = array(vec2(1, 2), vec2(3, 4000000000));
const power = exp(100f);
const step_towards = length(vec2(300h, 400h));
const quantized = quantizeToF16(vec2(1, 65536f));
const packed = pack2x16float(vec2(-1e5, 0));
const infinite = bitcast<f32>(0x7f800000u);
const not_a_number = unpack2x16float(0x7e00);
