// flags: -T ps_6_0
float missing();

float main() : SV_Target { return missing(); }
