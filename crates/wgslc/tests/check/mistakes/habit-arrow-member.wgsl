struct Ray { t: f32 }

fn f(ray: ptr<function, Ray>) -> f32 {
  return ray->t;
}
