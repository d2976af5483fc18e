override size: u32;
var<private> counter: i32;
const a = size;
const b = counter;
const c: u32 = -1;
const d: f32 = 1u;
override e;
override f = vec2(1, 2);
override g = counter;
@id(7) override h: i32;
@id(7) override i: i32;
@id(65536) override j: i32;
const k = helper();
const_assert 1 > 2;
const_assert size > 2;
const_assert 1;
fn helper() -> i32 { return 1; }
