//! Reads the signatures of a container, to link two stages by Direct3D's rule. Vulkan, which runs
//! them here, would let through stages that Direct3D refuses.

use std::ffi::CStr;

use anyhow::{Context, Result, bail};

/// One row of a signature.
#[derive(Debug, PartialEq)]
pub struct Element {
    semantic: String,
    index: u32,
    system_value: u32,
    component_type: u32,
    register: u32,
    mask: u8,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Input,
    Output,
}

/// The semantics of pixel shader inputs that the rasterizer supplies.
const GENERATED: [&str; 4] = ["SV_ISFRONTFACE", "SV_SAMPLEINDEX", "SV_PRIMITIVEID", "SV_COVERAGE"];

/// Fails unless the vertex shader writes every input of the pixel shader, in the same place.
pub fn link(vertex: &[u8], pixel: &[u8]) -> Result<()> {
    let outputs = read(vertex, Direction::Output)?;
    for input in read(pixel, Direction::Input)? {
        let feeds = |output: &Element| {
            (&output.semantic, output.index, output.register, output.component_type)
                == (&input.semantic, input.index, input.register, input.component_type)
                && input.mask & !output.mask == 0
        };
        if !GENERATED.contains(&input.semantic.as_str()) && !outputs.iter().any(feeds) {
            bail!("the stages do not link\nthe pixel input {input:?} is not in {outputs:#?}");
        }
    }
    Ok(())
}

/// The input or output signature of a container from DXC, FXC or wgslc.
pub fn read(container: &[u8], direction: Direction) -> Result<Vec<Element>> {
    // The newer form of a row has a stream before the older form's fields, and a precision after.
    let (older, newer) = match direction {
        Direction::Input => (b"ISGN", b"ISG1"),
        Direction::Output => (b"OSGN", b"OSG1"),
    };
    let elements = match part(container, newer) {
        Some(part) => read_rows(part, 32, 4),
        None => part(container, older).and_then(|part| read_rows(part, 24, 0)),
    };
    elements.context("the container's signature is missing or malformed")
}

fn read_rows(part: &[u8], stride: usize, skip: usize) -> Option<Vec<Element>> {
    let first = word(part, 4)? as usize + skip;
    let row = |number| {
        let row = part.get(first + number * stride..)?;
        let name = CStr::from_bytes_until_nul(part.get(word(row, 0)? as usize..)?).ok()?;
        Some(Element {
            semantic: name.to_string_lossy().to_uppercase(),
            index: word(row, 4)?,
            system_value: word(row, 8)?,
            component_type: word(row, 12)?,
            register: word(row, 16)?,
            mask: *row.get(20)?,
        })
    };
    (0..word(part, 0)? as usize).map(row).collect()
}

fn part<'a>(container: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    (0..word(container, 28)? as usize).find_map(|number| {
        let part = container.get(word(container, 32 + 4 * number)? as usize..)?;
        part.starts_with(name).then(|| part.get(8..))?
    })
}

fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

#[cfg(test)]
mod tests {
    /// A container with one signature of one row.
    fn container(part: &[u8; 4], index: u32, register: u32, mask: u32) -> Vec<u8> {
        let words = |words: &[u32]| words.iter().flat_map(|w| w.to_le_bytes()).collect::<Vec<_>>();
        let row = words(&[0, 1, 8, 32, index, 0, 3, register, mask]);
        [&[0; 28], &words(&[1, 36])[..], part, &row, b"TEXCOORD\0"].concat()
    }

    #[test]
    fn an_input_must_lie_within_the_output_of_its_name() {
        let vertex = container(b"OSGN", 2, 1, 0b0110);
        let links = |index, register, mask| {
            super::link(&vertex, &container(b"ISGN", index, register, mask)).is_ok()
        };
        assert!(links(2, 1, 0b0110) && links(2, 1, 0b0010));
        assert!(!links(3, 1, 0b0110) && !links(2, 0, 0b0110) && !links(2, 1, 0b0011));
    }
}
