//! Entry points: their inputs, their outputs and the sizes of their workgroups.

use smallvec::SmallVec;

use super::checker::{Checker, Outcome, Reported};
use super::io::{Connection, repeated_location};
use super::{Declared, EntryPoint, Phase, Port};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{BuiltinValue, Extension, InterpolationKind, Io, Spelled, Stage, Type, TypeKind};
use crate::prelude::*;
use crate::syntax::{
    Attribute, AttributeName, Decl, DeclKind, ExprId, FullExpr, Function, List, Member,
};

/// The inputs or the outputs of a stage.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Input,
    Output,
}

impl Side {
    const fn noun(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
        }
    }
}

/// WGSL, "Built-in Inputs and Outputs".
fn is_available(value: BuiltinValue, stage: Stage, side: Side) -> bool {
    use BuiltinValue as B;
    use Side::{Input, Output};
    use Stage::{Compute, Fragment, Vertex};
    let homes: &[_] = match value {
        B::Position => &[(Vertex, Output), (Fragment, Input)],
        B::VertexIndex | B::InstanceIndex => &[(Vertex, Input)],
        B::ClipDistances => &[(Vertex, Output)],
        B::FrontFacing | B::SampleIndex | B::PrimitiveIndex => &[(Fragment, Input)],
        B::FragDepth => &[(Fragment, Output)],
        B::SampleMask => &[(Fragment, Input), (Fragment, Output)],
        B::SubgroupInvocationId | B::SubgroupSize => &[(Fragment, Input), (Compute, Input)],
        _ => &[(Compute, Input)],
    };
    homes.contains(&(stage, side))
}

/// The ports of one side of an entry point, as they are found.
struct Ports {
    stage: Stage,
    side: Side,
    ports: Vec<Port>,
    spans: SmallVec<Span, 16>,
    is_sound: bool,
}

impl Checker<'_> {
    pub fn entry_point(
        &mut self,
        decl: &Decl,
        function: &Function,
        stage: Stage,
        result: Type,
    ) -> Outcome {
        let limit = ("entry_points", self.limits.entry_points);
        let message = "this shader has too many entry points";
        self.within_limit(self.entry_points.len() + 1, limit, decl.name.span, message)?;
        let [mut inputs, mut outputs] = [Side::Input, Side::Output].map(|side| Ports {
            stage,
            side,
            ports: Vec::new(),
            spans: SmallVec::new(),
            is_sound: true,
        });
        for (position, id) in (0..).zip(function.parameters.ids()) {
            let (parameter, ty) = (&self.tree[id], self.locals[id.index()].ty);
            inputs.is_sound &= self
                .add_ports(&mut inputs, position, parameter.attributes, ty, parameter.name.span)
                .is_ok();
        }
        if let Some(written) = function.result {
            let span = self.span(written.root);
            if stage == Stage::Compute {
                self.error(span, "a compute entry point cannot return a value");
            } else {
                outputs.is_sound &= self
                    .add_ports(&mut outputs, 0, function.result_attributes, result, span)
                    .is_ok();
            }
        }
        let has_position =
            outputs.ports.iter().any(|port| port.io.is_builtin(BuiltinValue::Position));
        if stage == Stage::Vertex && outputs.is_sound && !has_position {
            self.error(decl.name.span, "a vertex entry point must return `@builtin(position)`");
        }
        self.check_stage(decl, stage);
        let (mut workgroup_size, mut subgroup_size) = ([None; 3], None);
        if stage == Stage::Compute {
            workgroup_size = self.workgroup_size(decl).unwrap_or_default();
            subgroup_size = self.subgroup_size(decl).unwrap_or_default();
        }
        self.entry_points.push(EntryPoint {
            function: self.current,
            stage,
            workgroup_size,
            subgroup_size,
            inputs: inputs.ports,
            outputs: outputs.ports,
        });
        Ok(())
    }

    /// The syntax of the members of `ty`, if that is a struct.
    fn members_of(&self, ty: Type) -> Option<List<Member>> {
        let TypeKind::Struct { name } = self.types.kind(ty) else { return None };
        let id = self.declaration_of(name)?;
        match (self.tree[id].kind, self.decls[id.index()]) {
            (DeclKind::Struct(members), Declared::Type(declared)) if declared == ty => {
                Some(members)
            }
            _ => None,
        }
    }

    /// Adds the ports of a parameter or result, which is at `span`.
    fn add_ports(
        &mut self,
        ports: &mut Ports,
        parameter: u32,
        attributes: List<Attribute>,
        ty: Type,
        span: Span,
    ) -> Outcome {
        if ty == Type::ERROR {
            return Err(Reported);
        }
        let (connection, members) = (self.connection(attributes, ty)?, self.members_of(ty));
        let limit = ("stage_values", self.limits.stage_values);
        let message = "this entry point has too many inputs or outputs";
        self.within_limit(ports.ports.len() + members.map_or(1, List::len), limit, span, message)?;
        ports.ports.reserve(members.map_or(1, List::len));
        let members = match (connection, members) {
            (Some(connection), _) => {
                return self.add_port(ports, (parameter, None), ty, connection);
            }
            (None, Some(members)) => members,
            (None, None) => return Err(self.report(unconnected(ports.side, span))),
        };
        let mut outcome = Ok(());
        for (position, member) in (0..).zip(members.ids()) {
            let ty = self.types.part(ty, position);
            let added = self.connections[member.index()].and_then(|connection| match connection {
                Some(connection) => {
                    self.add_port(ports, (parameter, Some(position)), ty, connection)
                }
                None => {
                    let error = unconnected(ports.side, self.tree[member].name.span);
                    Err(self.report(error.with_related(span, "its struct is used here")))
                }
            });
            if added.is_err() {
                // Another entry point that uses the struct would only repeat the report.
                self.connections[member.index()] = Err(Reported);
            }
            outcome = outcome.and(added);
        }
        outcome
    }

    fn add_port(
        &mut self,
        ports: &mut Ports,
        (parameter, member): (u32, Option<u32>),
        ty: Type,
        Connection { io, span }: Connection,
    ) -> Outcome {
        if let Some(error) = ports.misfit(io, ty, span) {
            let entry = self.tree[self.current].name.span;
            return Err(self.report(match member {
                Some(_) => error.with_related(entry, "for this entry point"),
                None => error,
            }));
        }
        ports.ports.push(Port { parameter, member, ty, io });
        ports.spans.push(span);
        Ok(())
    }

    /// Checks arguments that size something, each of which is `what`.
    fn sizes(&mut self, arguments: &[FullExpr], what: &str) -> Outcome {
        arguments.iter().for_each(|&argument| self.expression(argument));
        self.unify_integers(arguments, what)?;
        for &FullExpr { root, .. } in arguments {
            self.known_by(root, Phase::Override, format_args!("{what}"))?;
            if let Some(size @ ..=0) = self.known_integer(root) {
                return Err(
                    self.error(self.span(root), format!("{what} must be above 0, not {size}"))
                );
            }
        }
        Ok(())
    }

    fn known_integer(&self, id: ExprId) -> Option<i64> {
        self.constants.integer(self.exprs[id.index()].value?)
    }

    fn workgroup_size(&mut self, decl: &Decl) -> Outcome<[Option<FullExpr>; 3]> {
        let Some(attribute) = self.attribute(decl.attributes, AttributeName::WorkgroupSize) else {
            let error =
                Diagnostic::error(decl.name.span, "a compute entry point needs `@workgroup_size`");
            return Err(self.report(error.with_help("for example, `@compute @workgroup_size(64)`")));
        };
        let arguments = self.arguments_of(attribute);
        self.sizes(arguments, "a workgroup size")?;
        Ok(core::array::from_fn(|axis| arguments.get(axis).copied()))
    }

    fn subgroup_size(&mut self, decl: &Decl) -> Outcome<Option<FullExpr>> {
        let Some(attribute) = self.attribute(decl.attributes, AttributeName::SubgroupSize) else {
            return Ok(None);
        };
        self.require(
            Extension::SubgroupSizeControl,
            attribute.span,
            format_args!("`@subgroup_size`"),
        );
        let arguments = self.arguments_of(attribute);
        self.sizes(arguments, "a subgroup size")?;
        match self.known_integer(arguments[0].root) {
            Some(size) if size.count_ones() != 1 => {
                let message = format!("a subgroup size must be a power of two, not {size}");
                Err(self.error(attribute.span, message))
            }
            _ => Ok(Some(arguments[0])),
        }
    }
}

fn unconnected(side: Side, span: Span) -> Diagnostic {
    Diagnostic::error(
        span,
        format!("an {} of an entry point needs `@location` or `@builtin`", side.noun()),
    )
}

impl Ports {
    /// Why a port cannot be added, if it cannot.
    fn misfit(&self, io: Io, ty: Type, span: Span) -> Option<Diagnostic> {
        let Ports { stage, side, .. } = *self;
        let earlier = |same: &dyn Fn(Io) -> bool| {
            self.ports.iter().position(|port| same(port.io)).map(|index| self.spans[index])
        };
        let error = |message: &str| Some(Diagnostic::error(span, message));
        let is_interpolated =
            matches!((stage, side), (Stage::Vertex, Side::Output) | (Stage::Fragment, Side::Input));
        match io {
            Io::Builtin { value, .. } if !is_available(value, stage, side) => {
                error(&format!("`{}` is not an {} of the {stage} stage", value.name(), side.noun()))
            }
            Io::Builtin { value, .. } => {
                let first = earlier(&|io| io.is_builtin(value))?;
                error(&format!("`{}` is used twice", value.name()))
                    .map(|e| e.with_related(first, "first here"))
            }
            Io::Location { .. } if stage == Stage::Compute => {
                error("a compute entry point cannot have a `@location`")
            }
            Io::Location { blend_src: Some(_), .. } => match (stage, side) {
                (Stage::Fragment, Side::Output) => None,
                _ => error("`@blend_src` is only for the outputs of the fragment stage"),
            },
            Io::Location { interpolation, .. }
                if is_interpolated
                    && ty.is_integer()
                    && interpolation.kind != InterpolationKind::Flat =>
            {
                error("an integer that passes between stages needs `@interpolate(flat)`")
            }
            Io::Location { location, .. } => {
                let same =
                    |io| matches!(io, Io::Location { location: other, .. } if other == location);
                Some(repeated_location(location, earlier(&same)?, span))
            }
        }
    }
}
