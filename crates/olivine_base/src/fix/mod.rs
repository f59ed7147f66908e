//! The table of fixes: where the official compiler silently does the wrong thing, and Olivine the right one.
//!
//! Each file beside this one has the rows of one area, and `docs/fixes.md` is written from them. A compiler that has
//! found the faulty construct asks [`Target::fixes`](crate::Target::fixes) which code to write:
//!
//! ```text
//! if branch.has_once && target.fixes(Fix::ONCE_ON_ELSE, branch.span) { /* the right code */ }
//! ```
//!
//! It asks last, once it knows that the answer changes the output. Ordinary input then pays nothing, and each
//! question is a place that [`record`] can report.

mod places;
mod set;

pub(crate) use places::note;
pub use places::{Place, record, shifted, unfixed};
pub use set::Fixes;

/// One fix. The constants serve Olivine's own compilers, and may change in any release. The names stay.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fix(u8);

/// What a row says of its fix, in whole sentences of Markdown.
#[derive(Debug, Clone, Copy)]
pub struct Description {
    /// What the official code does, with an example. `olivine check` and `olivine verify` print it.
    pub official: &'static str,
    /// What is right.
    pub right: &'static str,
    /// Who says so: Vue's docs, a web standard, TypeScript, or another mode of the same component.
    pub source: &'static str,
}

/// Declares the rows of an area. They are numbered on from `$first`.
macro_rules! fixes {
    (from $first:expr; $($fix:ident = $name:literal {
        official: $official:literal,
        right: $right:literal,
        source: $source:literal,
    })*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Row {
            $($fix,)*
            End,
        }

        pub(super) const END: u8 = $first + Row::End as u8;
        // The names stand apart, so that a build which only compiles leaves the sentences out.
        pub(super) const NAMES: &[&str] = &[$($name,)*];
        pub(super) const DESCRIPTIONS: &[super::Description] =
            &[$(super::Description { official: $official, right: $right, source: $source },)*];

        impl super::Fix {
            $(#[doc = $official]
            pub const $fix: Self = Self($first + Row::$fix as u8);)*
        }
    };
}

mod styles;
mod templates;
mod types;
mod vapor;
mod vue2;

const COUNT: u8 = vue2::END;
/// The heading of each area, and the number at which its rows end.
const AREAS: [(&str, u8); 5] = [
    ("Templates", templates::END),
    ("Vapor mode", vapor::END),
    ("Scoped styles", styles::END),
    ("Props and events from types", types::END),
    ("Vue 2", vue2::END),
];

impl Fix {
    /// Every fix, in the order of the table.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..COUNT).map(Self)
    }

    /// The fix that users call `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|fix| fix.name() == name)
    }

    /// The name by which users turn it off.
    pub fn name(self) -> &'static str {
        self.among([templates::NAMES, vapor::NAMES, styles::NAMES, types::NAMES, vue2::NAMES])
    }

    /// What its row says.
    pub fn description(self) -> Description {
        self.among([
            templates::DESCRIPTIONS,
            vapor::DESCRIPTIONS,
            styles::DESCRIPTIONS,
            types::DESCRIPTIONS,
            vue2::DESCRIPTIONS,
        ])
    }

    /// The heading of its area.
    pub fn area(self) -> &'static str {
        AREAS[AREAS.partition_point(|&(_, end)| end <= self.0)].0
    }

    fn among<T: Copy>(self, areas: [&[T]; AREAS.len()]) -> T {
        *areas.into_iter().flatten().nth(self.0.into()).expect("each fix has a row")
    }
}

#[cfg(test)]
mod tests {
    use super::{Fix, Fixes, Place, record, shifted};
    use crate::{Span, Target};

    #[test]
    fn each_name_turns_off_its_own_fix_alone() {
        for fix in Fix::all() {
            let target = Target::default().bug_for_bug(Fixes::parse(fix.name()).unwrap());
            assert_eq!(Fix::all().filter(|&other| !target.has_fix(other)).collect::<Vec<_>>(), [fix]);
            assert_eq!(Target::parse(&target.name()), Ok(target));
        }
        assert!(Fixes::parse("all,no-such-fix").unwrap_err().message.contains("`no-such-fix`"));
    }

    #[test]
    fn records_each_place_once_whether_the_fix_is_on_or_off() {
        let fix = Fix::all().next().unwrap();
        let (answers, places) = record(|| {
            let off = Target::default().bug_for_bug(Fixes::ALL);
            let in_block = shifted(10, || off.fixes(fix, Span::new(1, 2)));
            [in_block, off.fixes(fix, Span::new(3, 4)), Target::default().fixes(fix, Span::new(3, 4))]
        });
        assert_eq!(answers, [false, false, true]);
        assert_eq!(places, [Span::new(3, 4), Span::new(11, 12)].map(|span| Place { fix, span }));
    }
}
