// Entry point: main
// fxc -T ps_5_1 -E main

static int lowest = int(-2147483647 - 1);
static int2 limits = int2(int(-2147483647 - 1), 2147483647);

struct Outputs {
  int2 value : SV_Target0;
};

int2 main_1() {
  return limits ^ lowest;
}

Outputs main() {
  int2 result = main_1();
  Outputs outputs = {result};
  return outputs;
}
