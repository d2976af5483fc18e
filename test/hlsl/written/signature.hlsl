// flags: -T ps_6_0
// The written signature is the source's, in its order, with the input that nothing reads.
struct Inputs {
  float4 position : SV_Position;
  centroid float2 unread : UNREAD;
  float far : SV_ClipDistance1;
  float2 near : SV_ClipDistance0;
  bool flag : FLAG;
  nointerpolation float weights[2] : WEIGHTS;
};

float4 main(Inputs inputs, uint front : SV_IsFrontFace, uint covered : SV_Coverage,
            out uint coverage : SV_Coverage) : SV_Target {
  coverage = covered & front;
  return float4(inputs.near, inputs.far, inputs.flag ? inputs.weights[1] : inputs.position.x);
}
