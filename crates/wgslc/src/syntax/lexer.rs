//! Splits the source into tokens, and finds template lists in the same scan.
//!
//! A `<` after a name is a candidate for the start of a template list until a later token settles
//! it (WGSL, "Template Lists"). A batch of tokens ends only where no candidate is open or due.

use alloc::sync::Arc;

use super::number;
use super::scan::{self, Lanes, TOP_BITS, WINDOW, Window, skip_while, within, word_bytes};
use super::token::{Token, TokenKind};
use super::words::{Packed, Word, Words};
use crate::diagnostic::{Diagnostic, Diagnostics, Span, is_line_break};
use crate::lang::{Constants, Spelled};
use crate::prelude::*;

/// The number of bytes after which a batch of tokens may end.
const BATCH: usize = 1024;

pub(super) struct Lexer<'a> {
    pub source: &'a str,
    pub words: Words,
    pub constants: Constants,
    /// The longest so far of the words that do not fit a window.
    pub longest_name: Span,
    pub batch: Vec<Token>,
    position: usize,
    /// The `<` tokens that may start a template list.
    candidates: Vec<Candidate>,
    /// How many `(` and `[` have been opened since the first candidate, and not closed.
    depth: u32,
}

struct Candidate {
    token: usize,
    depth: u32,
}

/// Each byte has a class. Each punctuation mark has one of its own, below these.
const CLASS_COUNT: usize = 32;
const LETTER: u8 = 31;
const BLANK: u8 = 30;
const DIGIT: u8 = 29;
const OTHER: u8 = 28;
const MARKS: &[u8] = b"()[]{}<>@!:,.;~=+-*/%&|^";

const CLASSES: [u8; 256] = {
    let mut classes = [OTHER; 256];
    let mut byte = 0;
    while byte < 128u8 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => LETTER,
            b' ' | b'\t'..=b'\r' => BLANK,
            b'0'..=b'9' => DIGIT,
            _ => OTHER,
        };
        byte += 1;
    }
    let mut mark = 0;
    while mark < MARKS.len() {
        classes[MARKS[mark] as usize] = mark as u8;
        mark += 1;
    }
    classes
};

/// By the classes of two bytes, the token that they start and its length. A length of zero sends the
/// lexer to [`Lexer::irregular`].
const PUNCTUATION: [[(TokenKind, u8); CLASS_COUNT]; CLASS_COUNT] = {
    const IRREGULAR: (TokenKind, u8) = (TokenKind::Stray, 0);
    const fn class(byte: u8) -> usize {
        CLASSES[byte as usize] as usize
    }
    let mut table = [[IRREGULAR; CLASS_COUNT]; CLASS_COUNT];
    let mut step = 0;
    // Tokens of one byte, and then those of two, which win over them.
    while step < 2 * TokenKind::ALL.len() {
        let (kind, length) = (step % TokenKind::ALL.len(), step / TokenKind::ALL.len() + 1);
        let token = (TokenKind::ALL[kind], length as u8);
        match (TokenKind::NAMES[kind].as_bytes(), length) {
            ([b'<' | b'>', ..], _) => {}
            (&[only], 1) => table[class(only)] = [token; CLASS_COUNT],
            (&[first, second], 2) => table[class(first)][class(second)] = token,
            _ => {}
        }
        step += 1;
    }
    table[class(b'/')][class(b'/')] = IRREGULAR;
    table[class(b'/')][class(b'*')] = IRREGULAR;
    table[class(b'.')][DIGIT as usize] = IRREGULAR;
    table
};

/// About how many distinct words a source of this length has.
pub(super) fn expected_words(source: &str) -> usize {
    (32 + source.len() / 20).min(256 + source.len() / 128)
}

fn span(start: usize, end: usize) -> Span {
    Span { start: start as u32, end: end as u32 }
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a Arc<str>) -> Self {
        Lexer {
            source,
            words: Words::with_capacity(source.clone(), expected_words(source)),
            constants: Constants::expecting((14 + source.len() / 128).min(224)),
            longest_name: Span::NONE,
            batch: Vec::with_capacity(source.len().min(BATCH) / 2 + 1),
            position: 0,
            candidates: Vec::new(),
            depth: 0,
        }
    }

    /// Ends the input here.
    pub fn stop(&mut self) {
        self.position = self.source.len();
    }

    /// Replaces the batch with the next one, which is never empty.
    pub fn next_batch(&mut self, diagnostics: &mut Diagnostics) {
        self.batch.clear();
        let mut stride = BATCH;
        while !self.can_end_batch() {
            let end = self.source.len().min(self.position + core::mem::replace(&mut stride, 1));
            self.position = self.lex(self.position, end, diagnostics);
            if self.position >= self.source.len() {
                self.push(TokenKind::End, self.source.len(), 0, 0);
                self.candidates.clear();
            }
        }
    }

    fn can_end_batch(&self) -> bool {
        self.candidates.is_empty()
            && self.batch.last().is_some_and(|last| !last.kind.takes_template())
    }

    /// Takes the tokens that start from `at` up to `end`, and gives where the next one may start.
    fn lex(&mut self, mut at: usize, end: usize, diagnostics: &mut Diagnostics) -> usize {
        let bytes = self.source.as_bytes();
        let mut tail = None;
        while at < end {
            let window: &Window = match bytes.get(at..at + WINDOW).and_then(<[u8]>::as_array) {
                Some(window) => window,
                None => {
                    let (start, tail) = tail.get_or_insert_with(|| (at, scan::padded(bytes, at)));
                    window_at(tail, at - *start)
                }
            };
            let class = CLASSES[usize::from(window[0])];
            let length = if class == LETTER {
                let (packed, length) = pack_word(window);
                let Some(Word { kind, symbol }) = self.words.find_short(packed) else {
                    at = self.new_or_long_word(at, packed, length);
                    continue;
                };
                self.push(kind, at, length, symbol.0);
                length
            } else if class == BLANK {
                at = skip_while(bytes, at + 1, |l| within(l, b' ', b' ') | within(l, b'\t', b'\r'));
                continue;
            } else {
                let [first, second] =
                    [class, CLASSES[usize::from(window[1])]].map(|c| usize::from(c) % CLASS_COUNT);
                let (kind, length) = PUNCTUATION[first][second];
                if length == 0 {
                    at = self.irregular(at, window, diagnostics);
                    at += usize::from(bytes.get(at) == Some(&b' '));
                    continue;
                }
                self.push(kind, at, length.into(), 0);
                if !self.candidates.is_empty() {
                    self.settle_candidates(kind);
                }
                // A branch, so that finding the next token need not wait for the tables.
                if length == 1 {
                    at += past_space(window, 1);
                    continue;
                }
                core::hint::cold_path();
                length.into()
            };
            at += past_space(window, length);
        }
        at
    }

    /// Adds a token, and gives its end.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn push(&mut self, kind: TokenKind, at: usize, length: usize, payload: u32) -> usize {
        self.batch.push(Token { kind, span: span(at, at + length), payload });
        at + length
    }

    /// Takes a word that the table of short ones lacks. `packed` is what [`pack_word`] made of it.
    #[inline(never)]
    fn new_or_long_word(&mut self, at: usize, packed: Packed, length: usize) -> usize {
        let is_ascii = (packed[0] | packed[1]) & TOP_BITS == 0;
        if length == WINDOW || !is_ascii {
            return self.long_word(at);
        }
        let word = self.words.add_short(packed, &self.source.as_bytes()[at..][..length], at);
        self.push(word.kind, at, length, word.symbol.0)
    }

    fn long_word(&mut self, at: usize) -> usize {
        let mut end = skip_while(self.source.as_bytes(), at, word_bytes);
        if self.source.as_bytes().get(end).is_some_and(|byte| !byte.is_ascii()) {
            let rest = self.source[end..].trim_start_matches(unicode_ident::is_xid_continue);
            end = self.source.len() - rest.len();
        }
        let text = &self.source[at..end];
        let word = if text.len() < WINDOW && text.is_ascii() {
            // It ends at a blank or a stray character beyond ASCII.
            let (packed, _) = pack_word(&scan::padded(text.as_bytes(), 0));
            let known = self.words.find_short(packed);
            known.unwrap_or_else(|| self.words.add_short(packed, text.as_bytes(), at))
        } else {
            self.words.intern_long(text, at)
        };
        if text.len() > self.longest_name.range().len() {
            self.longest_name = span(at, end);
        }
        self.push(word.kind, at, text.len(), word.symbol.0)
    }

    /// Takes what no table covers, and gives its end.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn irregular(&mut self, at: usize, window: &Window, diagnostics: &mut Diagnostics) -> usize {
        let (kind, length) = match window[0] {
            b'0'..=b'9' | b'.' => return self.number(at, diagnostics),
            b'/' => return self.comment(at, diagnostics),
            b'<' => self.less(window),
            b'>' => self.greater(window),
            _ => return self.beyond_ascii(at),
        };
        self.push(kind, at, length, 0)
    }

    #[inline(never)]
    fn number(&mut self, at: usize, diagnostics: &mut Diagnostics) -> usize {
        match number::scan(&self.source[at..]) {
            (length, Ok(number)) => {
                let constant = self.constants.scalar(number);
                self.push(TokenKind::Number, at, length, constant.to_bits())
            }
            (length, Err(mistake)) => {
                diagnostics.push(mistake.diagnostic(span(at, at + length)));
                self.push(TokenKind::BadNumber, at, length, 0)
            }
        }
    }

    /// Takes a blank, an identifier or a stray character.
    #[cold]
    fn beyond_ascii(&mut self, at: usize) -> usize {
        let first = self.source[at..].chars().next().unwrap_or_default();
        if is_line_break(first) || matches!(first, '\u{200e}' | '\u{200f}') {
            at + first.len_utf8()
        } else if unicode_ident::is_xid_start(first) {
            self.long_word(at)
        } else {
            self.push(TokenKind::Stray, at, first.len_utf8(), 0)
        }
    }

    /// The end of the comment at `start`. A line comment ends at a null character, which is stray.
    #[inline(never)]
    fn comment(&self, start: usize, diagnostics: &mut Diagnostics) -> usize {
        let bytes = self.source.as_bytes();
        let mut at = start + 2;
        if bytes[start + 1] == b'/' {
            loop {
                at = skip_while(bytes, at, |lanes| within(lanes, b'\r' + 1, 0x7f));
                match self.source[at..].chars().next() {
                    Some(next) if next != '\0' && !is_line_break(next) => at += next.len_utf8(),
                    _ => return at,
                }
            }
        }
        let mut open = 1;
        while open > 0 {
            at = skip_while(bytes, at, |l| {
                within(l, 1, 0x7f) ^ within(l, b'*', b'*') ^ within(l, b'/', b'/')
            });
            match bytes[at..] {
                [b'*', b'/', ..] => (open, at) = (open - 1, at + 2),
                [b'/', b'*', ..] => (open, at) = (open + 1, at + 2),
                [0, ..] if !diagnostics.is_full() => {
                    let message = "a null character cannot appear in WGSL, even in a comment";
                    diagnostics.push(Diagnostic::error(span(at, at + 1), message));
                    at += 1;
                }
                [_, ..] => at += 1,
                [] => {
                    let error = Diagnostic::error(span(start, start + 2), "unclosed block comment");
                    diagnostics
                        .push(error.with_note("block comments nest: each `/*` needs a `*/`"));
                    break;
                }
            }
        }
        at
    }

    /// The token that starts with `<`, and its length.
    fn less(&mut self, window: &Window) -> (TokenKind, usize) {
        match window {
            [_, b'<', b'=', ..] => {
                self.settle_candidates(TokenKind::ShiftLeftEqual);
                (TokenKind::ShiftLeftEqual, 3)
            }
            [_, b'<', ..] => (TokenKind::ShiftLeft, 2),
            [_, b'=', ..] => (TokenKind::LessEqual, 2),
            _ => {
                if self.batch.last().is_some_and(|last| last.kind.takes_template()) {
                    self.candidates.push(Candidate { token: self.batch.len(), depth: self.depth });
                }
                (TokenKind::Less, 1)
            }
        }
    }

    /// The token that starts with `>`, and its length.
    fn greater(&mut self, window: &Window) -> (TokenKind, usize) {
        if let Some(candidate) = self.candidates.pop_if(|last| last.depth == self.depth) {
            self.batch[candidate.token].kind = TokenKind::OpenTemplate;
            return (TokenKind::CloseTemplate, 1);
        }
        match window {
            [_, b'>', b'=', ..] => (TokenKind::ShiftRightEqual, 3),
            [_, b'>', ..] => (TokenKind::ShiftRight, 2),
            [_, b'=', ..] => (TokenKind::GreaterEqual, 2),
            _ => (TokenKind::Greater, 1),
        }
    }

    /// Drops the candidates whose template list could not hold a token of this `kind`.
    #[inline(never)]
    fn settle_candidates(&mut self, kind: TokenKind) {
        use TokenKind as T;
        match kind {
            T::OpenParen | T::OpenBracket => self.depth += 1,
            T::CloseParen | T::CloseBracket | T::AndAnd | T::OrOr => {
                while self.candidates.pop_if(|last| last.depth >= self.depth).is_some() {}
                let closes = matches!(kind, T::CloseParen | T::CloseBracket);
                self.depth = self.depth.saturating_sub(closes.into());
            }
            T::Semicolon | T::OpenBrace | T::Colon | T::Equal => self.candidates.clear(),
            _ if kind.compound_operator().is_some() => self.candidates.clear(),
            _ => {}
        }
    }
}

/// `tail` has the last bytes of the source, too few for a window, and then zeros.
fn window_at(tail: &[u8; 2 * WINDOW], offset: usize) -> &Window {
    tail[offset..].first_chunk().expect("the offset is within the source")
}

/// `length`, and one more if a space follows. Half of all tokens have one, which is not worth a
/// branch.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn past_space(window: &Window, length: usize) -> usize {
    length + usize::from(window[length % WINDOW] == b' ')
}

/// The word that starts `window`, and its length. Bytes beyond ASCII count as part of it, so that
/// such a word, like one that fills the window, is never found among the short ones.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn pack_word(window: &Window) -> (Packed, usize) {
    let bits = u128::from_le_bytes(*window);
    let [low, high] = [bits as Lanes, (bits >> 64) as Lanes];
    let stops = |lanes| (!(word_bytes(lanes) | lanes) & TOP_BITS) >> 7;
    let keep = |lanes: Lanes, stops: Lanes| lanes & stops.wrapping_sub(1) & !stops;
    let length = |stops: Lanes| stops.trailing_zeros() as usize / 8;
    match stops(low) {
        0 => ([low, keep(high, stops(high))], 8 + length(stops(high))),
        stops => ([keep(low, stops), 0], length(stops)),
    }
}
