//! The functions and components that Vapor's code imports from Vue.
//! Official: `CodegenContext.helper`.

crate::helpers::helpers! {
    Template "template"
    Child "child"
    Next "next"
    NthChild "nthChild"
    Txt "txt"
    Insert "insert"
    SetInsertionState "setInsertionState"
    RenderEffect "renderEffect"
    WithOnce "withOnce"
    SetText "setText"
    SetElementText "setElementText"
    SetHtml "setHtml"
    SetClass "setClass"
    SetClassName "setClassName"
    SetStyle "setStyle"
    SetValue "setValue"
    SetAttr "setAttr"
    SetProp "setProp"
    SetDomProp "setDOMProp"
    SetDynamicProps "setDynamicProps"
    SetBlockKey "setBlockKey"
    ToDisplayString "toDisplayString"
    Camelize "camelize"
    ToHandlerKey "toHandlerKey"
    ToHandlers "toHandlers"
    Extend "extend"
    Unref "unref"
    IsRef "isRef"
    On "on"
    OnBinding "onBinding"
    Delegate "delegate"
    DelegateEvents "delegateEvents"
    SetDynamicEvents "setDynamicEvents"
    CreateInvoker "createInvoker"
    WithModifiers "withModifiers"
    WithKeys "withKeys"
    WithVaporModifiers "withVaporModifiers"
    WithVaporKeys "withVaporKeys"
    CreateTemplateRefSetter "createTemplateRefSetter"
    SetStaticTemplateRef "setStaticTemplateRef"
    SetTemplateRefBinding "setTemplateRefBinding"
    ApplyVShow "applyVShow"
    ApplyTextModel "applyTextModel"
    ApplyRadioModel "applyRadioModel"
    ApplyCheckboxModel "applyCheckboxModel"
    ApplySelectModel "applySelectModel"
    ApplyDynamicModel "applyDynamicModel"
    WithVaporDirectives "withVaporDirectives"
    ResolveDirective "resolveDirective"
    ResolveComponent "resolveComponent"
    ResolveDynamicComponent "resolveDynamicComponent"
    CreateIf "createIf"
    CreateFor "createFor"
    CreateForSlots "createForSlots"
    CreateSelector "createSelector"
    GetRestElement "getRestElement"
    GetDefaultValue "getDefaultValue"
    CreateKeyedFragment "createKeyedFragment"
    CreateSlot "createSlot"
    CreateComponent "createComponent"
    CreateComponentWithFallback "createComponentWithFallback"
    CreateAssetComponent "createAssetComponent"
    CreateDynamicComponent "createDynamicComponent"
    CreatePlainElement "createPlainElement"
    Suspense "Suspense"
    VaporTeleport "VaporTeleport"
    VaporKeepAlive "VaporKeepAlive"
    VaporTransition "VaporTransition"
    VaporTransitionGroup "VaporTransitionGroup"
}

impl Helper {
    /// Whether another helper has the same [`usual_alias`](Self::usual_alias).
    pub(super) fn shares_alias(self) -> bool {
        matches!(self, Self::WithKeys | Self::WithVaporKeys | Self::WithModifiers | Self::WithVaporModifiers)
    }

    /// The name that it is imported under, unless that is taken.
    pub(super) fn usual_alias(self) -> &'static str {
        match self {
            Self::WithVaporKeys => Self::WithKeys.local_name(),
            Self::WithVaporModifiers => Self::WithModifiers.local_name(),
            _ => self.local_name(),
        }
    }
}
