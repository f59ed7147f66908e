//! Options on their way from JavaScript, each defined once.
//!
//! Reading an object through Node-API costs more than compiling a small template. So the options that are yes or no
//! cross as the bits of one number, and the others as JSON. Each kind of call lists its options in one
//! [`options!`] table. Both ends follow from that: the Rust that reads them, and `js/wire.ts`, which writes them.
//!
//! To add an option, add its row, and run `npm run build:dev` to have `js/wire.ts` written again.

use std::cell::RefCell;

use olivine_base::Target;
use serde::Deserialize;

/// Defines the options of one kind of call, in the module that decodes it.
///
/// | In a row | Means |
/// | --- | --- |
/// | `NAME` | One bit: `flag::NAME` in Rust, and `XFlag.Name` in JavaScript |
/// | `NAME[3]` | Three bits. The constant is their mask. |
/// | `name: Type` | A field of `Values`, and the key of the same name, in camel case, in the JSON |
/// | `= "option"` | JavaScript's `xFlags()` or `xValues()` takes it from the caller's option of this name |
/// | `=> field` | `Values::apply` sets this field of the compiler's options from it |
macro_rules! options {
    (
        $name:literal for $target:ty;
        flags { $($(#[$flag_doc:meta])* $flag:ident $([$width:literal])? $(= $flag_option:literal)? $(=> $flag_field:ident)?,)+ }
        $(values { $($(#[$value_doc:meta])* $value:ident: $type:ty $(= $value_option:literal)? $(=> $value_field:ident)?,)+ })?
    ) => {
        #[allow(dead_code, reason = "some flags are only applied through the table")]
        pub(crate) mod flag {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Row { $($flag,)+ }
            const WIDTHS: &[u32] = &[$(1 $(* $width)?,)+];
            $($(#[$flag_doc])* pub const $flag: u32 = $crate::wire::mask(WIDTHS, Row::$flag as usize);)+
        }

        /// The options that are not flags.
        #[derive(Default, serde::Deserialize)]
        #[serde(default, rename_all = "camelCase", deny_unknown_fields)]
        pub(crate) struct Values {
            $($($(#[$value_doc])* pub $value: $type,)+)?
        }

        impl Values {
            /// Sets each field that the table names.
            #[allow(clippy::extra_unused_lifetimes, clippy::needless_lifetimes, reason = "some targets borrow")]
            fn apply<'o>(&'o self, flags: u32, options: &mut $target) {
                $($(options.$flag_field = flags & flag::$flag != 0;)?)+
                $($($($crate::wire::Fill::fill(&mut options.$value_field, &self.$value);)?)+)?
            }
        }

        pub(crate) const TABLE: $crate::wire::Table = $crate::wire::Table {
            name: $name,
            flags: &[$((stringify!($flag), flag::$flag, concat!($($flag_option)?)),)+],
            values: &[$($((stringify!($value), concat!($($value_option)?)),)+)?],
        };
    };
}
pub(crate) use options;

/// What JavaScript has to know of one [`options!`] table. An option's name is empty if the row gives none.
pub(crate) struct Table {
    pub name: &'static str,
    /// The name of each flag, its bits, and the option that sets it.
    pub flags: &'static [(&'static str, u32, &'static str)],
    /// The name of each value, and the option that it is copied from.
    pub values: &'static [(&'static str, &'static str)],
}

/// The bits of one row. A table that has more than a number can hold does not compile.
pub(crate) const fn mask(widths: &[u32], row: usize) -> u32 {
    let (mut first, mut index) = (0, 0);
    while index < row {
        first += widths[index];
        index += 1;
    }
    assert!(first + widths[row] <= u32::BITS, "the flags of one call must fit in 32 bits");
    ((1 << widths[row]) - 1) << first
}

/// A field of the compiler's options that can be set from a value of the JSON.
pub(crate) trait Fill<'v, Value> {
    fn fill(&mut self, value: &'v Value);
}

impl<T: Clone> Fill<'_, T> for T {
    fn fill(&mut self, value: &T) {
        self.clone_from(value);
    }
}

impl<'v> Fill<'v, Option<String>> for Option<&'v str> {
    fn fill(&mut self, value: &'v Option<String>) {
        *self = value.as_deref();
    }
}

/// Without a value, the field keeps its default.
impl<'v> Fill<'v, Option<String>> for &'v str {
    fn fill(&mut self, value: &'v Option<String>) {
        *self = value.as_deref().unwrap_or(self);
    }
}

impl<'v> Fill<'v, Vec<String>> for &'v [String] {
    fn fill(&mut self, value: &'v Vec<String>) {
        *self = value;
    }
}

/// What `json` holds, unless it is absent or empty.
pub(crate) fn read_json<'j, T: Deserialize<'j>>(json: Option<&'j str>) -> Result<Option<T>, String> {
    let value = json.filter(|json| !json.is_empty()).map(serde_json::from_str).transpose();
    value.map_err(|error| format!("An option or a node has the wrong type: {error}."))
}

/// The text of a Vue 3 call's options starts with a line for the version of Vue, since nearly every call has one.
/// Gives its target, and the rest of the text.
pub(crate) fn split_target(text: Option<&str>) -> Result<(Target, Option<&str>), String> {
    thread_local! {
        /// Nearly every call has the version of the one before. An empty one stands for the default.
        static LAST: RefCell<(String, Target)> = RefCell::default();
    }
    let text = text.unwrap_or_default();
    let end = text.bytes().position(|byte| byte == b'\n').unwrap_or(text.len());
    let (version, rest) = (&text[..end], text.get(end + 1..));
    LAST.with_borrow_mut(|last| {
        if last.0 != version {
            let target = if version.is_empty() { Ok(Target::default()) } else { Target::parse(version) };
            *last = (version.to_owned(), target.map_err(|error| error.message)?);
        }
        Ok((last.1, rest))
    })
}
