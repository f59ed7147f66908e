//! The functions and components that generated code imports from Vue.

use crate::html::Builtin;

macro_rules! helpers {
    ($($variant:ident $name:literal)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Helper {
            $($variant,)+
        }

        impl Helper {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)+];

            /// The name that generated code uses: Vue's, after an underscore.
            pub(crate) fn local_name(self) -> &'static str {
                const NAMES: &[&str] = &[$(concat!("_", $name),)+];
                NAMES[self as usize]
            }

            pub(crate) fn name(self) -> &'static str {
                &self.local_name()[1..]
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use helpers;

helpers! {
    Fragment "Fragment"
    Teleport "Teleport"
    Suspense "Suspense"
    KeepAlive "KeepAlive"
    BaseTransition "BaseTransition"
    Transition "Transition"
    TransitionGroup "TransitionGroup"
    OpenBlock "openBlock"
    CreateBlock "createBlock"
    CreateElementBlock "createElementBlock"
    CreateVNode "createVNode"
    CreateElementVNode "createElementVNode"
    CreateComment "createCommentVNode"
    CreateText "createTextVNode"
    CreateStatic "createStaticVNode"
    ResolveComponent "resolveComponent"
    ResolveDynamicComponent "resolveDynamicComponent"
    ResolveDirective "resolveDirective"
    ResolveFilter "resolveFilter"
    WithDirectives "withDirectives"
    RenderList "renderList"
    RenderSlot "renderSlot"
    CreateSlots "createSlots"
    ToDisplayString "toDisplayString"
    MergeProps "mergeProps"
    NormalizeClass "normalizeClass"
    NormalizeStyle "normalizeStyle"
    NormalizeProps "normalizeProps"
    GuardReactiveProps "guardReactiveProps"
    ToHandlers "toHandlers"
    Camelize "camelize"
    ToHandlerKey "toHandlerKey"
    SetBlockTracking "setBlockTracking"
    WithCtx "withCtx"
    Unref "unref"
    IsRef "isRef"
    WithMemo "withMemo"
    IsMemoSame "isMemoSame"
    VModelRadio "vModelRadio"
    VModelCheckbox "vModelCheckbox"
    VModelText "vModelText"
    VModelSelect "vModelSelect"
    VModelDynamic "vModelDynamic"
    WithModifiers "withModifiers"
    WithKeys "withKeys"
    VShow "vShow"
    SsrInterpolate "ssrInterpolate"
    SsrRenderVNode "ssrRenderVNode"
    SsrRenderComponent "ssrRenderComponent"
    SsrRenderSlot "ssrRenderSlot"
    SsrRenderSlotInner "ssrRenderSlotInner"
    SsrRenderClass "ssrRenderClass"
    SsrRenderStyle "ssrRenderStyle"
    SsrRenderAttrs "ssrRenderAttrs"
    SsrRenderAttr "ssrRenderAttr"
    SsrRenderDynamicAttr "ssrRenderDynamicAttr"
    SsrRenderList "ssrRenderList"
    SsrIncludeBooleanAttr "ssrIncludeBooleanAttr"
    SsrLooseEqual "ssrLooseEqual"
    SsrLooseContain "ssrLooseContain"
    SsrRenderDynamicModel "ssrRenderDynamicModel"
    SsrGetDynamicModelProps "ssrGetDynamicModelProps"
    SsrRenderTeleport "ssrRenderTeleport"
    SsrRenderSuspense "ssrRenderSuspense"
    SsrGetDirectiveProps "ssrGetDirectiveProps"
}

impl Helper {
    pub(crate) fn of_builtin(component: Builtin) -> Self {
        match component {
            Builtin::Teleport => Self::Teleport,
            Builtin::Suspense => Self::Suspense,
            Builtin::KeepAlive => Self::KeepAlive,
            Builtin::BaseTransition => Self::BaseTransition,
            Builtin::Transition => Self::Transition,
            Builtin::TransitionGroup => Self::TransitionGroup,
        }
    }

    /// The function that makes a vnode. The server has only the general ones.
    pub(crate) fn vnode_factory(is_block: bool, is_general: bool) -> Self {
        match (is_block, is_general) {
            (true, true) => Self::CreateBlock,
            (true, false) => Self::CreateElementBlock,
            (false, true) => Self::CreateVNode,
            (false, false) => Self::CreateElementVNode,
        }
    }
}

/// The helpers in use, in the order of their first use.
///
/// Uses are counted, because turning a vnode into a block gives one back. A helper whose count falls
/// to zero loses its place, so the order cannot be worked out from the finished tree.
#[derive(Debug)]
pub(crate) struct Helpers<'a> {
    counts: [u32; Helper::ALL.len()],
    order: Vec<&'a str>,
}

impl Default for Helpers<'_> {
    fn default() -> Self {
        Self { counts: [0; Helper::ALL.len()], order: Vec::with_capacity(16) }
    }
}

impl<'a> Helpers<'a> {
    #[inline]
    pub(crate) fn add(&mut self, helper: Helper) -> Helper {
        if self.counts[helper as usize] == 0 {
            self.order.push(helper.name());
        }
        self.counts[helper as usize] += 1;
        helper
    }

    /// Adds a helper that may be one that only a user's transform knows.
    pub(crate) fn add_named(&mut self, name: &'a str) {
        match Helper::named(name) {
            Some(helper) => _ = self.add(helper),
            None if self.order.contains(&name) => {}
            None => self.order.push(name),
        }
    }

    pub(crate) fn remove(&mut self, helper: Helper) {
        let count = &mut self.counts[helper as usize];
        if *count == 1 {
            self.order.retain(|name| *name != helper.name());
        }
        *count = count.saturating_sub(1);
    }

    pub(crate) fn contains(&self, helper: Helper) -> bool {
        self.counts[helper as usize] > 0
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for name in &other.order {
            if !self.order.contains(name) {
                self.order.push(name);
            }
        }
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
    }

    pub(crate) fn names(&self) -> &[&'a str] {
        &self.order
    }

    /// Each name with its count. A helper that only a user's transform knows counts once.
    pub(crate) fn counts(&self) -> impl ExactSizeIterator<Item = (&'a str, u32)> {
        self.order.iter().map(|&name| (name, Helper::named(name).map_or(1, |it| self.counts[it as usize])))
    }

    pub(crate) fn with_counts(counts: impl IntoIterator<Item = (&'a str, u32)>) -> Self {
        let mut helpers = Self::default();
        for (name, count) in counts {
            helpers.add_named(name);
            if let Some(helper) = Helper::named(name) {
                helpers.counts[helper as usize] = count.max(1);
            }
        }
        helpers
    }
}
