//! The messages that pass between xtask and its workers: a count, then that many byte strings,
//! each after its length. Numbers are 32-bit little-endian.

use std::io::{self, BufRead, Read, Write};

/// The bytes of one message.
pub fn encode(parts: &[&[u8]]) -> Vec<u8> {
    let mut bytes = (parts.len() as u32).to_le_bytes().to_vec();
    for part in parts {
        bytes.extend_from_slice(&(part.len() as u32).to_le_bytes());
        bytes.extend_from_slice(part);
    }
    bytes
}

/// Reads one message.
pub fn read(input: &mut dyn BufRead) -> io::Result<Vec<Vec<u8>>> {
    (0..read_number(input)?)
        .map(|_| {
            let mut part = vec![0; read_number(input)? as usize];
            input.read_exact(&mut part).map(|()| part)
        })
        .collect()
}

fn read_number(input: &mut dyn Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    input.read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes))
}

/// A worker's main loop: answers each request on standard input with `ok` or `error`, the words
/// that explain an error, and the product.
pub fn serve(mut answer: impl FnMut(&[Vec<u8>]) -> Result<Vec<u8>, String>) -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    while !input.fill_buf()?.is_empty() {
        output.write_all(&match answer(&read(&mut input)?) {
            Ok(product) => encode(&[b"ok", b"", &product]),
            Err(words) => encode(&[b"error", words.as_bytes(), b""]),
        })?;
        output.flush()?;
    }
    Ok(())
}
