//! The loop of the commands that speak JSON Lines.

use std::io::{self, BufRead, Write};

/// Some runtimes begin every stream that they write with this.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Answers each line of standard input with one line, flushed at once, until the input ends.
pub fn lines(respond: impl Fn(&[u8]) -> String) -> io::Result<()> {
    crate::keep_freed_memory();
    let mut output = io::stdout().lock();
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        let mut reply = respond(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line));
        reply.push('\n');
        output.write_all(reply.as_bytes())?;
        output.flush()?;
    }
    Ok(())
}
