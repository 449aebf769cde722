//! Text with holes for names, and the spaces between its tokens.

use crate::lang::Type;
use crate::prelude::*;
use crate::syntax::{DeclId, LocalId};

/// Marks a hole in the text. No token contains it.
const HOLE: char = '\0';

/// What a hole stands for.
#[derive(Clone, Copy)]
pub(super) enum Entity {
    Decl(DeclId),
    Local(LocalId),
    /// Its spelling, or the name of an alias for it.
    Type(Type),
}

/// A stretch of a [`Draft`].
#[derive(Clone, Copy)]
pub(super) struct Piece {
    start: Position,
    end: Position,
}

#[derive(Clone, Copy)]
pub(super) struct Position {
    byte: usize,
    hole: usize,
}

pub(super) struct Draft {
    text: String,
    pub holes: Vec<Entity>,
    /// Whether to write only the blankspace that keeps tokens apart.
    compact: bool,
    depth: usize,
    /// Where the piece began. What comes before it will not be its neighbour.
    piece_start: usize,
}

impl Draft {
    pub fn new(compact: bool) -> Self {
        Draft { text: String::new(), holes: Vec::new(), compact, depth: 0, piece_start: 0 }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn begin_piece(&mut self) -> Position {
        self.piece_start = self.text.len();
        self.position()
    }

    pub fn end_piece(&self, start: Position) -> Piece {
        Piece { start, end: self.position() }
    }

    fn position(&self) -> Position {
        Position { byte: self.text.len(), hole: self.holes.len() }
    }

    pub fn holes_of(&self, piece: Piece) -> &[Entity] {
        &self.holes[piece.start.hole..piece.end.hole]
    }

    /// The runs of text in `piece`, each with the hole that follows it.
    pub fn parts(&self, piece: Piece) -> impl Iterator<Item = (&str, Option<Entity>)> {
        let mut holes = self.holes_of(piece).iter().copied();
        self.text[piece.start.byte..piece.end.byte].split(HOLE).map(move |run| (run, holes.next()))
    }

    /// Appends tokens. A space at either end of `tokens` is only for looks.
    pub fn put(&mut self, tokens: &str) {
        let tokens = if self.compact { tokens.trim_ascii() } else { tokens };
        match (self.text.as_bytes()[self.piece_start..].last(), tokens.as_bytes().first()) {
            (Some(b'\n'), _) => self.text.extend(core::iter::repeat_n("    ", self.depth)),
            (Some(&last), Some(&first)) if would_join(last, first) => self.text.push(' '),
            _ => {}
        }
        self.text.push_str(tokens);
    }

    pub fn hole(&mut self, entity: Entity) {
        self.put(HOLE.encode_utf8(&mut [0]));
        self.holes.push(entity);
    }

    pub fn space(&mut self) {
        self.put(" ");
    }

    pub fn end_line(&mut self) {
        if !self.compact {
            self.text.push('\n');
        }
    }

    pub fn open_brace(&mut self) {
        self.put("{");
        self.depth += 1;
        self.end_line();
    }

    pub fn close_brace(&mut self) {
        self.depth -= 1;
        if self.text.ends_with("{\n") {
            self.text.pop();
        }
        self.put("}");
    }
}

/// Whether a token that ends in `last` and one that starts with `first` would be read as another.
fn would_join(last: u8, first: u8) -> bool {
    let in_word = |byte: u8| {
        byte.is_ascii_alphanumeric() || !byte.is_ascii() || byte == b'_' || byte == HOLE as u8
    };
    (in_word(last) && in_word(first)) || matches!(&[last, first], b"--" | b"&&" | b"/*")
}
