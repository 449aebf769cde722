struct Light {
  color: vec3f;
  power: f32;
}

var<private> light: Light;
