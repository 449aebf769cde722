// mistakes: 4
struct Light { color: vec3f, power: f32 }

fn shade(light: Light, n: u32) -> vec3f {
  let a = light.colour * 2.0;
  let b = light.power * n;
  let c = (1.0 + ;
  return a * b * c * unknown;
}
