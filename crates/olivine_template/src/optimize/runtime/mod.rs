//! The functions that optimised code calls beside Vue's. They are written in the two files next to this one.

use std::sync::LazyLock;

use crate::analysis::module::Module;

/// One declaration of those files, in their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Function {
    Memo,
    RenderRows,
    Tracked,
    SpreadValues,
    StyleText,
    RecordSlot,
    ByReads,
    Note,
    CheckSlots,
    OnInstance,
    KeepInputs,
    MoreClasses,
    Declaration,
    RawList,
}

static DEFINITIONS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let text = [include_str!("client.js"), include_str!("server.js")].join("\n").replace('\r', "");
    // Each module that uses them has a copy, so they lose their comments and their indentation.
    let shorten = |part: &str| {
        let lines = part.lines().map(str::trim_start).filter(|line| !line.starts_with("//"));
        lines.collect::<Vec<_>>().join("\n")
    };
    text.split("\n\n").map(shorten).filter(|code| !code.is_empty()).collect()
});

impl Function {
    /// Its name, the others that it calls, and Vue's functions that it calls.
    fn row(self) -> (&'static str, &'static [Self], &'static [&'static str]) {
        use Function::*;
        match self {
            Memo => ("new _Memo", &[], &[]),
            RenderRows => ("_renderRows", &[], &["openBlock", "createElementBlock", "Fragment", "withCtx"]),
            Tracked => ("_trackedByVue", &[], &["isReactive", "isShallow"]),
            SpreadValues => ("_spreadValues", &[Memo, Tracked], &[]),
            StyleText => ("_styleAsMemo", &[], &[]),
            RecordSlot => ("_recordSlot", &[], &["effect", "stop", "withCtx"]),
            ByReads => ("_byReads", &[RecordSlot], &[]),
            Note => ("_noteRead", &[ByReads], &["toRaw"]),
            CheckSlots => ("_checkSlots", &[], &[]),
            OnInstance => ("_onInstance", &[], &[]),
            KeepInputs => ("_keepInputs", &[CheckSlots, OnInstance], &[]),
            MoreClasses => ("_ssrRenderMoreClasses", &[], &["ssrRenderClass"]),
            Declaration => ("_ssrRenderDeclaration", &[], &["ssrInterpolate"]),
            RawList => ("_ssrRenderRawList", &[], &["toRaw", "ssrRenderList"]),
        }
    }

    /// Defines it in `module`, and gives what to call.
    pub fn add_to(self, module: &mut Module<'_>) -> &'static str {
        let (name, others, helpers) = self.row();
        let definition = DEFINITIONS[self as usize].as_str();
        if !module.definitions.iter().any(|known| std::ptr::eq(*known, definition)) {
            others.iter().for_each(|other| _ = other.add_to(module));
            helpers.iter().for_each(|helper| module.helpers.add_named(helper));
            module.definitions.push(definition);
        }
        name
    }
}

#[cfg(test)]
mod tests {
    use super::{DEFINITIONS, Function::*};

    #[test]
    fn each_row_names_its_definition() {
        let all = [
            Memo,
            RenderRows,
            Tracked,
            SpreadValues,
            StyleText,
            RecordSlot,
            ByReads,
            Note,
            CheckSlots,
            OnInstance,
            KeepInputs,
            MoreClasses,
            Declaration,
            RawList,
        ];
        assert_eq!(DEFINITIONS.len(), all.len());
        for function in all {
            let name = function.row().0.trim_start_matches("new");
            let heads =
                ["class", "const", "function"].map(|keyword| format!("{keyword} {}", name.trim_start()));
            assert!(heads.iter().any(|head| DEFINITIONS[function as usize].contains(head)), "{name}");
        }
    }
}
