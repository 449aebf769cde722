//! GLSL, for OpenGL ES 3.1 and up, WebGL 2 and desktop OpenGL 3.3 and up.
//!
//! [`lowering`] leaves only what some version can spell. The writer notes each [`Feature`] as it
//! spells it, so that the text requests exactly the extensions that it uses.

mod builtins;
mod declarations;
mod expressions;
mod features;
mod gather;
mod interface;
mod layout;
mod lowering;
mod options;
mod pairs;
mod precision;
mod reserved;
mod textures;
mod types;

pub use options::{GlslVersion, Options, PairName, TextureCounts, TextureCountsEntry};

use smallvec::SmallVec;

use self::features::{Feature, Needs};
use self::layout::Fillers;
use self::pairs::Pairs;
use super::text::{self, Form, Name, Precedence};
use crate::check::TexturePair;
use crate::error::Error;
use crate::ir::{Function, GlobalId, Inst, Kinds, Module, Op, Value};
use crate::lang::{BinaryOp, Builtin, Const, Stage, Type};
use crate::output::Output;
use crate::prelude::*;
use crate::tables::filled;

type Printer<'m, 'o> = text::Printer<'m, Glsl<'o>>;

/// Starts the names that a host or another stage must be able to predict.
const PREFIX: &str = "wgsl_";

/// WebGL 2 shares its version with OpenGL ES 3.0, but knows this extension by another name.
const CLIP_DISTANCES_IN_WEBGL_OR_ES: &str = "#ifdef GL_ANGLE_clip_cull_distance
#extension GL_ANGLE_clip_cull_distance : require
#else
#extension GL_EXT_clip_cull_distance : require
#endif
";

struct Glsl<'o> {
    options: &'o Options,
    needs: Needs,
    pairs: Pairs<'o>,
    fillers: Fillers,
    /// The kinds of all the module's instructions.
    kinds: Kinds,
    /// The name of each vertex input and fragment output.
    ports: SmallVec<Option<Name>, 32>,
}

pub(crate) fn compile(
    (mut module, pairs): (Module, &[TexturePair]),
    options: &Options,
) -> Result<Output<String>, Error> {
    let (mut reflection, pairs, fillers) = lowering::lower(&mut module, pairs, options)?;
    let ports = filled(None, module.entry.port_count());
    let dialect = Glsl {
        options,
        needs: Needs::new(options.glsl_version),
        pairs,
        fillers,
        kinds: module.kinds(),
        ports,
    };
    let mut p = Printer::new(&module, &options.common, dialect)?;
    p.name_pairs()?;
    p.name_ports()?;
    module.call_order().into_iter().for_each(|id| p.function(id));
    p.begin_section();
    p.interface();
    p.begin_section();
    p.globals(&mut reflection);
    p.begin_section();
    p.declare_constants("const ");
    p.begin_section();
    p.structs();
    p.begin_section();
    p.preamble()?;
    Ok(Output { name: "main".to_owned(), code: p.finish()?, reflection })
}

impl Printer<'_, '_> {
    fn require(&mut self, feature: Feature) {
        self.dialect.needs.require(feature);
    }

    fn has(&self, feature: Feature) -> bool {
        self.dialect.needs.version.has(feature)
    }

    fn preamble(&mut self) -> Result<(), Error> {
        let (version, entry) = (self.dialect.needs.version, &self.module.entry);
        self.dialect.needs.span = self.module[entry.function].insts[0].span;
        self.dialect.needs.require_if(entry.stage == Stage::Compute, Feature::Compute);
        self.dialect.needs.require_if(entry.subgroup_size.is_some(), Feature::SubgroupSizeControl);
        self.line(("#version ", version.digits(), if version.is_es() { " es" } else { " core" }));
        for extension in self.dialect.needs.extensions()? {
            if version == GlslVersion::Es300 && extension == "GL_EXT_clip_cull_distance" {
                self.put(CLIP_DISTANCES_IN_WEBGL_OR_ES);
            } else {
                self.line(("#extension ", extension, " : require"));
            }
        }
        if version.is_es() {
            self.put("precision highp float;\nprecision highp int;\n");
        }
        if entry.stage == Stage::Compute {
            let [x, y, z] = entry.workgroup_size;
            self.line((
                "layout(local_size_x = ",
                x,
                ", local_size_y = ",
                y,
                ", local_size_z = ",
                z,
                ") in;",
            ));
        }
        Ok(())
    }
}

impl<'o> text::Dialect for Glsl<'o> {
    /// It is always `main`.
    const RENAMES_ENTRY_POINT: bool = false;

    fn is_reserved(name: &str) -> bool {
        reserved::is_reserved(name)
    }

    fn has_reserved_prefix(name: &str) -> bool {
        ["gl_", "GL_", "webgl_", PREFIX].iter().any(|prefix| name.starts_with(prefix))
    }

    #[inline]
    fn form(&self, module: &Module, function: &Function, inst: &Inst) -> Form {
        if let Some(form) = precision::form(module, inst.op).filter(|_| self.needs.version.is_es())
        {
            return form;
        }
        match inst.op {
            Op::Input(_) => Form::NAME,
            Op::Output(port, _) => interface::output_form(module.entry.port(port)),
            Op::Discard => Form::STATEMENT,
            // Mesa misreads or crashes on a computed lane of a rearranged load.
            Op::Index(whole, _)
                if let Some(Op::Splat(_) | Op::Swizzle(..)) = function.op(whole) =>
            {
                Form::EXPRESSION.repeating_operands()
            }
            Op::Builtin(Builtin::Select, _) if !self.mixes(inst.ty) => {
                Form::EXPRESSION.repeating_operands()
            }
            Op::Builtin(builtin, _) => builtins::form(builtin),
            Op::Texture(builtin, args) => textures::form(builtin, function.texture_call(args)),
            _ => Form::EXPRESSION,
        }
    }

    /// On vectors, a comparison operator gives one bool.
    #[inline]
    fn is_infix(op: BinaryOp, left: Type, _: Type) -> bool {
        left.is_scalar() || !op.is_comparison()
    }

    /// Even zero is spelled out, element by element.
    fn hoists(&self, _: &Module, _: Const) -> bool {
        true
    }

    fn type_name(p: &mut Printer<'_, 'o>, ty: Type) {
        p.type_name(ty);
    }

    fn global(p: &mut Printer<'_, 'o>, id: GlobalId) {
        p.global_place(id);
    }

    fn constant(p: &mut Printer<'_, 'o>, constant: Const, context: Precedence) {
        p.constant(constant, context);
    }

    fn expression(p: &mut Printer<'_, 'o>, inst: &Inst, context: Precedence) {
        p.dialect.needs.span = inst.span;
        p.expression(inst, context);
    }

    fn statement(p: &mut Printer<'_, 'o>, value: Value, inst: &Inst) {
        p.dialect.needs.span = inst.span;
        match inst.op {
            Op::Output(port, value) => p.output(port, value),
            Op::Builtin(builtin, args) => p.builtin_statement(value, builtin, &p.function[args]),
            Op::Discard => p.line("discard;"),
            op => unreachable!("{op:?} is an expression"),
        }
    }
}

impl Glsl<'_> {
    /// Whether `mix` can select between values of this type.
    fn mixes(&self, ty: Type) -> bool {
        ty.is_float() || self.needs.version.has(Feature::MixOfIntegers)
    }
}
