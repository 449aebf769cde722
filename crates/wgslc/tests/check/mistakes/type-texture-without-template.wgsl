@group(0) @binding(0) var image: texture_2d;
