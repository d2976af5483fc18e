// flags: -T ps_6_0
float even(int n);
float odd(int n) { return n > 0 ? even(n - 1) : 0; }
float even(int n) { return n > 0 ? odd(n - 1) : 1; }

float main(int n : N) : SV_Target { return even(n); }
