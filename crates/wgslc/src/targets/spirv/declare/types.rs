//! Types, and the layouts of those that the host sees.

use spirv::{Capability, Decoration, Op, StorageClass};

use super::{Declarations, Words};
use crate::lang::{AddressSpace, ArrayCount, Contents, Scalar, Type, TypeKind};
use crate::targets::spirv::section::Id;

/// Which of its two declarations an array or struct has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::targets::spirv) enum Form {
    /// With offsets and strides, which buffers must have.
    LaidOut,
    /// Without, which workgroup variables, inputs and outputs must be.
    Plain,
}

/// The ids of a type in each [`Form`], then of a pointer to it in each space of data; 0 until needed.
pub(super) type TypeIds = [Id; 8];

const fn pointer_slot(space: AddressSpace) -> usize {
    const { assert!(AddressSpace::Function as usize == 0 && AddressSpace::Immediate as usize == 5) };
    2 + space as usize
}

pub(super) fn storage_class(space: AddressSpace) -> StorageClass {
    match space {
        AddressSpace::Function => StorageClass::Function,
        AddressSpace::Private | AddressSpace::PixelLocal => StorageClass::Private,
        AddressSpace::Workgroup => StorageClass::Workgroup,
        AddressSpace::Uniform => StorageClass::Uniform,
        AddressSpace::Storage => StorageClass::StorageBuffer,
        AddressSpace::Immediate => StorageClass::PushConstant,
        AddressSpace::Handle => StorageClass::UniformConstant,
    }
}

impl Declarations<'_> {
    /// The type of a value.
    #[inline]
    pub fn ty(&mut self, ty: Type) -> Id {
        self.type_in(ty, self.value_form)
    }

    #[inline]
    pub fn type_in(&mut self, ty: Type, form: Form) -> Id {
        match self.types[ty.index()][form as usize] {
            0 => self.declare_type(ty, form),
            id => id,
        }
    }

    #[inline]
    pub fn form_of(&self, space: AddressSpace) -> Form {
        match space {
            AddressSpace::Workgroup => Form::Plain,
            _ if space.is_host_visible() => Form::LaidOut,
            _ => self.value_form,
        }
    }

    /// Whether the forms of `ty` are two types.
    #[inline]
    pub fn has_forms(&self, ty: Type) -> bool {
        ty.scalar().is_none() && (self.module.types.is_array(ty) || self.module.types.is_struct(ty))
    }

    /// A pointer to data, in the form of its address space.
    #[inline]
    pub fn pointer(&mut self, space: AddressSpace, pointee: Type) -> Id {
        match self.types[pointee.index()][pointer_slot(space)] {
            0 => self.declare_pointer(space, pointee),
            id => id,
        }
    }

    #[cold]
    fn declare_pointer(&mut self, space: AddressSpace, pointee: Type) -> Id {
        let operands = [storage_class(space) as u32, self.type_in(pointee, self.form_of(space))];
        let id = self.define_type(Op::TypePointer, &operands);
        self.types[pointee.index()][pointer_slot(space)] = id;
        id
    }

    pub fn pointer_to(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.intern(Op::TypePointer, &[class as u32, pointee])
    }

    /// A function's type, from that of its result followed by those of its parameters.
    pub fn function_type(&mut self, signature: &[Id]) -> Id {
        self.intern(Op::TypeFunction, signature)
    }

    /// What an `atomic<vec2<u32>>` is.
    pub fn u64_type(&mut self) -> Id {
        self.require(Capability::Int64);
        self.intern(Op::TypeInt, &[64, 0])
    }

    #[cold]
    fn declare_type(&mut self, ty: Type, form: Form) -> Id {
        let id = match self.module.types.kind(ty) {
            TypeKind::Void => self.define_type(Op::TypeVoid, &[]),
            TypeKind::Scalar(scalar) => self.declare_scalar(scalar),
            TypeKind::Vector { lanes, .. } => {
                let lane = self.ty(ty.lane());
                self.define_type(Op::TypeVector, &[lane, lanes])
            }
            TypeKind::Matrix { columns, .. } => {
                let column = self.ty(ty.column());
                self.define_type(Op::TypeMatrix, &[column, columns])
            }
            TypeKind::Atomic(value) if value.is_vector() => self.u64_type(),
            TypeKind::Atomic(value) => self.ty(value),
            TypeKind::Array { element, count } => self.declare_array(ty, element, count, form),
            TypeKind::Struct { name } => {
                let id = self.declare_struct(ty, form);
                self.name(id, name);
                id
            }
            TypeKind::Sampler { .. } => self.intern(Op::TypeSampler, &[]),
            TypeKind::Texture(texture) => self.declare_image(texture),
            kind @ (TypeKind::Error | TypeKind::Pointer { .. } | TypeKind::Buffer { .. }) => {
                unreachable!("the lowered IR has no {kind:?}")
            }
        };
        let forms = if self.has_forms(ty) { form as usize..form as usize + 1 } else { 0..2 };
        self.types[ty.index()][forms].fill(id);
        id
    }

    fn declare_scalar(&mut self, scalar: Scalar) -> Id {
        if scalar == Scalar::F16 {
            self.require(Capability::Float16);
        }
        match scalar {
            Scalar::Bool => self.define_type(Op::TypeBool, &[]),
            _ if scalar.is_float() => self.define_type(Op::TypeFloat, &[8 * scalar.size()]),
            _ => self.define_type(Op::TypeInt, &[32, (scalar == Scalar::I32).into()]),
        }
    }

    /// A `bool` has no layout, and so is in no buffer.
    fn has_layout(&self, ty: Type, form: Form) -> bool {
        form == Form::LaidOut && !self.module.types.contains(ty, Contents::BOOL)
    }

    fn declare_array(&mut self, ty: Type, element: Type, count: ArrayCount, form: Form) -> Id {
        let element = self.type_in(element, form);
        let id = if let ArrayCount::Fixed(count) = count {
            let count = self.u32(count);
            self.define_type(Op::TypeArray, &[element, count])
        } else {
            self.define_type(Op::TypeRuntimeArray, &[element])
        };
        if self.has_layout(ty, form) {
            self.decorate_with(id, Decoration::ArrayStride, self.module.types.stride(ty));
        }
        id
    }

    fn declare_struct(&mut self, ty: Type, form: Form) -> Id {
        let members = self.module.types.members(ty);
        let types: Words = members.iter().map(|member| self.type_in(member.ty, form)).collect();
        let id = self.define_type(Op::TypeStruct, &types);
        let has_layout = self.has_layout(ty, form);
        for (index, member) in (0..).zip(members) {
            if let Some(name) = self.text(member.name) {
                self.names.push_text(Op::MemberName, [id, index], name, &[]);
            }
            if has_layout {
                self.lay_out_member(id, index, member.ty, member.offset);
            }
        }
        if self.is_block(ty) {
            self.decorate(id, Decoration::Block);
        }
        id
    }

    /// Whether `ty` can only be all that a buffer holds, and so can be its block. No block may be
    /// a value or a part of another.
    pub(super) fn is_block(&self, ty: Type) -> bool {
        self.module.types.contains(ty, Contents::RUNTIME_SIZE) && self.module.types.is_struct(ty)
    }

    /// A block whose only member is `contents`.
    pub(super) fn declare_block(&mut self, contents: Type) -> Id {
        let member = self.type_in(contents, Form::LaidOut);
        let id = self.define_type(Op::TypeStruct, &[member]);
        self.decorate(id, Decoration::Block);
        self.lay_out_member(id, 0, contents, 0);
        id
    }

    fn lay_out_member(&mut self, of: Id, index: u32, mut ty: Type, offset: u32) {
        let (types, out) = (&self.module.types, &mut self.decorations);
        out.push(Op::MemberDecorate, [of, index, Decoration::Offset as u32, offset]);
        // The member has the stride of its matrices, however deep in arrays they are.
        while ty.scalar().is_none()
            && let Some(element) = types.element(ty)
        {
            ty = element;
        }
        if ty.is_matrix() {
            let stride = types.stride(ty);
            out.push(Op::MemberDecorate, [of, index, Decoration::ColMajor as u32]);
            out.push(Op::MemberDecorate, [of, index, Decoration::MatrixStride as u32, stride]);
        }
    }
}
