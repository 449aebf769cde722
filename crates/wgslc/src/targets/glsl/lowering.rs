//! The passes that GLSL needs, and the slots of its resources and of the host's blocks.

use alloc::borrow::Cow;

use smallvec::SmallVec;

use super::gather::GATHER_BY_SAMPLING;
use super::layout::Fillers;
use super::pairs::Pairs;
use super::{Feature, GlslVersion, Options, precision};
use crate::check::TexturePair;
use crate::error::Error;
use crate::ir::{Builder, Inst, Kind, Kinds, Module, Op, Rule, Value};
use crate::lang::{BindingPoint, Builtin, Contents, Stage, Texture};
use crate::options::ResourceKind;
use crate::output::{HostValueKind, Reflection, Slot, SlotClass};
use crate::passes::{
    self, DemoteToHelper, Expansion, Expansions, GuardShuffles, Home, Host, Lowering,
    PRESERVE_PADDING, Placed, Promises, SWAP_BGRA, SlotScope, Slots, Table, UniformVectors,
    Unpassable,
};

/// Arguments are copied in and out, and a texture must be a uniform to be paired with a sampler.
const UNPASSABLE: Unpassable =
    Unpassable { parameters: |_, space, _| !space.is_per_invocation(), partial_places: false };

fn expansions(version: GlslVersion) -> Expansions {
    use Expansion::*;
    const ALWAYS: Expansions = Expansions::of(&[
        AtomicLoadAndStore,
        AtomicSub,
        QuantizeByPacking,
        PackedDot,
        BytePacking,
        ZerosByFirstBit,
        IntegerDot,
        Saturate,
        Fma,
        Frexp,
        Ldexp,
        Modf,
        FloatRemainder,
        ScalarAnyAndAll,
        BoolOperators,
    ]);
    let has_bit_functions = version.has(Feature::BitFunctions);
    ALWAYS
        .with_if(has_bit_functions, &[ClampBitFields])
        .with_if(
            !has_bit_functions,
            &[BitFieldsByShifts, UnsignedBitFunctions, BitFunctionsByArithmetic],
        )
        // Those of ES are `mediump`.
        .with_if(!has_bit_functions || version.is_es(), &[Norm4x8])
        .with_if(!version.has(Feature::Norm2x16), &[PackNorm2x16, Unpack2x16Snorm, Unpack2x16Unorm])
}

pub(super) fn lower<'o>(
    module: &mut Module,
    pairs: &'o [TexturePair],
    options: &Options,
) -> Result<(Reflection, Pairs<'o>, Fillers), Error> {
    let (common, version) = (&options.common, options.glsl_version);
    passes::specialize_parameters(module, UNPASSABLE)?;
    passes::split_external_textures(module, &common.bindings);
    let mut reflection = module.entry.reflection();
    let mut slots =
        Slots::new(chosen_blocks(options).map(|point| slot_of(ResourceKind::Uniform, point)));
    reflection.bindings = slots.assign(module, &common.bindings, SlotScope::Module, slot_of);
    let pairs = Pairs::new(module, pairs, &mut slots);
    let host = host_values(module, options, &mut slots)?;

    let fillers = Fillers::of_storage_buffers(module)?;
    let uniforms = match common.use_uniform_buffers {
        Some(false) => UniformVectors::all(),
        _ => UniformVectors::beyond_std140(module)
            .and_unless(module, |ty| !module.types.contains(ty, Contents::EXPLICIT_LAYOUT)),
    };
    let gather = (!version.has(Feature::Gather)).then_some(GATHER_BY_SAMPLING);
    let precise_fields = version.is_es().then_some(precision::KEEP_BIT_FIELDS_PRECISE);
    let (shuffles, demote) = (GuardShuffles::plan(module), DemoteToHelper::plan(module));
    let lowering = Lowering {
        promises: Promises { signed_arithmetic_wraps: true, ..Promises::default() },
        before_bounds: &[],
        before_arithmetic: &[&host, &CountsFromHost(&host), &gather, &shuffles],
        expansions: expansions(version).with_workarounds(&common.workarounds),
        // Reading `f16` from the words of a uniform buffer takes bitcasts too.
        last: &[
            &passes::STORE_FIXED_SHARED_LANES,
            &demote,
            &PRESERVE_PADDING,
            &SWAP_BGRA,
            &precise_fields,
            &uniforms.keeping_immediates(true),
            Expansion::HalfBitcastsByPair.rule(),
            Expansion::HalfBitcastsByPacking.rule(),
        ],
    };
    passes::lower(module, common, &lowering)?;
    // The functions that store around padding take pointers of their own.
    passes::specialize_parameters(module, UNPASSABLE)?;
    passes::mark_unwritten_pointers(module);
    passes::simplify_nested_switches(module);
    reflection.host_blocks = host.blocks(module, |home, point| match home {
        Home::Immediates => Slot::new(SlotClass::UniformLocation, BindingPoint::default()),
        Home::Uniform(_) => slot_of(ResourceKind::Uniform, point),
    });
    Ok((reflection, pairs, fillers))
}

/// There are no groups. A sampler has no slot of its own, and is bound with each of its textures.
pub(super) fn slot_of(kind: ResourceKind, point: BindingPoint) -> Slot {
    use ResourceKind as K;
    let class = match kind {
        K::Uniform | K::ExternalMetadata => SlotClass::UniformBlock,
        K::Storage | K::ReadOnlyStorage => SlotClass::StorageBlock,
        K::Sampler | K::ComparisonSampler | K::ExternalSampler => SlotClass::Sampler,
        K::Texture | K::ExternalPlane0 | K::ExternalPlane1 => SlotClass::Texture,
        K::StorageTexture | K::ReadOnlyStorageTexture | K::PixelLocal => SlotClass::Image,
    };
    Slot::new(class, BindingPoint { group: 0, ..point })
}

/// The uniform blocks that the options give to the host's tables.
fn chosen_blocks(options: &Options) -> impl Iterator<Item = BindingPoint> {
    let counts = &options.texture_builtins_from_uniform;
    let sizes = options
        .array_length_from_uniform
        .ubo_binding
        .filter(|_| options.use_array_length_from_uniform);
    sizes.into_iter().chain((!counts.ubo_contents.is_empty()).then_some(counts.ubo_binding))
}

fn host_values(module: &mut Module, options: &Options, slots: &mut Slots) -> Result<Host, Error> {
    if options.disable_first_index_offset && options.first_instance_offset.is_some() {
        return Err(Error::options(
            "`disable_first_index_offset` contradicts `first_instance_offset`",
        ));
    }
    // What a stage needs is its own affair, so each of a program's two stages has its own blocks.
    let mut spare = || {
        let mut take = || slots.take_free(SlotClass::UniformBlock, 0).binding;
        let [first, second] = [take(), take()];
        BindingPoint::new(0, if module.entry.stage == Stage::Fragment { second } else { first })
    };
    let own_block = Home::Uniform(spare());
    let mut placed: SmallVec<Placed, 8> = SmallVec::new();
    if options.use_array_length_from_uniform {
        Table::of_sizes("array_length_from_uniform", &options.array_length_from_uniform).place(
            module,
            spare,
            &mut placed,
        )?;
    }
    let mut own_offsets = (0..).step_by(4);
    let mut place = |kind, given: Option<(Home, u64)>| {
        let (home, offset) =
            given.unwrap_or_else(|| (own_block, own_offsets.next().unwrap_or_default()));
        placed.push(Placed { kind, home, offset });
    };

    let immediate = |offset: Option<u32>| offset.map(|offset| (Home::Immediates, offset.into()));
    if options.first_vertex_offset.is_some() {
        place(HostValueKind::FirstVertex, immediate(options.first_vertex_offset));
    }
    let counts_instances =
        module.entry.stage == Stage::Vertex && !options.disable_first_index_offset;
    if counts_instances || options.first_instance_offset.is_some() {
        place(HostValueKind::FirstInstance, immediate(options.first_instance_offset));
    }
    if module.kinds().has_any(&NEEDS_COUNTS) {
        let counts = &options.texture_builtins_from_uniform;
        for global in &module.globals {
            let Some((texture, source)) = module.types.as_texture(global.ty).zip(global.binding)
            else {
                continue;
            };
            let kind = missing_count(options.glsl_version, texture, source);
            let entry = counts.ubo_contents.iter().find(|entry| {
                global.slot.is_some_and(|slot| slot.binding == entry.binding.binding)
            });
            if let Some(kind) = kind.filter(|_| global.external_part.is_none()) {
                place(
                    kind,
                    entry.map(|entry| {
                        (Home::Uniform(counts.ubo_binding), 4 * u64::from(entry.offset))
                    }),
                );
            }
        }
    }

    // The stages of a program share the array of immediates, so they must agree on its length.
    let mut common = Cow::Borrowed(&options.common);
    if module.immediate_size > common.minimum_immediate_size {
        common.to_mut().minimum_immediate_size = module.immediate_size;
    }
    Host::new(module, &common, None, placed)
}

/// What asks for a count of levels or samples, itself or through its clamps.
const NEEDS_COUNTS: Kinds = Kinds::of(&[
    Kind::builtin(Builtin::TextureLoad),
    Kind::builtin(Builtin::TextureDimensions),
    Kind::builtin(Builtin::TextureNumLevels),
    Kind::builtin(Builtin::TextureNumSamples),
]);

/// The count that `version` cannot ask of the texture at `source`.
fn missing_count(
    version: GlslVersion,
    texture: Texture,
    source: BindingPoint,
) -> Option<HostValueKind> {
    if texture.is_multisampled() {
        (!version.has(Feature::SampleCounts)).then_some(HostValueKind::TextureSamples(source))
    } else {
        (texture.has_mip_levels() && !version.has(Feature::LevelCounts))
            .then_some(HostValueKind::TextureLevels(source))
    }
}

/// Answers `textureNumLevels` and `textureNumSamples` with what the host has placed.
struct CountsFromHost<'h>(&'h Host);

impl Rule for CountsFromHost<'_> {
    fn kinds(&self) -> &[Kind] {
        const { &[Kind::builtin(Builtin::TextureNumLevels), Kind::builtin(Builtin::TextureNumSamples)] }
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let Op::Texture(builtin, args) = inst.op else { return None };
        let source = b.module[b.texture_call(args).texture.as_global()?].binding?;
        let kind = if builtin == Builtin::TextureNumLevels {
            HostValueKind::TextureLevels
        } else {
            HostValueKind::TextureSamples
        };
        self.0.read(b, kind(source))
    }
}
