// An entry point that can return early is called, so that its outputs are set in one place.
struct In { @builtin(front_facing) is_front: bool, @location(1) shade: f32 }
struct Out { @location(0) colour: f32, @builtin(frag_depth) depth: f32 }
@fragment fn main(in: In) -> Out {
  if !in.is_front { return Out(); }
  return Out(in.shade, 0.5);
}
