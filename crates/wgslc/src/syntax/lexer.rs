//! Splits the source into tokens, and finds template lists in the same scan.
//!
//! A `<` after a name is a candidate for the start of a template list until a later token settles
//! it (WGSL, "Template Lists"). No candidate outlives a `;`, so a batch of tokens ends at one.

use super::number;
use super::token::{Token, TokenKind};
use super::words::{Word, Words};
use crate::diagnostic::{Diagnostic, Diagnostics, Span, is_line_break};
use crate::lang::Constants;

/// The number of tokens after which a batch ends at the next `;`.
pub(super) const BATCH: usize = 192;

/// The number of bytes that are looked at at once. The compiler turns the loops over them into
/// vector instructions.
const WINDOW: usize = 16;

pub(super) struct Lexer<'a> {
    pub source: &'a str,
    pub words: Words,
    pub constants: Constants,
    /// The longest so far of the words that do not fit a window.
    pub longest_name: Span,
    position: usize,
    /// The `<` tokens that may start a template list.
    candidates: Vec<Candidate>,
    /// How many `(` and `[` are open.
    depth: u32,
}

struct Candidate {
    token: usize,
    depth: u32,
}

/// What the first byte says about a token.
#[derive(Clone, Copy)]
enum Lead {
    Space,
    Blank,
    Letter,
    Digit,
    Dot,
    Comma,
    OpenParen,
    CloseParen,
    Semicolon,
    Equal,
    Slash,
    Other,
}

const LEADS: [Lead; 256] = {
    let mut leads = [Lead::Other; 256];
    let mut byte = 0;
    while byte < 128u8 {
        leads[byte as usize] = match byte {
            b' ' => Lead::Space,
            b'\t'..=b'\r' => Lead::Blank,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Lead::Letter,
            b'0'..=b'9' => Lead::Digit,
            b'.' => Lead::Dot,
            b',' => Lead::Comma,
            b'(' => Lead::OpenParen,
            b')' => Lead::CloseParen,
            b';' => Lead::Semicolon,
            b'=' => Lead::Equal,
            b'/' => Lead::Slash,
            _ => Lead::Other,
        };
        byte += 1;
    }
    leads
};

/// The bytes from `at` on, with zeros past the end.
#[inline]
fn window(bytes: &[u8], at: usize) -> [u8; WINDOW] {
    #[cold]
    fn padded(rest: &[u8]) -> [u8; WINDOW] {
        std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0))
    }
    let rest = &bytes[at..];
    rest.first_chunk().copied().unwrap_or_else(|| padded(rest))
}

/// How many bytes at the start of `window` pass `test`.
#[inline]
fn run_length(window: [u8; WINDOW], test: impl Fn(u8) -> bool) -> usize {
    let mut stops = [0; WINDOW];
    for (stop, byte) in stops.iter_mut().zip(window) {
        *stop = if test(byte) { 0 } else { 0xff };
    }
    u128::from_le_bytes(stops).trailing_zeros() as usize / 8
}

/// The end of the run of bytes from `at` that pass `test`, which zero must not.
#[inline]
fn skip_while(bytes: &[u8], mut at: usize, test: impl Fn(u8) -> bool + Copy) -> usize {
    loop {
        let run = run_length(window(bytes, at), test);
        at += run;
        if run < WINDOW {
            return at;
        }
    }
}

#[inline]
fn is_word_byte(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_')
}

pub(super) fn span(start: usize, end: usize) -> Span {
    Span { start: start as u32, end: end as u32 }
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Self {
        let words = Words::with_capacity((24 + source.len() / 24).min(400 + source.len() / 128));
        let constants = Constants::default();
        Lexer {
            source,
            words,
            constants,
            longest_name: Span::NONE,
            position: 0,
            candidates: Vec::new(),
            depth: 0,
        }
    }

    /// Ends the input here.
    pub fn stop(&mut self) {
        self.position = self.source.len();
    }

    /// Replaces `tokens` with the next batch, which is never empty.
    pub fn next_batch(&mut self, tokens: &mut Vec<Token>, diagnostics: &mut Diagnostics) {
        tokens.clear();
        let bytes = self.source.as_bytes();
        let mut at = self.position;
        while let Some(&first) = bytes.get(at) {
            let second = || bytes.get(at + 1).copied().unwrap_or(0);
            let (kind, length, payload) = match LEADS[usize::from(first)] {
                Lead::Space => {
                    at += 1;
                    continue;
                }
                Lead::Blank => {
                    at = skip_while(bytes, at + 1, |byte| (byte == b' ') | (byte == b'\t'));
                    continue;
                }
                Lead::Letter => {
                    let (word, length) = self.word(at);
                    (word.kind, length, word.symbol.0)
                }
                Lead::Dot if !second().is_ascii_digit() => (TokenKind::Dot, 1, 0),
                Lead::Digit | Lead::Dot => self.number(at, diagnostics),
                Lead::Comma => (TokenKind::Comma, 1, 0),
                Lead::OpenParen => (self.open(TokenKind::OpenParen), 1, 0),
                Lead::CloseParen => (self.close(TokenKind::CloseParen), 1, 0),
                Lead::Equal if second() == b'=' => (TokenKind::EqualEqual, 2, 0),
                Lead::Equal => (self.end_expression(TokenKind::Equal), 1, 0),
                Lead::Semicolon if tokens.len() >= BATCH => {
                    let kind = self.end_expression(TokenKind::Semicolon);
                    tokens.push(Token { kind, span: span(at, at + 1), payload: 0 });
                    self.position = at + 1;
                    return;
                }
                Lead::Semicolon => (self.end_expression(TokenKind::Semicolon), 1, 0),
                Lead::Slash if matches!(second(), b'/' | b'*') => {
                    at = self.comment(at, diagnostics);
                    continue;
                }
                Lead::Slash | Lead::Other if first.is_ascii() => {
                    let (kind, length) = self.punctuation(&bytes[at..], tokens);
                    (kind, length, 0)
                }
                Lead::Slash | Lead::Other => {
                    at = self.beyond_ascii(at, tokens);
                    continue;
                }
            };
            tokens.push(Token { kind, span: span(at, at + length), payload });
            at += length;
        }
        self.position = at;
        tokens.push(Token { kind: TokenKind::End, span: span(at, at), payload: 0 });
    }

    #[inline]
    fn word(&mut self, at: usize) -> (Word, usize) {
        let window = window(self.source.as_bytes(), at);
        let length = run_length(window, is_word_byte);
        if !window.get(length).is_some_and(u8::is_ascii) {
            return self.long_word(at);
        }
        let bits = u128::from_le_bytes(window) & ((1 << (8 * length)) - 1);
        let packed = [bits as u64, (bits >> 64) as u64];
        let known = self.words.find_short(packed);
        (
            known.unwrap_or_else(|| self.words.add_short(packed, &self.source[at..][..length])),
            length,
        )
    }

    #[inline(never)]
    fn long_word(&mut self, at: usize) -> (Word, usize) {
        let ascii_end = skip_while(self.source.as_bytes(), at, is_word_byte);
        let rest = self.source[ascii_end..].trim_start_matches(unicode_ident::is_xid_continue);
        let text = &self.source[at..self.source.len() - rest.len()];
        if text.len() < WINDOW && text.is_ascii() {
            // A short word that ends at a blank beyond ASCII.
            let bits = u128::from_le_bytes(window(text.as_bytes(), 0));
            let packed = [bits as u64, (bits >> 64) as u64];
            let known = self.words.find_short(packed);
            return (known.unwrap_or_else(|| self.words.add_short(packed, text)), text.len());
        }
        if text.len() > self.longest_name.range().len() {
            self.longest_name = span(at, at + text.len());
        }
        (self.words.intern_long(text), text.len())
    }

    #[inline]
    fn number(&mut self, at: usize, diagnostics: &mut Diagnostics) -> (TokenKind, usize, u32) {
        match number::scan(&self.source[at..]) {
            (length, Ok(number)) => {
                (TokenKind::Number, length, self.constants.scalar(number).to_bits())
            }
            (length, Err(mistake)) => {
                diagnostics.push(mistake.diagnostic(span(at, at + length)));
                (TokenKind::BadNumber, length, 0)
            }
        }
    }

    /// Takes a blank, an identifier or a stray character, and gives its end.
    #[cold]
    fn beyond_ascii(&mut self, at: usize, tokens: &mut Vec<Token>) -> usize {
        let first = self.source[at..].chars().next().unwrap_or_default();
        if is_line_break(first) || matches!(first, '\u{200e}' | '\u{200f}') {
            return at + first.len_utf8();
        }
        let (kind, length, payload) = if unicode_ident::is_xid_start(first) {
            let (word, length) = self.long_word(at);
            (word.kind, length, word.symbol.0)
        } else {
            (TokenKind::Stray, first.len_utf8(), 0)
        };
        tokens.push(Token { kind, span: span(at, at + length), payload });
        at + length
    }

    /// The end of the comment at `start`. A line comment ends at a null character, which is stray.
    fn comment(&self, start: usize, diagnostics: &mut Diagnostics) -> usize {
        let bytes = self.source.as_bytes();
        let mut at = start + 2;
        if bytes[start + 1] == b'/' {
            loop {
                at = skip_while(bytes, at, |byte| byte as i8 > b'\r' as i8);
                match self.source[at..].chars().next() {
                    Some(next) if next != '\0' && !is_line_break(next) => at += next.len_utf8(),
                    _ => return at,
                }
            }
        }
        let mut open = 1;
        while open > 0 {
            at = skip_while(bytes, at, |byte| (byte != b'*') & (byte != b'/') & (byte != 0));
            match bytes[at..] {
                [b'*', b'/', ..] => (open, at) = (open - 1, at + 2),
                [b'/', b'*', ..] => (open, at) = (open + 1, at + 2),
                [0, ..] => {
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

    #[inline]
    fn punctuation(&mut self, rest: &[u8], tokens: &mut [Token]) -> (TokenKind, usize) {
        use TokenKind as T;
        match rest {
            [b'[', ..] => (self.open(T::OpenBracket), 1),
            [b']', ..] => (self.close(T::CloseBracket), 1),
            [b'{', ..] => (self.end_expression(T::OpenBrace), 1),
            [b'}', ..] => (T::CloseBrace, 1),
            [b':', ..] => (self.end_expression(T::Colon), 1),
            [b'@', ..] => (T::At, 1),
            [b'~', ..] => (T::Tilde, 1),
            [b'!', b'=', ..] => (T::BangEqual, 2),
            [b'!', ..] => (T::Bang, 1),
            [b'+', b'+', ..] => (T::PlusPlus, 2),
            [b'+', b'=', ..] => (self.end_expression(T::PlusEqual), 2),
            [b'+', ..] => (T::Plus, 1),
            [b'-', b'-', ..] => (T::MinusMinus, 2),
            [b'-', b'>', ..] => (T::Arrow, 2),
            [b'-', b'=', ..] => (self.end_expression(T::MinusEqual), 2),
            [b'-', ..] => (T::Minus, 1),
            [b'*', b'=', ..] => (self.end_expression(T::StarEqual), 2),
            [b'*', ..] => (T::Star, 1),
            [b'/', b'=', ..] => (self.end_expression(T::SlashEqual), 2),
            [b'/', ..] => (T::Slash, 1),
            [b'%', b'=', ..] => (self.end_expression(T::PercentEqual), 2),
            [b'%', ..] => (T::Percent, 1),
            [b'^', b'=', ..] => (self.end_expression(T::XorEqual), 2),
            [b'^', ..] => (T::Xor, 1),
            [b'&', b'&', ..] => (self.drop_candidates(T::AndAnd), 2),
            [b'&', b'=', ..] => (self.end_expression(T::AndEqual), 2),
            [b'&', ..] => (T::And, 1),
            [b'|', b'|', ..] => (self.drop_candidates(T::OrOr), 2),
            [b'|', b'=', ..] => (self.end_expression(T::OrEqual), 2),
            [b'|', ..] => (T::Or, 1),
            [b'<', b'<', b'=', ..] => (self.end_expression(T::ShiftLeftEqual), 3),
            [b'<', b'<', ..] => (T::ShiftLeft, 2),
            [b'<', b'=', ..] => (T::LessEqual, 2),
            [b'<', ..] => {
                if tokens.last().is_some_and(|last| last.kind.takes_template()) {
                    self.candidates.push(Candidate { token: tokens.len(), depth: self.depth });
                }
                (T::Less, 1)
            }
            [b'>', after @ ..] => {
                match (self.candidates.pop_if(|c| c.depth == self.depth), after) {
                    (Some(candidate), _) => {
                        tokens[candidate.token].kind = T::OpenTemplate;
                        (T::CloseTemplate, 1)
                    }
                    (None, [b'>', b'=', ..]) => (T::ShiftRightEqual, 3),
                    (None, [b'>', ..]) => (T::ShiftRight, 2),
                    (None, [b'=', ..]) => (T::GreaterEqual, 2),
                    (None, _) => (T::Greater, 1),
                }
            }
            _ => (T::Stray, 1),
        }
    }

    fn open(&mut self, kind: TokenKind) -> TokenKind {
        self.depth += 1;
        kind
    }

    fn close(&mut self, kind: TokenKind) -> TokenKind {
        self.drop_candidates(kind);
        self.depth = self.depth.saturating_sub(1);
        kind
    }

    /// For a token that no template list at the current depth can hold.
    fn drop_candidates(&mut self, kind: TokenKind) -> TokenKind {
        while self.candidates.pop_if(|candidate| candidate.depth >= self.depth).is_some() {}
        kind
    }

    /// For a token that no expression can hold.
    fn end_expression(&mut self, kind: TokenKind) -> TokenKind {
        self.candidates.clear();
        self.depth = 0;
        kind
    }
}
