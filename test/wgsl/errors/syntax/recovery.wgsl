fn first() {
  let a = 1
  let b = (2 + ;
  if a > { b = 2; } else { b = 3; }
  for (var i = 0 i < 4; i++) {}
  1 + 2;
  a + b;
}

struct S { a: f32; b: f32 }
let c = 1;
const d;
var<private> e: 3;
fn second(a: i32 b: i32) {}
fn (x: i32) {}
enable f16;
return;
fn last() {
