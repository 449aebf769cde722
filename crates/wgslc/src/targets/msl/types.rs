//! Types and constants, and the declarations that go before the functions.

use super::Printer;
use super::layout::{Field, Fields, stated_alignment};
use crate::lang::{
    Access, AddressSpace, ArrayCount, Const, ConstKind, Dimension, Number, Scalar, Texture,
    TextureKind, Type, TypeKind,
};
use crate::targets::text::{Precedence, Scope};

const PREAMBLE: &str = "#include <metal_stdlib>\nusing namespace metal;\n";

const ARRAY: &str = "
template <typename T, size_t N>
struct Array {
    T at[N];
};
";

/// Writing a plain vector of three may write a fourth lane, which in WGSL must stay as it is.
const PACKING_CASTS: [(Scalar, &str); 4] = [
    (Scalar::I32, "int3"),
    (Scalar::U32, "uint3"),
    (Scalar::F32, "float3"),
    (Scalar::F16, "half3"),
];

pub(super) fn type_name(p: &mut Printer, ty: Type) {
    if let Some(scalar) = ty.scalar() {
        match scalar {
            Scalar::Bool => p.put("bool"),
            Scalar::I32 => p.put("int"),
            Scalar::U32 => p.put("uint"),
            Scalar::F16 => p.put("half"),
            _ => p.put("float"),
        }
        return p.shape(ty);
    }
    match p.module.types.kind(ty) {
        TypeKind::Void => p.put("void"),
        TypeKind::Atomic(value) if value.is_vector() => p.put("atomic_ulong"),
        TypeKind::Atomic(value) => p.put(("atomic_", value)),
        TypeKind::Array { element, count: ArrayCount::Fixed(count) } => {
            p.dialect.uses_arrays = true;
            p.put(("Array<", element, ", ", count, ">"));
        }
        TypeKind::Struct { .. } => {
            let name = p.struct_name(ty);
            p.put(name);
        }
        TypeKind::Sampler { .. } => p.put("sampler"),
        TypeKind::Texture(texture) => texture_name(p, texture),
        kind => unreachable!("no MSL value has the type {kind:?}"),
    }
}

fn texture_name(p: &mut Printer, texture: Texture) {
    let shape = match texture.dimension {
        _ if texture.is_multisampled() => "2d_ms",
        Dimension::D1 => "1d",
        Dimension::D2 => "2d",
        Dimension::D2Array => "2d_array",
        Dimension::D3 => "3d",
        Dimension::Cube => "cube",
        Dimension::CubeArray => "cube_array",
    };
    let access = match texture.kind {
        TextureKind::Storage(_, Access::Write) => "write",
        TextureKind::Storage(_, Access::ReadWrite) => "read_write",
        _ if texture.has_mip_levels() => "sample",
        _ => "read",
    };
    let family = if texture.is_depth() { "depth" } else { "texture" };
    p.put((family, shape, "<", Type::of(texture.channel()), ", access::", access, ">"));
}

/// The qualifiers of memory in a space, with a space after them.
pub(super) fn address_space(space: AddressSpace, access: Access) -> &'static str {
    match space {
        AddressSpace::Storage if access.can_write() => "device ",
        AddressSpace::Storage => "const device ",
        AddressSpace::Uniform | AddressSpace::Immediate => "constant ",
        AddressSpace::Workgroup => "threadgroup ",
        AddressSpace::Function | AddressSpace::Private | AddressSpace::PixelLocal => "thread ",
        AddressSpace::Handle => "",
    }
}

/// The element type, if `ty` is a runtime-sized array.
pub(super) fn unsized_element(p: &Printer, ty: Type) -> Option<Type> {
    match p.module.types.kind(ty) {
        TypeKind::Array { element, count: ArrayCount::Runtime } => Some(element),
        _ => None,
    }
}

pub(super) fn constant(p: &mut Printer, constant: Const, context: Precedence) {
    let (types, constants) = (&p.module.types, &p.module.constants);
    let ty = constants.ty(constant);
    match constants.kind(constant) {
        ConstKind::Scalar(number) => {
            let suffix = match number {
                Number::U32(_) => "u",
                Number::F32(_) => "f",
                Number::F16(_) => "h",
                _ => "",
            };
            p.literal(number, suffix, context);
        }
        ConstKind::Zero if ty.scalar().is_none() => p.put((ty, "{}")),
        ConstKind::Zero | ConstKind::Splat(_) if ty.is_vector() => {
            p.put((ty, "("));
            p.constant_part(constants.part(types, constant, 0));
            p.put(")");
        }
        _ => composite(p, ty, |p, index| p.constant_part(constants.part(types, constant, index))),
    }
}

/// Writes a value of `ty` whose each component, column, element or member `part` writes.
pub(super) fn composite(p: &mut Printer, ty: Type, mut part: impl FnMut(&mut Printer, u32)) {
    let types = &p.module.types;
    p.put(ty);
    if !types.is_struct(ty) {
        let (open, close) = if types.is_array(ty) { ("{{", "}}") } else { ("(", ")") };
        p.put(open);
        p.separated(0..types.part_count(ty).unwrap_or(0), part);
        return p.put(close);
    }
    p.put("{");
    p.separated((0..).zip(Fields::new(types, ty)), |p, (index, field)| {
        p.put((field.padding != 0).then_some("{}, "));
        p.put(field.is_packed.then_some(("packed_", field.member.ty, "(")));
        part(p, index);
        p.put(field.is_packed.then_some(")"));
    });
    p.put("}");
}

/// Declares all that the functions have turned out to use.
pub(super) fn declare_used(p: &mut Printer) {
    p.begin_section();
    p.declare_constants("constant ");
    p.begin_section();
    for ty in p.used_structs() {
        declare_struct(p, ty);
    }
    p.begin_section();
    p.put((PREAMBLE, p.dialect.uses_arrays.then_some(ARRAY)));
    for (scalar, name) in PACKING_CASTS {
        if p.dialect.packing_casts & 1 << scalar as u8 != 0 {
            p.put(("\ndevice packed_", name, "& as_packed(device ", name, "& place) {\n"));
            p.put(("    return reinterpret_cast<device packed_", name, "&>(place);\n}\n"));
        }
    }
}

fn declare_struct(p: &mut Printer, ty: Type) {
    let types = &p.module.types;
    let mut fields = Fields::new(types, ty);
    let packed = fields.by_ref().filter(|field| field.is_packed).count();
    let alignment = (packed != 0).then_some(("alignas(", stated_alignment(types, ty), ") "));
    p.declare_struct((alignment, ty), |p| {
        for Field { padding, member, is_packed } in Fields::new(types, ty) {
            declare_padding(p, padding);
            let name = p.member_name(member.name);
            match unsized_element(p, member.ty) {
                Some(element) => p.line((element, " ", name, "[1];")),
                None => p.line((is_packed.then_some("packed_"), member.ty, " ", name, ";")),
            }
        }
        declare_padding(p, fields.tail());
    });
}

fn declare_padding(p: &mut Printer, bytes: u32) {
    if bytes != 0 {
        let name = p.fresh_name("padding", Scope::Member);
        p.line(("char ", name, "[", bytes, "];"));
    }
}
