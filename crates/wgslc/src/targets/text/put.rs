//! What can be appended to the output. A tuple appends its parts, so that
//! `p.put((ty, "(", value, ")"))` reads like a format string and costs no more than its pieces.

use core::fmt::NumBuffer;

use super::namer::SHORT_NAME;
use super::{Dialect, Name, Precedence, Printer};
use crate::ir::Value;
use crate::lang::{BinaryOp, Spelled, Type};

pub(crate) trait Put<D> {
    fn put(self, p: &mut Printer<D>);
}

/// A value where only what binds at least this tightly may stand without brackets.
#[derive(Clone, Copy)]
pub(crate) struct Operand(pub Value, pub Precedence);

impl Operand {
    /// A value that `.member`, `[index]` or a method follows.
    pub fn base(value: Value) -> Operand {
        Operand(value, Precedence::Postfix)
    }
}

impl<D> Put<D> for &str {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn put(self, p: &mut Printer<D>) {
        p.out.extend_from_slice(self.as_bytes());
    }
}

/// An ASCII character.
impl<D> Put<D> for char {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn put(self, p: &mut Printer<D>) {
        debug_assert!(self.is_ascii());
        p.out.push(self as u8);
    }
}

impl<D> Put<D> for BinaryOp {
    #[inline]
    fn put(self, p: &mut Printer<D>) {
        match *self.name().as_bytes() {
            [first, second] => p.out.extend_from_slice(&[first, second]),
            ref only => p.out.push(only[0]),
        }
    }
}

impl<D> Put<D> for u32 {
    #[inline]
    fn put(self, p: &mut Printer<D>) {
        let digit = |power: u32| b'0' + (self / power % 10) as u8;
        match self {
            0..10 => p.out.push(digit(1)),
            10..100 => p.out.extend_from_slice(&[10, 1].map(digit)),
            100..1000 => p.out.extend_from_slice(&[100, 10, 1].map(digit)),
            _ => self.format_into(&mut NumBuffer::new()).put(p),
        }
    }
}

impl<D> Put<D> for i32 {
    fn put(self, p: &mut Printer<D>) {
        if self < 0 {
            p.out.push(b'-');
        }
        self.unsigned_abs().put(p);
    }
}

/// The shortest decimal that reads back as this finite number. It has a point or an exponent.
impl<D> Put<D> for f32 {
    fn put(self, p: &mut Printer<D>) {
        // Most floats in shaders are small whole numbers.
        match self as u16 {
            whole if f32::from(whole).to_bits() == self.to_bits() => {
                (u32::from(whole), ".0").put(p)
            }
            _ => zmij::Buffer::new().format_finite(self).put(p),
        }
    }
}

impl<D> Put<D> for Name {
    fn put(self, p: &mut Printer<D>) {
        // A copy of fixed size is a few stores, where one of varying size is a call.
        if let Ok((text, length @ ..=SHORT_NAME)) = p.namer.spelling(self)
            && let Some(chunk) = text.first_chunk::<SHORT_NAME>()
            && p.out.capacity() - p.out.len() >= SHORT_NAME
        {
            let end = p.out.len() + length;
            p.out.extend_from_slice(chunk);
            return p.out.truncate(end);
        }
        put_any_name(self, p);
    }
}

#[inline(never)]
fn put_any_name<D>(name: Name, p: &mut Printer<D>) {
    match p.namer.spelling(name) {
        Ok((text, length)) => p.out.extend_from_slice(&text[..length]),
        Err(temporary) => ("_", temporary).put(p),
    }
}

impl<D: Dialect> Put<D> for Type {
    #[inline]
    fn put(self, p: &mut Printer<D>) {
        D::type_name(p, self);
    }
}

/// A value that stands alone, as an argument or an initialiser does.
impl<D: Dialect> Put<D> for Value {
    #[inline]
    fn put(self, p: &mut Printer<D>) {
        p.operand(self, Precedence::Any);
    }
}

impl<D: Dialect> Put<D> for Operand {
    #[inline]
    fn put(self, p: &mut Printer<D>) {
        p.operand(self.0, self.1);
    }
}

/// Values with commas between them.
impl<D: Dialect> Put<D> for &[Value] {
    fn put(self, p: &mut Printer<D>) {
        p.separated(self, |p, &value| p.put(value));
    }
}

impl<D, T: Put<D>> Put<D> for Option<T> {
    #[inline]
    fn put(self, p: &mut Printer<D>) {
        if let Some(present) = self {
            present.put(p);
        }
    }
}

macro_rules! put_tuples {
    () => {};
    ($first:ident $first_type:ident $($part:ident $type:ident)*) => {
        impl<D, $first_type: Put<D>, $($type: Put<D>),*> Put<D> for ($first_type, $($type),*) {
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            fn put(self, p: &mut Printer<D>) {
                let ($first, $($part),*) = self;
                $first.put(p);
                $($part.put(p);)*
            }
        }
        put_tuples!($($part $type)*);
    };
}

put_tuples!(a A b B c C e E f F g G h H i I j J k K l L m M);
