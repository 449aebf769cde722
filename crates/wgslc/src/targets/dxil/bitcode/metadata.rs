//! The `dx.*` metadata, which tells the runtime and the driver what the [`Interface`] holds.

use crate::hash::FxHashMap;
use crate::prelude::*;
use d3d_signature::{ComponentType, Element, SemanticKind};
use smallvec::SmallVec;

use super::stream::Stream;
use crate::lang::Stage;
use crate::targets::dxil::interface::{Interface, Packed, Resource, ResourceClass, VALIDATOR};
use crate::targets::dxil::ssa::{Ty, Val, Writer};

const BLOCK: u32 = 15;

const STRING: u32 = 1;
const VALUE: u32 = 2;
const NODE: u32 = 3;
const NAME: u32 = 4;
const KIND: u32 = 6;
const NAMED_NODE: u32 = 10;

/// The kind by which an instruction is marked `dx.precise`.
pub(super) const PRECISE_KIND: u32 = 0;

/// One more than the number of an item, as nodes refer to it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Id(u32);

const NULL: Id = Id(0);

/// A value that metadata refers to.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Constant(Val),
    EntryPoint,
    /// The variable that stands for the resource at this index.
    Resource(usize),
}

enum Item<'a> {
    String(&'a str),
    Value(Subject),
    /// Where its operands end.
    Node(usize),
}

pub(super) struct Metadata<'a> {
    items: Vec<Item<'a>>,
    operands: Vec<u32>,
    named: SmallVec<(&'static str, Id), 5>,
    precise: Id,
}

struct Builder<'a, 'w> {
    metadata: Metadata<'a>,
    w: &'w mut Writer,
    constants: FxHashMap<(Ty, u32), Id>,
}

impl<'a> Metadata<'a> {
    /// Describes `interface`, with constants that `w` makes.
    pub fn of(interface: &'a Interface, w: &mut Writer) -> Metadata<'a> {
        let (items, operands) = (Vec::with_capacity(64), Vec::with_capacity(128));
        let metadata = Metadata { items, operands, named: SmallVec::new(), precise: NULL };
        let constants = FxHashMap::with_capacity_and_hasher(28, Default::default());
        let mut builder = Builder { metadata, w, constants };
        builder.module(interface);
        builder.metadata
    }

    pub fn constants(&self) -> impl Iterator<Item = Val> {
        self.items.iter().filter_map(|item| match item {
            Item::Value(Subject::Constant(constant)) => Some(*constant),
            _ => None,
        })
    }

    /// The number of the node that marks an instruction as precise, if any are.
    pub fn precise(&self) -> Option<u32> {
        self.precise.0.checked_sub(1)
    }

    /// `identify` gives the type and the number of a value.
    pub fn write(&self, stream: &mut Stream, identify: impl Fn(Subject) -> [u32; 2]) {
        stream.block(BLOCK, |stream| {
            stream.define_text(STRING, false);
            let mut start = 0;
            for item in &self.items {
                match *item {
                    Item::String(text) => stream.text(None, &[text]),
                    Item::Value(subject) => stream.record(VALUE, &identify(subject)),
                    Item::Node(end) => stream
                        .record(NODE, &self.operands[core::mem::replace(&mut start, end)..end]),
                }
            }
            for &(name, Id(node)) in &self.named {
                stream.plain_text(NAME, name);
                stream.record(NAMED_NODE, &[node - 1]);
            }
        });
        if self.precise != NULL {
            stream.block(BLOCK, |stream| {
                stream.define_text(KIND, true);
                stream.text(Some(PRECISE_KIND), &["dx.precise"]);
            });
        }
    }
}

impl<'a> Builder<'a, '_> {
    fn add(&mut self, item: Item<'a>) -> Id {
        self.metadata.items.push(item);
        Id(self.metadata.items.len() as u32)
    }

    fn constant(&mut self, ty: Ty, bits: u32) -> Id {
        self.constants.get(&(ty, bits)).copied().unwrap_or_else(|| {
            let constant = self.w.constant(ty, bits);
            let id = self.add(Item::Value(Subject::Constant(constant)));
            self.constants.insert((ty, bits), id);
            id
        })
    }

    fn int(&mut self, value: u32) -> Id {
        self.constant(Ty::I32, value)
    }

    /// A node, or null if it would hold nothing but nulls.
    fn node(&mut self, operands: &[Id]) -> Id {
        if operands.iter().all(|&operand| operand == NULL) {
            return NULL;
        }
        self.metadata.operands.extend(operands.iter().map(|operand| operand.0));
        self.add(Item::Node(self.metadata.operands.len()))
    }

    fn integers(&mut self, values: &[u32]) -> Id {
        let operands: SmallVec<Id, 12> = values.iter().map(|&value| self.int(value)).collect();
        self.node(&operands)
    }

    fn module(&mut self, interface: &'a Interface) {
        let minor = interface.shader_model.minor.into();
        let version = self.integers(&[1, minor]);
        let validator = self.integers(&[VALIDATOR.major.into(), VALIDATOR.minor.into()]);
        let stage = self.add(Item::String(match interface.stage {
            Stage::Vertex => "vs",
            Stage::Fragment => "ps",
            Stage::Compute => "cs",
        }));
        let model = [stage, self.int(6), self.int(minor)];
        let model = self.node(&model);
        let resources = self.resources(interface);
        let signatures =
            [self.signature(&interface.inputs), self.signature(&interface.outputs), NULL];
        let entry = [
            self.add(Item::Value(Subject::EntryPoint)),
            self.add(Item::String(&interface.name)),
            self.node(&signatures),
            resources,
            self.properties(interface),
        ];
        let named = [
            ("dx.version", version),
            ("dx.valver", validator),
            ("dx.shaderModel", model),
            ("dx.resources", resources),
            ("dx.entryPoints", self.node(&entry)),
        ];
        self.metadata.named.extend(named.into_iter().filter(|&(_, node)| node != NULL));
        if interface.is_precise {
            self.metadata.precise = self.integers(&[1]);
        }
    }

    fn properties(&mut self, interface: &Interface) -> Id {
        const FLAGS: u32 = 0;
        const THREADS: u32 = 4;
        const WAVE_SIZE: u32 = 11;
        let mut pairs = SmallVec::<Id, 12>::new();
        if interface.features.flags != 0 {
            pairs.extend([self.int(FLAGS), self.constant(Ty::I64, interface.features.flags)]);
        }
        if interface.stage == Stage::Compute {
            pairs.extend([self.int(THREADS), self.integers(&interface.workgroup_size)]);
        }
        if let Some(size) = interface.wave_size {
            pairs.extend([self.int(WAVE_SIZE), self.integers(&[size])]);
        }
        self.node(&pairs)
    }

    fn signature(&mut self, packed: &'a Packed) -> Id {
        let elements = (0..).zip(packed.elements());
        let elements: SmallVec<Id, 12> = elements
            .map(|(id, (element, varying))| self.element(id, element, varying.kind))
            .collect();
        self.node(&elements)
    }

    fn element(&mut self, id: u32, element: &'a Element, kind: SemanticKind) -> Id {
        const USAGE_MASK: u32 = 3;
        let component_type = match element.component_type {
            ComponentType::Bool => 1,
            ComponentType::I16 => 2,
            ComponentType::U16 => 3,
            ComponentType::I32 => 4,
            ComponentType::U32 => 5,
            ComponentType::F16 => 8,
            ComponentType::F32 => 9,
        };
        let (row, column) =
            element.place.map_or((u32::MAX, u8::MAX), |place| (place.row.into(), place.column));
        let fields = [
            self.int(id),
            self.add(Item::String(&element.name)),
            self.constant(Ty::I8, component_type),
            self.constant(Ty::I8, kind as u32),
            self.integers(&element.indices),
            self.constant(Ty::I8, element.interpolation as u32),
            self.int(element.rows() as u32),
            self.constant(Ty::I8, element.columns.into()),
            self.int(row),
            self.constant(Ty::I8, column.into()),
            if element.usage_mask == 0 {
                NULL
            } else {
                self.integers(&[USAGE_MASK, element.usage_mask.into()])
            },
        ];
        self.node(&fields)
    }

    fn resources(&mut self, interface: &Interface) -> Id {
        if interface.resources.is_empty() {
            return NULL;
        }
        let name = self.add(Item::String(""));
        let mut index = 0;
        let classes =
            [ResourceClass::Srv, ResourceClass::Uav, ResourceClass::Cbv, ResourceClass::Sampler]
                .map(|class| {
                    let records = (0..).zip(interface.resources_of(class)).map(|(id, resource)| {
                        let variable = self.add(Item::Value(Subject::Resource(index)));
                        index += 1;
                        self.resource(id, variable, name, resource)
                    });
                    let records: SmallVec<Id, 12> = records.collect();
                    self.node(&records)
                });
        self.node(&classes)
    }

    fn resource(&mut self, id: u32, variable: Id, name: Id, resource: &Resource) -> Id {
        const COMPONENT_TYPE: u32 = 0;
        const USES_64_BIT_ATOMICS: u32 = 3;
        let mut fields: SmallVec<Id, 12> = SmallVec::from([self.int(id), variable, name]);
        fields.extend([resource.space, resource.register, 1].map(|value| self.int(value)));
        match resource.class {
            ResourceClass::Srv => fields.extend([self.int(resource.shape as u32), self.int(0)]),
            ResourceClass::Uav => {
                fields.push(self.int(resource.shape as u32));
                // Globally coherent, has a counter, rasterizer-ordered.
                fields.extend(
                    [false, false, resource.is_rasterizer_ordered]
                        .map(|flag| self.constant(Ty::I1, flag.into())),
                );
            }
            ResourceClass::Cbv => fields.push(self.int(resource.size)),
            ResourceClass::Sampler => fields.push(self.int(resource.compares.into())),
        }
        fields.push(match resource.component_code {
            0 if resource.has_64_bit_atomics => self.integers(&[USES_64_BIT_ATOMICS, 1]),
            0 => NULL,
            code => self.integers(&[COMPONENT_TYPE, code]),
        });
        self.node(&fields)
    }
}
