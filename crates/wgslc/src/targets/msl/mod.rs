//! The Metal Shading Language, from version 2.3. `docs/metal.md` gives the host's side.
//!
//! [`compile`] places the resources, lowers the module and prints it. Three things are left to the
//! printing, as they concern only spelling:
//!
//! - Metal has no mutable globals, so they are the entry point's parameters and locals. A function
//!   that needs any is a method of one struct that refers to them (`functions`).
//! - Structs get WGSL's layout from packed vectors and explicit padding (`layout`).
//! - Arrays are wrapped in a struct, so that they can be copied (`types`).

mod builtins;
mod entry_point;
mod expressions;
mod functions;
mod interface;
mod layout;
mod options;
mod reserved;
mod resources;
mod textures;
mod types;

use smallvec::SmallVec;

use self::interface::Interface;
pub use self::options::{ArgumentBuffer, Features, Options, SizeTable};
use self::resources::Resources;
use super::text::{self, Name};
use crate::error::Error;
use crate::ir::{Kind, Module, PortId};
use crate::lang::{AddressSpace, Builtin, Contents, Io, Symbol, Type, Types};
use crate::options::Version;
use crate::output::{HostValueKind, MetalReflection, Output};
use crate::passes::{
    DemoteToHelper, Expansion, Expansions, FixedSampleMask, GuardSwitchReturns, Host, Lowering,
    MaskBallot, OpaqueDividends, PRESERVE_PADDING, PixelLocalPorts, Promises, PullVertices,
    SELECT_IN_BOOL_VECTORS, Unpassable, lower, specialize_parameters, split_external_textures,
    store_workgroup_bools_as_words,
};
use crate::prelude::*;

const OLDEST_VERSION: Version = Version::new(2, 3);
const WIDE_ATOMICS_VERSION: Version = Version::new(2, 4);
const NEWEST_VERSION: Version = Version::new(3, 2);

const EXPANSIONS: Expansions = Expansions::of(&[
    Expansion::QuantizeByConversion,
    Expansion::HalfPackingByBitcast,
    Expansion::PackedDot,
    Expansion::BytePacking,
    Expansion::ClampBitFields,
    Expansion::FirstBitByZeros,
    Expansion::ScalarLength,
    Expansion::IntegerDot,
    Expansion::Angles,
    Expansion::Frexp,
    Expansion::Modf,
    Expansion::FwidthFine,
    Expansion::IntegerSign,
    Expansion::ScalarAnyAndAll,
    Expansion::BoolOperators,
]);

/// The dialect, with what it learns while printing.
struct Msl {
    hoists_f16: bool,
    /// The name of the variables that the driver's optimiser must not see through.
    volatile: Option<Symbol>,
    /// For each function, whether it is a method of the struct that holds the globals.
    is_method: SmallVec<bool, 32>,
    /// In the entry point, its instance of that struct.
    instance: Option<Name>,
    interface: Interface,
    uses_arrays: bool,
    /// A bit for each `Scalar` whose `as_packed` is called.
    packing_casts: u8,
    /// The first reason that the code cannot be used.
    error: Option<Error>,
}

type Printer<'m> = text::Printer<'m, Msl>;

/// What the rules leave for the printer to honour.
struct Marks {
    volatile: Option<Symbol>,
    /// The inputs that read a colour attachment.
    attachments: Vec<PortId>,
}

pub(crate) fn compile(mut module: Module, options: &Options) -> Result<Output<String>, Error> {
    let common = &options.common;
    let msl_version = version(&module, options)?;
    // This comes first, since it makes vectors that can be packed, and so cannot be passed.
    if common.workarounds.replace_workgroup_bool_with_u32 {
        store_workgroup_bools_as_words(&mut module);
    }
    let unpassable = Unpassable { parameters: is_unpassable, partial_places: false };
    specialize_parameters(&mut module, unpassable)?;
    split_external_textures(&mut module, &common.bindings);

    let pulling = options.vertex_pulling_config.as_ref();
    let pulling = pulling.map(|config| PullVertices::plan(&mut module, config)).transpose()?;
    let (mut resources, host) = Resources::place(&mut module, options)?;
    let marks = apply_rules(&mut module, options, &host, pulling)?;
    resources.add_host_blocks(&module, options, &host)?;
    let (code, name) = print(&module, options, &resources, marks)?;

    let mut reflection = module.entry.reflection();
    let has_workgroup_memory = module.globals.iter().any(|it| it.space == AddressSpace::Workgroup);
    let mut outputs = module.entry.outputs();
    reflection.metal = Some(MetalReflection {
        msl_version,
        needs_storage_buffer_sizes: host.reads(|kind| matches!(kind, HostValueKind::BufferSize(_))),
        has_invariant_attribute: outputs
            .any(|(_, port)| matches!(port.io, Io::Builtin { invariant: true, .. })),
        workgroup_allocations: Vec::from_iter(
            has_workgroup_memory.then_some(reflection.workgroup_storage_size),
        ),
    });
    (reflection.bindings, reflection.host_blocks) = (resources.bindings, resources.host_blocks);
    Ok(Output { code, name, reflection })
}

fn version(module: &Module, options: &Options) -> Result<Version, Error> {
    let span = module[module.entry.function].insts[0].span;
    if module.entry.subgroup_size.is_some() {
        return Err(Error::unsupported(span, "Metal cannot promise a `@subgroup_size`"));
    }
    let kinds = module.kinds();
    let wide = [Builtin::AtomicStoreMin, Builtin::AtomicStoreMax].map(Kind::builtin);
    let has_wide_atomics = wide.iter().any(|&kind| kinds.has(kind));
    let needed = if has_wide_atomics { WIDE_ATOMICS_VERSION } else { OLDEST_VERSION };
    match options.msl_version.unwrap_or(needed) {
        asked if !(OLDEST_VERSION..=NEWEST_VERSION).contains(&asked) => {
            Err(Error::options(format!(
                "`msl_version` is {asked}, but it must be from {OLDEST_VERSION} to {NEWEST_VERSION}"
            )))
        }
        asked if asked < needed => Err(Error::unsupported(
            span,
            format!("64-bit atomics need MSL {needed}, but `msl_version` is {asked}"),
        )),
        asked => Ok(asked),
    }
}

/// A length belongs to a buffer and not to a reference, and a reference to three lanes cannot be
/// bound to both packed and plain vectors.
fn is_unpassable(types: &Types, _: AddressSpace, ty: Type) -> bool {
    layout::can_be_packed(ty) || types.contains(ty, Contents::RUNTIME_SIZE) || types.is_external(ty)
}

fn apply_rules(
    module: &mut Module,
    options: &Options,
    host: &Host,
    pulling: Option<PullVertices>,
) -> Result<Marks, Error> {
    let workarounds = &options.common.workarounds;
    let pixel_local = PixelLocalPorts::plan(module, &options.pixel_local_attachments)?;
    let sample_mask = FixedSampleMask::plan(module, options.fixed_sample_mask);
    let ballot = MaskBallot::plan(module);
    let emulates_discard = !options.extensions.disable_demote_to_helper;
    let demote = if emulates_discard { DemoteToHelper::plan(module) } else { None };
    let switch_returns = GuardSwitchReturns::plan(module);
    let dividends = workarounds.fix_u32_div_mod.then_some(OpaqueDividends(host));
    let bool_stores = workarounds.polyfill_bool_vec_dynamic_store.then_some(SELECT_IN_BOOL_VECTORS);

    let lowering = Lowering {
        promises: Promises::default(),
        before_bounds: &[&pulling, &pixel_local, &sample_mask, &ballot],
        before_arithmetic: &[host],
        expansions: EXPANSIONS.with_workarounds(workarounds),
        last: &[&dividends, &bool_stores, &demote, &PRESERVE_PADDING, &switch_returns],
    };
    lower(module, &options.common, &lowering)?;
    Ok(Marks {
        volatile: switch_returns.as_ref().map(|rule| rule.flag),
        attachments: pixel_local.iter().flat_map(PixelLocalPorts::inputs).collect(),
    })
}

/// The code, and the entry point's name in it.
fn print(
    module: &Module,
    options: &Options,
    resources: &Resources,
    marks: Marks,
) -> Result<(String, String), Error> {
    let dialect = Msl {
        hoists_f16: !options.common.workarounds.disable_module_constant_f16,
        volatile: marks.volatile,
        is_method: SmallVec::new(),
        instance: None,
        interface: Interface::new(module, options, marks.attachments)?,
        uses_arrays: false,
        packing_casts: 0,
        error: None,
    };
    let mut p = Printer::new(module, &options.common, dialect)?;
    let shared = functions::write_all(&mut p);
    let name = entry_point::write(&mut p, resources, shared);
    types::declare_used(&mut p);
    let name = p.spelled(name);
    match p.dialect.error.take() {
        Some(error) => Err(error),
        None => Ok((p.finish()?, name)),
    }
}
