//! The number of a release of Vue.

use std::fmt;

/// A version as npm orders them: a pre-release comes before its release.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Release {
    pub major: u16,
    pub minor: u16,
    pub patch: u16,
    pub stage: Stage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Stage {
    Alpha(u16),
    Beta(u16),
    Candidate(u16),
    Final,
}

impl Release {
    pub const fn new(major: u16, minor: u16, patch: u16) -> Self {
        Self { major, minor, patch, stage: Stage::Final }
    }

    pub fn line(self) -> (u16, u16) {
        (self.major, self.minor)
    }

    /// Reads `3.5.13` or `3.6.0-rc.9`. A line alone, such as `3.5`, is passed to `last_of_line`.
    pub fn parse(text: &str, last_of_line: impl Fn(u16, u16) -> Self) -> Option<Self> {
        let number = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with('+'));
        let text = text.strip_prefix('v').unwrap_or(text);
        let text = text.split_once('+').map_or(text, |(version, _build)| version);
        let (numbers, label) = text.split_once('-').map_or((text, None), |(all, label)| (all, Some(label)));
        let mut numbers = numbers.splitn(3, '.');
        let (major, minor) = (number(numbers.next()?)?, number(numbers.next()?)?);
        let Some(patch) = numbers.next() else { return label.is_none().then(|| last_of_line(major, minor)) };
        let stage = match label.and_then(|label| label.split_once('.')) {
            Some(("alpha", count)) => Stage::Alpha(number(count)?),
            Some(("beta", count)) => Stage::Beta(number(count)?),
            Some(("rc", count)) => Stage::Candidate(number(count)?),
            // Forks and previews label the release that they were made from.
            _ => Stage::Final,
        };
        Some(Self { major, minor, patch: number(patch)?, stage })
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.patch)?;
        match self.stage {
            Stage::Alpha(count) => write!(f, "-alpha.{count}"),
            Stage::Beta(count) => write!(f, "-beta.{count}"),
            Stage::Candidate(count) => write!(f, "-rc.{count}"),
            Stage::Final => Ok(()),
        }
    }
}
