const class = 1;
const loop = 2;
const _ = 3;
struct Empty {}
fn f() { let x = a.; }
var<storage, read, extra> v: u32;
