//! What the optimiser can make of a node, for tools that explain the output.

use olivine_base::Span;

/// Something that the compiler decided about a node.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The node's place in the source.
    pub span: Span,
    /// What was decided.
    pub kind: DecisionKind,
}

/// What the compiler can decide about a node.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecisionKind {
    /// It never changes, so it is made once and cached.
    Static,
    /// It is part of a static run that is written as HTML.
    Stringified,
    /// Its props never change, so they live outside the render function.
    HoistedProps,
    /// The handler of this prop is made once and cached.
    CachedHandler(String),
    /// It is rendered once, under `v-once`.
    Once,
    /// It is rendered again only when its `v-memo` changes.
    Memoized,
    /// With `optimize`: it is a loop whose rows are not built again while their values are the same.
    SkipsRows,
    /// With `optimize`: it is a loop whose rows are built in each render all the same.
    RebuildsRows {
        /// The cause, and what to write instead.
        reason: &'static str,
        /// Whether the author has asked for that, with a comment or `v-memo`.
        is_wanted: bool,
    },
    /// With `optimize`: it is a component that keeps its slots, handlers and literals while their values are the same.
    KeepsInputs,
    /// It is a block, which tracks the dynamic nodes inside it.
    Block,
    /// Only these parts of it are compared in an update.
    PatchFlags(Vec<&'static str>),
}
