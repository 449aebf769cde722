//! What HLSL and DXIL share: options, registers, semantics, and the lowering that leads to them.
//!
//! Both targets call [`lower`], so a host can swap one for the other. It leaves:
//!
//! - pointer parameters only in the function and private address spaces;
//! - uniform buffers, the immediate block among them, as arrays of `vec4<u32>`;
//! - storage buffers as [`ByteAddressed`] memory;
//! - no external textures and no pixel-local address space;
//! - a [`Varying`] for each input and output but `subgroup_size` and `subgroup_invocation_id`.

mod io;
mod limits;
mod options;
mod pixel_local;
mod registers;
mod semantics;
mod shader_model;

use core::ops::RangeInclusive;

use smallvec::SmallVec;

use self::io::AdaptIo;
pub use self::options::{
    Attachment, AttachmentFormat, HlslVersion, OffsetTable, Options, PixelLocal,
};
use self::pixel_local::OrderedViews;
pub(crate) use self::pixel_local::is_rasterizer_ordered;
use self::registers::Registers;
pub(crate) use self::registers::register;
pub(crate) use self::semantics::{Varying, Varyings};
use crate::error::Error;
use crate::ir::{Builder, GlobalId, Module, Rule};
use crate::lang::{AddressSpace, BuiltinValue};
use crate::options::Version;
use crate::output::{Direct3dReflection, HostValueKind, Reflection, Slot, SlotClass};
use crate::passes::{
    self, ByteAddressed, DemoteToHelper, Expansion, Expansions, Lowering, Promises, UniformVectors,
    Unpassable,
};
use crate::prelude::*;

/// How one of Direct3D's languages differs from the others.
pub(crate) struct Dialect<'a> {
    /// The shader models that a host may ask for.
    pub shader_models: RangeInclusive<Version>,
    /// The lowest that is chosen when it asks for none.
    pub default_shader_model: Version,
    /// What it lacks, beyond what they all do.
    pub expansions: &'a [Expansion],
    pub signed_arithmetic_wraps: bool,
    /// Whether its `discard` may end the invocation.
    pub discard_terminates: bool,
    /// Rules of its own, which come after all others.
    pub last: &'a [&'a dyn Rule],
}

/// What a writer needs besides the lowered module.
pub(crate) struct Lowered {
    pub shader_model: Version,
    pub uses_f16: bool,
    pub inputs: Varyings,
    pub outputs: Varyings,
    pub reflection: Reflection,
}

const EXPANSIONS: Expansions = {
    use Expansion::*;
    Expansions::of(&[
        AtomicLoadAndStore,
        AtomicSub,
        InclusiveScans,
        QuantizeByPacking,
        Norm4x8,
        PackNorm2x16,
        Unpack2x16Snorm,
        Unpack2x16Unorm,
        BitFieldsByShifts,
        ZerosByFirstBit,
        Angles,
        InverseHyperbolics,
        Frexp,
        Modf,
        FloatRemainder,
        FwidthFine,
    ])
};

const UNPASSABLE: Unpassable = Unpassable {
    parameters: |types, space, ty| match space {
        AddressSpace::Handle => types.is_external(ty),
        _ => !space.is_per_invocation(),
    },
    partial_places: false,
};

/// The first shader model with register spaces.
const SPACES: Version = Version::new(5, 1);

pub(crate) fn lower(
    module: &mut Module,
    options: &Options,
    dialect: &Dialect,
) -> Result<Lowered, Error> {
    shader_model::check_request(options.shader_model, &dialect.shader_models)?;
    limits::check(&module.entry)?;
    let lowest = options.shader_model.unwrap_or(dialect.default_shader_model);
    let highest = options.shader_model.unwrap_or(*dialect.shader_models.end());

    passes::specialize_parameters(module, UNPASSABLE)?;
    passes::split_external_textures(module, &options.common.bindings);
    let mut registers = registers::assign(module, options, lowest >= SPACES)?;
    let ordered_views = OrderedViews::plan(module, &options.pixel_local, &mut registers)?;
    let Registers { bindings, host, .. } = registers;

    let adapt_io = AdaptIo::new(module, options)?;
    let mut first = SmallVec::<&dyn Rule, 8>::new();
    first.extend(ordered_views.iter().map(|rule| rule as &dyn Rule));
    first.push(&adapt_io);

    let demote = dialect.discard_terminates.then(|| DemoteToHelper::plan(module)).flatten();
    let start = |b: &mut Builder, id: GlobalId| {
        host.read(b, HostValueKind::BufferOffset(b.module[id].binding?))
    };
    let has_storage = module.globals.iter().any(|global| global.space == AddressSpace::Storage);
    let storage = has_storage.then_some(ByteAddressed { start: &start });
    let uniform = UniformVectors::all();
    let mut last = SmallVec::<&dyn Rule, 8>::new();
    last.extend(demote.iter().map(|rule| rule as &dyn Rule));
    last.extend([&storage as &dyn Rule, &uniform]);
    last.extend_from_slice_copy(dialect.last);

    let lowering = Lowering {
        promises: Promises {
            signed_arithmetic_wraps: dialect.signed_arithmetic_wraps,
            textures_are_robust: true,
            robust_buffers: &unclamped_buffers(module, options),
            ..Promises::default()
        },
        before_bounds: &first,
        before_arithmetic: &[&host],
        expansions: expansions(options, lowest).with(dialect.expansions),
        last: &last,
    };
    passes::lower(module, &options.common, &lowering)?;

    let (shader_model, uses_f16) = shader_model::choose(module, lowest..=highest)?;
    if shader_model < SPACES {
        refuse_spaces(module)?;
    }
    let entry = &module.entry;
    let reads = |value| entry.inputs().any(|(_, port)| port.io.is_builtin(value));
    let reflection = Reflection {
        bindings,
        host_blocks: host.blocks(module, |_, point| Slot::new(SlotClass::B, point)),
        direct3d: Some(Direct3dReflection {
            shader_model,
            has_vertex_index: reads(BuiltinValue::VertexIndex),
            has_instance_index: reads(BuiltinValue::InstanceIndex),
        }),
        ..entry.reflection()
    };
    let (inputs, outputs) = (semantics::varyings(entry, false), semantics::varyings(entry, true));
    Ok(Lowered { shader_model, uses_f16, inputs, outputs, reflection })
}

fn expansions(options: &Options, model: Version) -> Expansions {
    EXPANSIONS
        .with_workarounds(&options.common.workarounds)
        .with_if(
            options.polyfill_dot_4x8_packed || model < Version::new(6, 4),
            &[Expansion::PackedDot],
        )
        .with_if(
            options.polyfill_pack_unpack_4x8 || model < Version::new(6, 6),
            &[Expansion::BytePacking],
        )
        .with_if(options.polyfill_reflect_vec2_f32, &[Expansion::ReflectVec2])
}

fn unclamped_buffers(module: &Module, options: &Options) -> Vec<GlobalId> {
    let ignored = &options.ignored_by_robustness_transform;
    let buffers = module
        .globals()
        .filter(|(_, global)| global.binding.is_some() && global.space.is_host_visible());
    buffers
        .filter(|(_, global)| global.slot.is_some_and(|slot| ignored.contains(&slot)))
        .map(|(id, _)| id)
        .collect()
}

fn refuse_spaces(module: &Module) -> Result<(), Error> {
    let Some((global, slot)) = module
        .globals
        .iter()
        .find_map(|global| Some((global, global.slot.filter(|slot| slot.group != 0)?)))
    else {
        return Ok(());
    };
    let message = format!(
        "`shader_model` 5.0 has no register spaces, but `{}` is in space {}; move it with `bindings`",
        module.names.text(global.name),
        slot.group
    );
    Err(Error::pipeline(global.span, message))
}
