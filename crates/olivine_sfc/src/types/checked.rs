//! What TypeScript's checker said of a type. `js/checker` asks it, and compiles again with the answers.

use oxc_allocator::Allocator;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::runtime_types::{Events, RuntimeTypes, TypedProp, UNKNOWN};

const CONSTRUCTORS: [&str; 9] =
    ["String", "Number", "Boolean", "BigInt", "Symbol", "Array", "Function", "Object", "null"];

pub struct Checked<'t> {
    props: Vec<TypedProp<'t>>,
    /// The events that its call signatures name, if it has any.
    called: Option<Vec<&'t str>>,
    pub dependencies: Vec<&'t str>,
}

impl<'t> Checked<'t> {
    /// The answer for the type that is written as `text`. `answers` is a JSON object with such texts for keys.
    pub fn find(arena: &'t Allocator, answers: &str, text: &str) -> Option<Self> {
        let answers: Value = serde_json::from_str(answers).ok()?;
        let answer = answers.get(text)?;
        let texts = |list: &Value| -> Option<Vec<&'t str>> {
            list.as_array()?.iter().map(|it| Some(arena.alloc_str(it.as_str()?))).collect()
        };
        let prop = |prop: &Value| {
            let mut types = RuntimeTypes::default();
            for name in texts(&prop["types"])? {
                types.add(&[CONSTRUCTORS.into_iter().find(|&known| known == name).unwrap_or(UNKNOWN)]);
            }
            let name = arena.alloc_str(prop["name"].as_str()?);
            Some(TypedProp { name, is_required: prop["isRequired"].as_bool()?, types: types.or(UNKNOWN) })
        };
        let props = answer["props"].as_array()?.iter().map(prop).collect::<Option<_>>()?;
        Some(Self { props, called: texts(&answer["called"]), dependencies: texts(&answer["dependencies"])? })
    }

    /// A prop that is `written` stays as it is there, unless the rest of the type changes what it takes.
    pub fn into_props(mut self, written: &[TypedProp]) -> Vec<TypedProp<'t>> {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        written.iter().for_each(|it| by_name.entry(it.name).or_default().push(&it.types));
        for prop in &mut self.props {
            if let Some(&types) =
                by_name.get(prop.name).into_iter().flatten().find(|it| serves_for(it, &prop.types))
            {
                prop.types = types.clone();
            }
        }
        self.props
    }

    pub fn into_events(self) -> Events<'t> {
        Events { properties: self.props.iter().map(|prop| prop.name).collect(), called: self.called }
    }
}

/// Whether `written` casts a boolean and calls a default as `checked` does, and lets all its values through.
fn serves_for(written: &RuntimeTypes, checked: &RuntimeTypes) -> bool {
    // The checker calls a `Date` or a `Map` an object.
    let is_covered = |name: &&str| match *name {
        _ if written.contains(name) => true,
        "Boolean" | "Function" => false,
        "Object" | UNKNOWN
            if written.names().iter().any(|it| !CONSTRUCTORS[..7].contains(it) && *it != "null") =>
        {
            true
        }
        _ => written.contains(UNKNOWN),
    };
    (checked.contains("Boolean") || !written.contains("Boolean")) && checked.names().iter().all(is_covered)
}
