// flags: -T ps_6_0
#define RETURN(x) return (x

float4 main() : SV_Target {
  RETURN(1);
}
