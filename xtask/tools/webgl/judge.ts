// Chromium's WebGL 2 as a judge of GLSL ES 3.00. Each line of JSON lists shaders to compile, and to
// link if they are two. The answer is a line too: what WebGL objects to, or `null`.

import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

interface Shader {
  stage: "vertex" | "fragment";
  code: string;
}

function createContext(): WebGL2RenderingContext {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) throw new Error("this Chromium has no WebGL 2");
  for (const extension of gl.getSupportedExtensions() ?? []) gl.getExtension(extension);
  return gl;
}

function objections(gl: WebGL2RenderingContext, shaders: Shader[]): string | null {
  const program = gl.createProgram();
  try {
    for (const { stage, code } of shaders) {
      const shader = gl.createShader(stage === "vertex" ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
      if (!shader) throw new Error("the context is lost");
      gl.attachShader(program, shader);
      gl.shaderSource(shader, code);
      gl.compileShader(shader);
      // It lives on for as long as the program does.
      gl.deleteShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
        return `${gl.getShaderInfoLog(shader)}`;
    }
    if (shaders.length === 1) return null;
    gl.linkProgram(program);
    return gl.getProgramParameter(program, gl.LINK_STATUS)
      ? null
      : `${gl.getProgramInfoLog(program)}`;
  } finally {
    gl.deleteProgram(program);
  }
}

const browser = await chromium.launch({
  executablePath: "/usr/bin/chromium",
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--host-resolver-rules=MAP * ~NOTFOUND",
  ],
});
const context = await (await browser.newPage()).evaluateHandle(createContext);
for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
  console.log(JSON.stringify(await context.evaluate(objections, JSON.parse(line) as Shader[])));
}
await browser.close();
