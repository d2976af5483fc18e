var<private> total: i32;
fn add(to: ptr<function, i32>, amount: ptr<function, i32>) { *to += *amount; }
fn current() -> i32 { return total; }
fn reset(p: ptr<private, i32>) { *p = current(); }

fn f() {
  var values: array<i32, 2>;
  add(&values[0], &values[1]);
  reset(&total);
}
