fn f(a: i32, b: i32, p: bool) {
  _ = a & b | a;
  _ = a + b << 1;
  _ = a < b == p;
  _ = p && p || p;
  _ = a & b == 0;
  g(a < b, a > b);
}
