//! Just enough of a rasteriser to join a vertex function to a fragment function: one sample at the
//! centre of each pixel, and attributes and attachments of 32-bit components.

use anyhow::Result;
use half::f16;

use super::syntax::{Declaration, Source};
use super::{MetalJudge, Values, code};
use crate::compiler::Output;
use crate::job::draw::{Draw, Topology, VertexFormat};
use crate::job::texture::{Compare, Format};
use crate::job::{Place, Results};

const ONCE: [[u32; 3]; 2] = [[1; 3]; 2];
/// Room for the largest output, eight clip distances.
const OUTPUT_SIZE: usize = 32;

pub fn cannot_draw(draw: &Draw) -> Option<&'static str> {
    let mut attributes = draw.vertex_buffers.iter().flat_map(|buffer| &buffer.attributes);
    let is_plain = draw.samples == 1
        && draw.blend.is_none()
        && draw.colors.iter().copied().all(has_wide_channels)
        && attributes.all(|attribute| attribute_size(attribute.format).is_some());
    (!is_plain).then_some("the Metal judge does not multisample, blend or convert formats")
}

fn has_wide_channels(format: Format) -> bool {
    use Format::*;
    matches!(
        format,
        R32Float
            | R32Sint
            | R32Uint
            | Rg32Float
            | Rg32Sint
            | Rg32Uint
            | Rgba32Float
            | Rgba32Sint
            | Rgba32Uint
    )
}

fn attribute_size(format: VertexFormat) -> Option<usize> {
    use VertexFormat::*;
    match format {
        Float32 | Uint32 | Sint32 => Some(4),
        Float32x2 | Uint32x2 | Sint32x2 => Some(8),
        Float32x3 => Some(12),
        Float32x4 => Some(16),
        _ => None,
    }
}

/// An entry point with what is bound to it.
pub struct Function<'a> {
    output: &'a Output,
    source: Source<'a>,
    values: &'a mut Values,
}

impl<'a> Function<'a> {
    pub fn new(output: &'a Output, values: &'a mut Values) -> Result<Self> {
        Ok(Self { output, source: Source::parse(code(output))?, values })
    }

    fn set(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.values.insert(name.into(), bytes.into());
    }

    /// Its outputs by attribute, unless it discards.
    fn call(&mut self, judge: &mut MetalJudge) -> Result<Option<Values>> {
        let names: Vec<String> =
            self.source.outputs().iter().map(Declaration::connection).collect();
        names.iter().for_each(|name| self.set(format!("out {name}"), [0; OUTPUT_SIZE]));
        let has_discarded = judge.call(self.output, ONCE, self.values)?;
        let outputs =
            names.into_iter().map(|name| (self.values[&format!("out {name}")].clone(), name));
        Ok((!has_discarded).then(|| outputs.map(|(bytes, name)| (name, bytes)).collect()))
    }
}

struct Vertex {
    outputs: Values,
    /// In the attachments' coordinates, with depth and the reciprocal of `w`.
    position: [f32; 4],
}

/// One pixel of one primitive.
struct Fragment<'a> {
    pixel: [u32; 2],
    vertices: &'a [Vertex],
    /// The share of each vertex, in the plane of the attachments.
    weights: Vec<f32>,
    is_front: bool,
    primitive: u32,
}

pub fn run(
    judge: &mut MetalJudge,
    draw: &Draw,
    mut vertex: Function,
    mut fragment: Function,
) -> Result<Results> {
    let [width, height] = draw.size;
    let pixels = (width * height) as usize;
    let colors = draw.colors.iter().map(|format| vec![0; pixels * format.texel_size()]);
    let mut results: Results = (0..).map(Place::Color).zip(colors).collect();
    results
        .extend(draw.depth.map(|depth| (Place::Depth, depth.clear.to_le_bytes().repeat(pixels))));
    let corners = if matches!(draw.topology, Topology::PointList) { 1 } else { 3 };
    for instance in (draw.first_instance..).take(draw.instances as usize) {
        let indices = (draw.first_vertex..).take(draw.vertices as usize);
        let vertices =
            indices.map(|index| shade_vertex(judge, draw, &mut vertex, [index, instance]));
        let vertices: Vec<Vertex> = vertices.collect::<Result<_>>()?;
        for (primitive, vertices) in (0..).zip(vertices.chunks_exact(corners)) {
            for pixel in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
                if let Some((weights, is_front)) = cover(vertices, pixel) {
                    let place = Fragment { pixel, vertices, weights, is_front, primitive };
                    shade_fragment(judge, draw, &mut fragment, &place, &mut results)?;
                }
            }
        }
    }
    Ok(results)
}

fn shade_vertex(
    judge: &mut MetalJudge,
    draw: &Draw,
    function: &mut Function,
    [index, instance]: [u32; 2],
) -> Result<Vertex> {
    function.set("vertex_id", index.to_le_bytes());
    function.set("instance_id", instance.to_le_bytes());
    for buffer in &draw.vertex_buffers {
        let start = buffer.stride * if buffer.per_instance { instance } else { index };
        for attribute in &buffer.attributes {
            let size = attribute_size(attribute.format).unwrap_or_default();
            let bytes = &buffer.data[(start + attribute.offset) as usize..][..size];
            function.set(format!("attribute({})", attribute.location), bytes);
        }
    }
    let outputs = function.call(judge)?.unwrap_or_default();
    let [x, y, z, w] = [0, 1, 2, 3].map(|lane| floats(&outputs["position"], false)[lane]);
    let [width, height] = draw.size.map(|extent| extent as f32);
    let position = [(1.0 + x / w) * width / 2.0, (1.0 - y / w) * height / 2.0, z / w, 1.0 / w];
    Ok(Vertex { outputs, position })
}

/// The weights at a pixel's centre and whether the primitive faces the front, if it is there.
fn cover(vertices: &[Vertex], pixel: [u32; 2]) -> Option<(Vec<f32>, bool)> {
    let [x, y] = pixel.map(|coordinate| coordinate as f32 + 0.5);
    let [a, b, c] = vertices else {
        let is_within =
            vertices[0].position[..2].iter().zip(pixel).all(|(at, cell)| at.floor() == cell as f32);
        return is_within.then(|| (vec![1.0], true));
    };
    let edges = [(b, c), (c, a), (a, b)].map(|(from, to)| {
        let [dx, dy] = [0, 1].map(|axis| to.position[axis] - from.position[axis]);
        (dx * (y - from.position[1]) - dy * (x - from.position[0]), dx, dy)
    });
    let area: f32 = edges.iter().map(|edge| edge.0).sum();
    // A centre on an edge belongs to the triangle whose top or left edge that is.
    let is_inside =
        |&(side, dx, dy): &(f32, f32, f32)| (side * area, -dy * area, dx * area) > (0.0, 0.0, 0.0);
    edges.iter().all(is_inside).then(|| (edges.map(|edge| edge.0 / area).to_vec(), area < 0.0))
}

impl Fragment<'_> {
    fn position(&self, lane: usize) -> f32 {
        self.vertices
            .iter()
            .zip(&self.weights)
            .map(|(vertex, weight)| vertex.position[lane] * weight)
            .sum()
    }

    fn interpolate(&self, name: &str, is_half: bool, has_perspective: bool) -> Vec<f32> {
        let mut sums = Vec::new();
        for (vertex, &weight) in self.vertices.iter().zip(&self.weights) {
            let correction =
                if has_perspective { vertex.position[3] / self.position(3) } else { 1.0 };
            let lanes =
                vertex.outputs.get(name).map(|bytes| floats(bytes, is_half)).unwrap_or_default();
            sums.resize(lanes.len(), 0.0);
            sums.iter_mut().zip(lanes).for_each(|(sum, lane)| *sum += lane * weight * correction);
        }
        sums
    }

    /// Absent if the vertex function has no such output.
    fn varying(&self, input: &Declaration) -> Option<Vec<u8>> {
        let name = input.connection();
        let first = self.vertices[0].outputs.get(&name)?;
        if input.has("flat") {
            return Some(first.clone());
        }
        let is_half = input.base_type().starts_with("half");
        let is_linear = input.attributes.iter().any(|it| it.ends_with("no_perspective"));
        let lanes = self.interpolate(&name, is_half, !is_linear).into_iter();
        Some(if is_half {
            lanes.flat_map(|lane| f16::from_f32(lane).to_le_bytes()).collect()
        } else {
            lanes.flat_map(f32::to_le_bytes).collect()
        })
    }
}

fn shade_fragment(
    judge: &mut MetalJudge,
    draw: &Draw,
    function: &mut Function,
    at: &Fragment,
    results: &mut Results,
) -> Result<()> {
    let is_clipped =
        at.interpolate("clip_distance", false, true).iter().any(|&distance| distance < 0.0);
    if is_clipped || !(0.0..=1.0).contains(&at.position(2)) {
        return Ok(());
    }
    let ([x, y], [near, far]) = (at.pixel, draw.depth_range);
    let texel = |size: usize| {
        (y * draw.size[0] + x) as usize * size..(y * draw.size[0] + x + 1) as usize * size
    };
    let depth = near + at.position(2) * (far - near);
    let position = [x as f32 + 0.5, y as f32 + 0.5, depth, at.position(3)];
    function.set("position", position.map(f32::to_le_bytes).as_flattened());
    let words = [
        ("front_facing", at.is_front.into()),
        ("primitive_id", at.primitive),
        ("sample_id", 0),
        ("sample_mask", 1),
    ];
    words.into_iter().for_each(|(name, word)| function.set(name, word.to_le_bytes()));
    for (index, format) in draw.colors.iter().enumerate() {
        function.set(
            format!("color({index})"),
            &results[&Place::Color(index)][texel(format.texel_size())],
        );
    }
    let varyings = function.source.inputs().filter(|input| input.has("user"));
    let varyings: Vec<_> =
        varyings.filter_map(|input| Some((input.connection(), at.varying(input)?))).collect();
    function.values.extend(varyings);

    let Some(outputs) = function.call(judge)? else { return Ok(()) };
    if outputs.get("sample_mask").is_some_and(|mask| mask[0] & 1 == 0) {
        return Ok(());
    }
    if let (Some(test), Some(stored)) = (draw.depth, results.get_mut(&Place::Depth)) {
        // Like Metal, this does not hold a written depth within the viewport's range.
        let written = outputs.iter().find(|(name, _)| name.starts_with("depth("));
        let depth = written.map_or(depth, |(_, bytes)| floats(bytes, false)[0]);
        if !passes(test.compare, depth, floats(&stored[texel(4)], false)[0]) {
            return Ok(());
        }
        stored[texel(4)].copy_from_slice(&depth.to_le_bytes());
    }
    for (index, format) in draw.colors.iter().enumerate() {
        let name = format!("color({index})");
        let Some(mut bytes) = outputs.get(&name).cloned() else { continue };
        let is_half =
            |it: &Declaration| it.connection() == name && it.base_type().starts_with("half");
        if function.source.outputs().iter().any(is_half) {
            bytes = floats(&bytes, true).into_iter().flat_map(f32::to_le_bytes).collect();
        }
        let size = format.texel_size();
        results.entry(Place::Color(index)).or_default()[texel(size)]
            .copy_from_slice(&bytes[..size]);
    }
    Ok(())
}

/// Bits 0, 1 and 2 of a comparison's number say whether less, equal and greater pass.
fn passes(compare: Compare, new: f32, old: f32) -> bool {
    new.partial_cmp(&old).is_some_and(|order| compare as u8 >> (order as i8 + 1) & 1 != 0)
}

fn floats(bytes: &[u8], is_half: bool) -> Vec<f32> {
    if is_half {
        bytes.as_chunks().0.iter().map(|&lane| f16::from_le_bytes(lane).into()).collect()
    } else {
        bytes.as_chunks().0.iter().map(|&lane| f32::from_le_bytes(lane)).collect()
    }
}
