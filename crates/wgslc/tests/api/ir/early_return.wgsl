// An entry point that can return early is called, so that its outputs are set in one place.
struct In { @builtin(front_facing) is_front: bool, @location(1) shade: f32 }
struct Out { @location(0) colour: f32, @builtin(frag_depth) depth: f32 }
@fragment fn main(in: In) -> Out {
  if !in.is_front { return Out(); }
  return Out(in.shade, 0.5);
}
// ----
// fn entry_body -> Out {
//   %0.in: In = param
//   %1: bool = extract %0.in, 0
//   %2: bool = not %1
//   if %2
//     return Out()
//   end_if
//   %3: f32 = extract %0.in, 1
//   %4: Out = construct %3, 0.5f
//   return %4
// }
// fragment fn main {
//   %0: bool = input builtin(front_facing)
//   %1: f32 = input location(1)
//   %2.in: In = construct %0, %1
//   %3: Out = call entry_body %2.in
//   %4: f32 = extract %3, 0
//   output location(0) %4
//   %5: f32 = extract %3, 1
//   output builtin(frag_depth) %5
// }
