const a = 2147483648i;
const b = 4294967296u;
const c = 9223372036854775808;
const d = 1e39f;
const e = 1e309;
const f = 0x1.0000001p0f;
const g = 0x1p-200f;
const h = 1.0h;
