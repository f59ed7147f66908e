//! Which Vue is compiled for. No version is compared outside this module: the compilers ask a [`Target`]
//! about each change by its name, and `changes.rs` says which releases have it.

mod changes;
mod release;

use changes::{KNOWN_2, KNOWN_3_5, KNOWN_3_6, OLDEST_2, OLDEST_3};
use release::Release;

use crate::Diagnostic;

/// The release of Vue that the generated code will run on.
///
/// The default is the newest known of Vue 3.5, and for Vue 2's compiler the newest of 2.7.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    release: Release,
    /// A bit for each row of the table of changes, set where this target differs from the default.
    differences: u64,
}

impl Default for Target {
    fn default() -> Self {
        Self { release: KNOWN_3_5, differences: 0 }
    }
}

impl Target {
    /// The target for a version such as `3.5.13` or `3.6.0-rc.9`. `3.5` is the newest known of that line.
    pub fn parse(version: &str) -> Result<Self, Diagnostic> {
        let last_of_line = |major, minor| {
            let known = [KNOWN_2, KNOWN_3_5, KNOWN_3_6].into_iter().find(|it| it.line() == (major, minor));
            known.unwrap_or(Release::new(major, minor, 0))
        };
        match Release::parse(version.trim(), last_of_line) {
            Some(release) => Ok(Self { release, differences: changes::differences(matched(release)) }),
            None => {
                let message = format!("`{version}` is not a version of Vue. Write one such as {KNOWN_3_5}.");
                Err(Diagnostic::error(message, None))
            }
        }
    }

    /// The release whose code is written: the one asked for, or else the nearest that is known.
    pub fn version(self) -> String {
        matched(self.release).to_string()
    }

    /// Whether the release is one for Vue 2's compiler.
    pub fn is_vue2(self) -> bool {
        self.release.major < 3
    }

    /// Whether the output has the same bytes as that of this release's own compiler.
    pub fn is_matched_exactly(self) -> bool {
        changes::MATCHED_EXACTLY.contains(&self.release)
    }

    /// What may go wrong, for a release outside those that are known.
    pub fn warning(self) -> Option<String> {
        let (release, matched) = (self.release, matched(self.release));
        if release > matched {
            Some(format!(
                "Vue {release} is newer than this Olivine, which writes the code of Vue {matched} for it. \
                 That is likely to work, but lacks later fixes. Update Olivine."
            ))
        } else if release < matched {
            let risk = match release.line() {
                _ if self.is_vue2() => "Slots and dynamic arguments call helpers that it does not have.",
                line if line == KNOWN_3_6.line() => "Vapor components call helpers that it may not have.",
                _ => "Macros and slots may call helpers that it lacks, and hydration may not match.",
            };
            Some(format!(
                "Olivine writes the code of Vue {matched}, and this is Vue {release}. {risk} Update Vue."
            ))
        } else {
            None
        }
    }
}

/// The nearest release that is known.
fn matched(release: Release) -> Release {
    match release.line() {
        (..3, _) => release.clamp(OLDEST_2, KNOWN_2),
        line if line <= KNOWN_3_5.line() => release.clamp(OLDEST_3, KNOWN_3_5),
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
    fn matches_the_nearest_known_release_and_warns_outside_them() {
        for (asked, matched, warning) in [
            ("3.5.13", "3.5.13", ""),
            ("v3.5.0+build", "3.5.0", ""),
            ("3.5", "3.5.48", ""),
            ("3.6", "3.6.0-rc.9", ""),
            ("2.6.10", "2.6.10", ""),
            ("3.5.99", "3.5.48", "newer"),
            ("3.6.0-rc.10", "3.6.0-rc.9", "newer"),
            ("4.0.0", "3.6.0-rc.9", "newer"),
            ("3.6.0-beta.1", "3.6.0-rc.9", "Vapor"),
            ("3.4.38", "3.5.0", "hydration"),
            ("2.5.22", "2.6.0", "dynamic arguments"),
        ] {
            let target = target(asked);
            assert_eq!(target.version(), matched);
            assert_eq!(target.warning().is_some(), !warning.is_empty(), "{asked}");
            assert!(target.warning().unwrap_or_default().contains(warning), "{asked}");
        }
    }

    #[test]
    fn refuses_what_is_no_version() {
        for text in ["", "3", "latest", "^3.5.0", "3.5.x", "3.5.1.2", "3.+5.1", "3.6.0-rc.x"] {
            assert!(Target::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn older_runtimes_get_the_fixes_that_need_nothing_of_them() {
        assert_eq!(target("3.5.48"), Target::default());
        let has = |version| (target(version).brackets_memo_key(), target(version).passes_slot_key_apart());
        assert_eq!(has("3.5.13"), (true, false));
        assert_eq!(has("3.5.43"), (false, true));
        assert_eq!(has("3.6.0-rc.9"), (false, true));
        assert!(target("3.6.0-rc.9").has_vapor() && !Target::default().has_vapor());
    }
}
