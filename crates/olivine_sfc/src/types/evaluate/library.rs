//! The types of JavaScript, the DOM and Vue that are known by name, and not by their declarations.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// What is known of the values of a name in TypeScript's library.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Category {
    /// An interface that is neither callable nor an array.
    Object,
    /// An interface with signatures.
    Function,
    /// Some strings.
    Text,
    /// Nothing but that it exists.
    Other,
}

/// `scripts/library-types.mjs` writes the list. Each name is followed by the mark of its category.
pub fn category(name: &str) -> Option<Category> {
    static NAMES: LazyLock<FxHashMap<&str, Category>> = LazyLock::new(|| {
        let entry = |line: &'static str| match line.split_once(' ') {
            None => (line, Category::Object),
            Some((name, "text")) => (name, Category::Text),
            Some((name, "function")) => (name, Category::Function),
            Some((name, _)) => (name, Category::Other),
        };
        include_str!("library.txt").lines().map(entry).collect()
    });
    NAMES.get(name).copied()
}

/// The types of Vue whose declarations lean on more inference than the evaluator has.
pub fn is_vues(name: &str) -> bool {
    matches!(name, "PropType" | "ExtractPropTypes" | "ExtractPublicPropTypes")
}

/// A class whose instances can be told from other objects.
pub struct Class {
    pub name: &'static str,
    /// What checks an instance at run time, if anything.
    pub constructor: Option<&'static str>,
    /// A property that every instance has.
    pub mark: &'static str,
    /// The other one in this list that its instances belong to.
    pub base: &'static str,
}

const fn class(
    name: &'static str,
    constructor: Option<&'static str>,
    mark: &'static str,
    base: &'static str,
) -> Class {
    Class { name, constructor, mark, base }
}

const CLASSES: [Class; 15] = [
    class("Date", Some("Date"), "getTime", ""),
    class("RegExp", Some("RegExp"), "exec", ""),
    class("Error", Some("Error"), "message", ""),
    class("Function", Some("Function"), "apply", ""),
    class("Map", Some("Map"), "has", "ReadonlyMap"),
    class("ReadonlyMap", Some("Map"), "has", ""),
    class("Set", Some("Set"), "has", "ReadonlySet"),
    class("ReadonlySet", Some("Set"), "has", ""),
    class("WeakMap", None, "has", ""),
    class("WeakSet", None, "has", ""),
    class("Promise", Some("Promise"), "then", "PromiseLike"),
    class("PromiseLike", None, "then", ""),
    class("Window", None, "document", ""),
    class("Node", None, "nodeType", ""),
    class("HTMLElement", None, "nodeType", "Node"),
];

pub fn known_class(name: &str) -> Option<&'static Class> {
    CLASSES.iter().find(|class| class.name == name)
}

/// Whether every object has a property of this name.
pub fn is_on_objects(name: &str) -> bool {
    "constructor toString toLocaleString valueOf hasOwnProperty isPrototypeOf propertyIsEnumerable"
        .split(' ')
        .any(|known| known == name)
}

/// Whether every function has a property of this name.
pub fn is_on_functions(name: &str) -> bool {
    matches!(name, "apply" | "call" | "bind" | "name" | "length" | "prototype" | "arguments" | "caller")
}

/// Whether a primitive or an array may have a property of this name. Symbols start with a zero.
pub fn may_be_on_primitives(name: &str) -> bool {
    const NAMES: &str = "length at concat includes indexOf lastIndexOf slice charAt charCodeAt codePointAt \
        localeCompare match matchAll replace replaceAll search split substring substr trim trimStart trimEnd trimLeft \
        trimRight startsWith endsWith normalize repeat padStart padEnd isWellFormed anchor big blink bold fixed \
        fontcolor fontsize italics link small strike sub sup description pop push join reverse shift sort splice \
        unshift every some forEach map filter reduce reduceRight find findIndex findLast findLastIndex fill \
        copyWithin entries keys values flat flatMap with";
    let is_conversion = name.strip_prefix("to").is_some_and(|rest| rest.starts_with(char::is_uppercase));
    is_conversion || name.starts_with("\0Symbol.") || NAMES.split(' ').any(|known| known == name)
}
