//! Which Vue is compiled for. No version is compared outside this module: the compilers ask a [`Target`]
//! about each change by its name, and `changes.rs` says which releases have it.

mod changes;
mod release;

use changes::ordinal;
use release::{Release, Stage};

use crate::diagnostic::Diagnostic;
use crate::fix;
use crate::fix::{Fix, Fixes};
use crate::span::Span;

const OLDEST_2: Release = Release::new(2, 6, 0);
const KNOWN_2: Release = Release::new(2, 7, 16);
const OLDEST_3: Release = Release::new(3, 2, 47);
/// From here on a release's bytes are matched, and not only its behaviour.
const OLDEST_EXACT: Release = Release::new(3, 5, 22);
const KNOWN_3_5: Release = Release::new(3, 5, 49);
const KNOWN_3_6: Release = Release { stage: Stage::Candidate(9), ..Release::new(3, 6, 0) };
/// The last release of 3.5 whose changes [`KNOWN_3_6`] has.
const MERGED_INTO_3_6: Release = Release::new(3, 5, 43);
const LAST_OF_LINES: [Release; 6] =
    [KNOWN_2, OLDEST_3, Release::new(3, 3, 13), Release::new(3, 4, 38), KNOWN_3_5, KNOWN_3_6];

/// The version that stands for [`Target::any_3_5`].
const ANY_3_5: &str = "3.5.x";
/// In the name of a target, the fixes that are off follow this.
const BUG_FOR_BUG: &str = " bug-for-bug=";

/// The release of Vue that the generated code will run on, and which of its compiler's bugs are fixed.
///
/// The default is the newest known of Vue 3.5, and for Vue 2's compiler the newest of 2.7, with every fix.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    release: Release,
    /// The release of 3.2 to 3.5 whose compiler is followed.
    compiler: u16,
    /// The oldest release of 3.2 to 3.5 on which the code must run.
    runtime: u16,
    vue2: u16,
    is_3_6: bool,
    fixes_off: Fixes,
}

impl Default for Target {
    fn default() -> Self {
        Self::of(KNOWN_3_5)
    }
}

impl Target {
    /// The target for a version such as `3.5.13` or `3.6.0-rc.9`. `3.5` is the newest known of that line, and
    /// `3.5.x` is [`Self::any_3_5`]. A release that is too old is an error.
    ///
    /// It also reads each [`name`](Self::name), such as `3.5.13 bug-for-bug=all`.
    pub fn parse(version: &str) -> Result<Self, Diagnostic> {
        if let Some((version, names)) = version.rsplit_once(BUG_FOR_BUG) {
            let target = if version.is_empty() { Self::default() } else { Self::parse_version(version)? };
            return Ok(target.bug_for_bug(Fixes::parse(names)?));
        }
        Self::parse_version(version)
    }

    fn parse_version(version: &str) -> Result<Self, Diagnostic> {
        if version.trim() == ANY_3_5 {
            return Ok(Self::any_3_5());
        }
        let last_of_line = |major, minor| {
            let known = LAST_OF_LINES.into_iter().find(|it| it.line() == (major, minor));
            known.unwrap_or(Release::new(major, minor, 0))
        };
        let message = match Release::parse(version.trim(), last_of_line) {
            Some(release) => match oldest_supported(release) {
                oldest if release >= oldest => return Ok(Self::of(release)),
                oldest => format!("Vue {release} is too old for Olivine. Update it to {oldest} or later."),
            },
            None => format!("`{version}` is not a version of Vue. Write one such as {KNOWN_3_5}."),
        };
        Err(Diagnostic::error(message, None))
    }

    /// The newest compiler's code, less what needs a later runtime than 3.5.0. It is right on every 3.5.
    pub fn any_3_5() -> Self {
        Self { runtime: ordinal(5, 0), ..Self::default() }
    }

    fn of(release: Release) -> Self {
        let level = |release: Release| ordinal(release.minor as u8, release.patch.min(255) as u8);
        let matched = matched(release);
        // Each compiler asks only about its own major version, and takes the other's for its newest.
        let (vue2, vue3) = match matched.line() {
            (2, _) => (matched, KNOWN_3_5),
            _ if matched == KNOWN_3_6 => (KNOWN_2, MERGED_INTO_3_6),
            _ => (KNOWN_2, matched),
        };
        let (is_3_6, fixes_off) = (matched == KNOWN_3_6, Fixes::default());
        Self { release, compiler: level(vue3), runtime: level(vue3), vue2: level(vue2), is_3_6, fixes_off }
    }

    /// The same release, with the official compiler's code in place of `fixes`. The other fixes are on.
    ///
    /// ```
    /// # use olivine_base::{Fixes, Target};
    /// let official = Target::default().bug_for_bug(Fixes::ALL);
    /// let all_but_one = Target::default().bug_for_bug(Fixes::parse("once-on-else")?);
    /// # Ok::<(), olivine_base::Diagnostic>(())
    /// ```
    #[must_use]
    pub fn bug_for_bug(self, fixes: Fixes) -> Self {
        Self { fixes_off: fixes, ..self }
    }

    /// The fixes that are off.
    pub fn fixes_off(self) -> Fixes {
        self.fixes_off
    }

    /// Whether to write the right code for the construct at `span`, which the official compiler gets wrong.
    /// Either way the place is noted for [`fix::record`].
    #[inline]
    pub fn fixes(self, fix: Fix, span: Span) -> bool {
        fix::note(fix, span);
        self.has_fix(fix)
    }

    /// Whether `fix` is on, for code that helps it along but is not at its place.
    #[inline]
    pub fn has_fix(self, fix: Fix) -> bool {
        !self.fixes_off.contains(fix)
    }

    /// The release whose code is written: the one asked for, or else the newest that is known.
    pub fn version(self) -> String {
        matched(self.release).to_string()
    }

    /// The text from which [`Self::parse`] gives this target again.
    pub fn name(self) -> String {
        let is_any = self == Self::any_3_5().bug_for_bug(self.fixes_off);
        let version = if is_any { ANY_3_5.to_owned() } else { self.release.to_string() };
        if self.fixes_off.is_empty() { version } else { format!("{version}{BUG_FOR_BUG}{}", self.fixes_off) }
    }

    /// This target or `other`, whichever is for the older release.
    #[must_use]
    pub fn or_older(self, other: Self) -> Self {
        if other.release < self.release { other } else { self }
    }

    /// Whether the release is one for Vue 2's compiler.
    pub fn is_vue2(self) -> bool {
        self.release.major < 3
    }

    /// Whether the output has the same bytes as that of this release's own compiler.
    pub fn is_matched_exactly(self) -> bool {
        self.runtime == self.compiler
            && ((OLDEST_EXACT..=KNOWN_3_5).contains(&self.release)
                || [KNOWN_2, KNOWN_3_6].contains(&self.release))
    }

    /// What may go wrong, for a release that is newer than those that are known.
    pub fn warning(self) -> Option<String> {
        let (release, matched) = (self.release, matched(self.release));
        (release > matched).then(|| {
            format!(
                "Vue {release} is newer than this Olivine, which writes the code of Vue {matched} for it. \
                 That is likely to work, but lacks later fixes. Update Olivine."
            )
        })
    }
}

/// Earlier previews of 3.6 have other helpers for Vapor, and lack some of 3.5's.
fn oldest_supported(release: Release) -> Release {
    match release.line() {
        (..3, _) => OLDEST_2,
        line if line <= KNOWN_3_5.line() => OLDEST_3,
        _ => KNOWN_3_6,
    }
}

/// The release itself, or the newest that is known.
fn matched(release: Release) -> Release {
    match release.line() {
        (..3, _) => release.min(KNOWN_2),
        line if line <= KNOWN_3_5.line() => release.min(KNOWN_3_5),
        _ => KNOWN_3_6,
    }
}

#[cfg(test)]
mod tests {
    use super::Target;

    fn target(version: &str) -> Target {
        Target::parse(version).unwrap()
    }

    #[test]
    fn matches_the_release_and_warns_of_one_that_is_newer() {
        for (asked, matched, is_exact, warns) in [
            ("3.5.22", "3.5.22", true, false),
            ("3.5.21", "3.5.21", false, false),
            ("v3.5.0+build", "3.5.0", false, false),
            ("3.2.47", "3.2.47", false, false),
            ("3.4", "3.4.38", false, false),
            ("3.5", "3.5.49", true, false),
            ("3.5.x", "3.5.49", false, false),
            ("3.6", "3.6.0-rc.9", true, false),
            ("2.6.10", "2.6.10", false, false),
            ("3.5.999", "3.5.49", false, true),
            ("3.6.0-rc.10", "3.6.0-rc.9", false, true),
            ("4.0.0", "3.6.0-rc.9", false, true),
        ] {
            let found = target(asked);
            assert_eq!(found.version(), matched);
            assert_eq!((found.is_matched_exactly(), found.warning().is_some()), (is_exact, warns), "{asked}");
            assert_eq!(target(&found.name()), found);
        }
    }

    #[test]
    fn refuses_what_is_no_version() {
        for text in ["", "3", "latest", "^3.5.0", "3.4.x", "3.5.1.2", "3.+5.1", "3.6.0-rc.x"] {
            assert!(Target::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn refuses_a_release_that_is_too_old() {
        for (old, oldest) in [("2.5.22", "2.6.0"), ("3.2.46", "3.2.47"), ("3.6.0-beta.1", "3.6.0-rc.9")] {
            assert!(Target::parse(old).unwrap_err().message.contains(oldest), "{old}");
        }
    }

    #[test]
    fn no_release_gets_a_later_change() {
        assert_eq!(target("3.5.49"), Target::default());
        let has = |version| (target(version).brackets_memo_key(), target(version).passes_slot_key_apart());
        assert_eq!(has("3.5.13"), (false, false));
        assert_eq!(has("3.5.43"), (false, true));
        assert_eq!(has("3.6.0-rc.9"), (false, true));
        assert_eq!(has("3.5.x"), (true, false));
        assert!(target("3.6.0-rc.9").has_vapor() && !Target::default().has_vapor());
    }
}
