//! The syntax tree: small `Copy` nodes in vectors, named by ids.
//!
//! `tree[id]` gives a node and `tree[list]` a slice. Expressions are stored in post-order, which is
//! WGSL's order of evaluation, so a loop over a [`FullExpr`] meets each operand before its use and
//! nothing need recurse. Parentheses leave no node. A type is an expression too.
//!
//! Names of parameters and locals are already resolved, since the parser sees their scopes go by.
//! All else that has to be worked out is in the checker's tables.

use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::{Index, Range};

use crate::diagnostic::{Severity, Span};
use crate::lang::{
    BinaryOp, BuiltinValue, Const, DepthMode, Extension, InterpolationKind, LogicalOp, Sampling,
    Symbol, UnaryOp, spelled_enum,
};
use crate::prelude::*;
use crate::tables::trim;

/// A node of kind `T` in a [`Tree`]. The numbers are dense from 0, for use in side tables.
#[derive(Debug)]
pub(crate) struct Id<T>(pub u32, PhantomData<T>);

pub(crate) type ExprId = Id<Expr>;
pub(crate) type StmtId = Id<Stmt>;
pub(crate) type BlockId = Id<Block>;
/// A parameter, or a `var`, `let` or `const` in a function.
pub(crate) type LocalId = Id<Local>;
/// A declaration at module scope.
pub(crate) type DeclId = Id<Decl>;

impl<T> Id<T> {
    pub const fn new(index: usize) -> Self {
        Id(index as u32, PhantomData)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

// Derived versions would ask the same of `T`.
impl<T> Copy for Id<T> {}
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
impl<T> Eq for Id<T> {}
impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// A run of nodes of kind `T` in a [`Tree`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct List<T> {
    start: u32,
    end: u32,
    kind: PhantomData<T>,
}

impl<T> List<T> {
    pub const EMPTY: Self = Self::new(0..0);

    pub const fn new(range: Range<usize>) -> Self {
        List { start: range.start as u32, end: range.end as u32, kind: PhantomData }
    }

    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub const fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub const fn is_empty(&self) -> bool {
        self.start == self.end
    }

    pub fn ids(self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator {
        self.range().map(Id::new)
    }
}

macro_rules! tree {
    ($($(#[$meta:meta])* $field:ident: $node:ty,)*) => {
        /// One parsed source.
        #[derive(Debug, Default)]
        pub(crate) struct Tree {
            $($(#[$meta])* pub $field: Vec<$node>,)*
        }

        impl Tree {
            pub(super) fn trim(&mut self) {
                $(trim(&mut self.$field);)*
            }
        }

        $(impl Index<Id<$node>> for Tree {
            type Output = $node;
            #[inline]
            fn index(&self, id: Id<$node>) -> &$node {
                &self.$field[id.index()]
            }
        }

        impl Index<List<$node>> for Tree {
            type Output = [$node];
            #[inline]
            fn index(&self, list: List<$node>) -> &[$node] {
                &self.$field[list.range()]
            }
        })*
    };
}

tree! {
    /// In the order of the source.
    directives: Directive,
    /// In the order of the source.
    decls: Decl,
    /// In the order of the source.
    locals: Local,
    members: Member,
    attributes: Attribute,
    blocks: Block,
    stmts: Stmt,
    clauses: IfClause,
    cases: Case,
    selectors: Selector,
    exprs: Expr,
    /// See [`Operands`].
    operands: ExprId,
    /// The arguments of attributes and of `var<...>`.
    arguments: FullExpr,
    mentions: Name,
}

/// The arguments of a call or template list: where their count, and then they, stand in
/// [`Tree::operands`]. It takes half the room of a [`List`], which makes every [`Expr`] smaller.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operands(u32);

impl Tree {
    #[inline]
    pub(super) fn add_operands(&mut self, operands: &[ExprId]) -> Operands {
        let start = self.operands.len() as u32;
        self.operands.push(ExprId::new(operands.len()));
        match *operands {
            // A copy of varying size is a call.
            [only] => self.operands.push(only),
            _ => self.operands.extend_from_slice(operands),
        }
        Operands(start)
    }
}

impl Index<Operands> for Tree {
    type Output = [ExprId];
    #[inline]
    fn index(&self, Operands(start): Operands) -> &[ExprId] {
        let start = start as usize;
        &self.operands[start + 1..][..self.operands[start].index()]
    }
}

/// An identifier and where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

/// One `diagnostic` directive, or one name in an `enable` or `requires` directive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Directive {
    pub kind: DirectiveKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum DirectiveKind {
    Enable(Extension),
    Requires(Extension),
    Diagnostic(Filter),
}

/// `(severity, rule)` or `(severity, category.rule)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter {
    /// `None` is `off`.
    pub severity: Option<Severity>,
    pub category: Option<Symbol>,
    pub rule: Name,
}

/// A declaration or `const_assert` at module scope.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decl {
    pub kind: DeclKind,
    /// For a `const_assert`, the keyword.
    pub name: Name,
    pub attributes: List<Attribute>,
    /// The first use within it of each name that is no local. A name in `var<...>` counts.
    pub mentions: List<Name>,
    /// Every expression within it, those of attributes and of the body included.
    pub exprs: List<Expr>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum DeclKind {
    Value(ValueDecl),
    Alias(FullExpr),
    Struct(List<Member>),
    Function(Function),
    ConstAssert(FullExpr),
    /// It has a syntax error. Only its name is known.
    Error,
}

/// What follows the name of a variable or value, at either scope.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ValueDecl {
    pub kind: ValueKind,
    /// The address space and access mode of a `var`, as far as they are written.
    pub template: List<FullExpr>,
    pub ty: Option<FullExpr>,
    pub initializer: Option<FullExpr>,
}

spelled_enum! {
    pub(crate) enum ValueKind {
        Var = "var",
        Let = "let",
        Const = "const",
        Override = "override",
        Parameter = "parameter",
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Local {
    pub name: Name,
    pub value: ValueDecl,
    /// Only parameters have any.
    pub attributes: List<Attribute>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub name: Name,
    pub ty: FullExpr,
    pub attributes: List<Attribute>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Function {
    pub parameters: List<Local>,
    /// The parameters, then everything that the body declares.
    pub locals: List<Local>,
    pub result: Option<FullExpr>,
    pub result_attributes: List<Attribute>,
    pub body: BlockId,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attribute {
    pub name: AttributeName,
    pub arguments: AttributeArguments,
    pub span: Span,
}

spelled_enum! {
    pub(crate) enum AttributeName {
        Location = "location",
        Group = "group",
        Binding = "binding",
        Builtin = "builtin",
        Vertex = "vertex",
        Fragment = "fragment",
        Compute = "compute",
        WorkgroupSize = "workgroup_size",
        Interpolate = "interpolate",
        Align = "align",
        Size = "size",
        Id = "id",
        Invariant = "invariant",
        MustUse = "must_use",
        Diagnostic = "diagnostic",
        BlendSrc = "blend_src",
        SubgroupSize = "subgroup_size",
    }
}

/// The form and number of arguments that the attribute's name calls for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum AttributeArguments {
    None,
    Exprs(List<FullExpr>),
    Builtin(BuiltinValue, Option<DepthMode>),
    Interpolate(InterpolationKind, Option<Sampling>),
    Filter(Filter),
}

/// Statements in braces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub stmts: List<Stmt>,
    /// Those before the opening brace.
    pub attributes: List<Attribute>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    /// Those before the keyword of an `if`, `switch` or loop.
    pub attributes: List<Attribute>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum StmtKind {
    Block(BlockId),
    Declare(LocalId),
    /// `target = value`, or `target op= value`.
    Assign {
        target: FullExpr,
        op: Option<BinaryOp>,
        value: FullExpr,
    },
    /// `target++` if `op` is `Add`, and `target--` if it is `Sub`.
    Step {
        target: FullExpr,
        op: BinaryOp,
    },
    /// `_ = value`.
    Phony(FullExpr),
    Call(FullExpr),
    ConstAssert(FullExpr),
    /// The `if` and each `else if`, then the `else`.
    If {
        clauses: List<IfClause>,
        otherwise: Option<BlockId>,
    },
    Switch {
        selector: FullExpr,
        body_attributes: List<Attribute>,
        cases: List<Case>,
    },
    /// `continuing` sees the declarations of `body`, and may end in a [`StmtKind::BreakIf`].
    Loop {
        body: BlockId,
        continuing: Option<BlockId>,
    },
    For {
        init: Option<StmtId>,
        condition: Option<FullExpr>,
        update: Option<StmtId>,
        body: BlockId,
    },
    While {
        condition: FullExpr,
        body: BlockId,
    },
    Break,
    BreakIf(FullExpr),
    Continue,
    Return(Option<FullExpr>),
    Discard,
    /// It has a syntax error.
    Error,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct IfClause {
    pub condition: FullExpr,
    pub body: BlockId,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Case {
    pub selectors: List<Selector>,
    pub body: BlockId,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Selector {
    Value(FullExpr),
    Default(Span),
}

/// An expression and all of its operands, which are the nodes from `first` to `root`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FullExpr {
    pub first: ExprId,
    pub root: ExprId,
}

impl FullExpr {
    /// Every node, each after its operands.
    pub fn ids(self) -> impl DoubleEndedIterator<Item = ExprId> + ExactSizeIterator {
        (self.first.index()..self.root.index() + 1).map(ExprId::new)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    /// Without parentheses around the whole.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ExprKind {
    Literal(Const),
    Local(LocalId),
    /// A name that is declared at module scope or predeclared.
    Name(Symbol),
    /// `name<arguments>`.
    Templated {
        name: Symbol,
        arguments: Operands,
    },
    /// `callee` is a `Name` or `Templated`.
    Call {
        callee: ExprId,
        arguments: Operands,
    },
    Unary(UnaryOp, ExprId),
    AddressOf(ExprId),
    Deref(ExprId),
    Binary(BinaryOp, ExprId, ExprId),
    /// Not an expression: it stands between the operands of `&&` or `||`, after the left one,
    /// which it names. The nodes from here to the matching `Logical` may not be evaluated.
    ShortCircuit(LogicalOp, ExprId),
    Logical(LogicalOp, ExprId, ExprId),
    Index {
        base: ExprId,
        index: ExprId,
    },
    /// A struct member or a swizzle.
    Member {
        base: ExprId,
        name: Symbol,
    },
    /// It has a syntax error.
    Error,
}

const _: () = assert!(size_of::<Expr>() == 20 && size_of::<Stmt>() <= 48);

impl Tree {
    pub fn decl_ids(&self) -> impl DoubleEndedIterator<Item = DeclId> + use<> {
        (0..self.decls.len()).map(DeclId::new)
    }

    /// The syntax of `decl`, which must be a function.
    pub fn function(&self, decl: DeclId) -> &Function {
        match &self[decl].kind {
            DeclKind::Function(function) => function,
            other => unreachable!("{other:?} is not a function"),
        }
    }

    /// `root` with its operands. Takes a step for each level down its left side.
    pub fn subtree(&self, root: ExprId) -> FullExpr {
        let mut first = root;
        loop {
            first = match self[first].kind {
                ExprKind::Templated { arguments, .. } => self[arguments][0],
                ExprKind::Call { callee: left, .. }
                | ExprKind::Unary(_, left)
                | ExprKind::AddressOf(left)
                | ExprKind::Deref(left)
                | ExprKind::Binary(_, left, _)
                | ExprKind::ShortCircuit(_, left)
                | ExprKind::Logical(_, left, _)
                | ExprKind::Index { base: left, .. }
                | ExprKind::Member { base: left, .. } => left,
                ExprKind::Literal(_) | ExprKind::Local(_) | ExprKind::Name(_) | ExprKind::Error => {
                    return FullExpr { first, root };
                }
            };
        }
    }
}
