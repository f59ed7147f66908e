//! Template literal types, and the four types that change their case.

use olivine_base::text::capitalize;
use oxc_str::CompactStr as Name;
use oxc_syntax::number::ToJsString;

use super::ty::Ty;
use super::types::Types;
use crate::types::context::TypeResult;

impl<'t> Types<'t> {
    pub(super) fn template(&mut self, texts: &'t [Name], gaps: &[Ty<'t>]) -> TypeResult<'t, Ty<'t>> {
        let mut patterns = vec![vec![Ty::Text(&texts[0])]];
        for (gap, text) in gaps.iter().zip(&texts[1..]) {
            let mut longer = Vec::new();
            for pattern in &patterns {
                for &filling in gap.alternatives() {
                    if let Ty::Generic(_) = filling {
                        return Ok(self.some_subtype(Ty::String));
                    }
                    let mut pattern = pattern.clone();
                    self.append(&mut pattern, filling)?;
                    self.append(&mut pattern, Ty::Text(text))?;
                    longer.push(pattern);
                }
            }
            patterns = longer;
        }
        let members: Vec<_> = patterns.iter().map(|pattern| self.pattern(pattern)).collect();
        self.union(&members)
    }

    /// `pattern` ends with a text, before and after.
    fn append(&mut self, pattern: &mut Vec<Ty<'t>>, part: Ty<'t>) -> TypeResult<'t, ()> {
        let text = match part {
            Ty::Text(text) | Ty::Numeral(text) | Ty::BigNumeral(text) => text,
            Ty::Bool(value) => {
                if value {
                    "true"
                } else {
                    "false"
                }
            }
            Ty::Null => "null",
            Ty::Undefined => "undefined",
            Ty::Member(member) if part.is_unit() => return self.append(pattern, member.value),
            Ty::Pattern(parts) => return parts.iter().try_for_each(|&part| self.append(pattern, part)),
            Ty::String | Ty::Number | Ty::BigInt | Ty::Any | Ty::SomeText(_) | Ty::Infer(_) => {
                pattern.extend([part, Ty::Text("")]);
                return self.cx.spend(pattern.len());
            }
            _ => return self.cx.needs_checker("Putting this type in a template literal"),
        };
        let start = pattern.pop().and_then(Ty::name).unwrap_or_default();
        self.cx.spend(1 + start.len() + text.len())?;
        pattern.push(Ty::Text(self.cx.arena.alloc_concat_strs_array([start, text])));
        Ok(())
    }

    fn pattern(&self, parts: &[Ty<'t>]) -> Ty<'t> {
        match parts {
            [text] => *text,
            _ if parts.iter().all(|part| matches!(part, Ty::Text("") | Ty::String)) => Ty::String,
            _ => Ty::Pattern(self.cx.keep(parts)),
        }
    }

    /// `Uppercase<ty>`, or whichever of its kind `how` names.
    pub(super) fn recased(&mut self, how: &'t str, ty: Ty<'t>) -> TypeResult<'t, Ty<'t>> {
        let recased = |&member: &Ty<'t>| match member {
            Ty::Generic(_) => Ok(self.some_subtype(Ty::String)),
            Ty::String => Ok(Ty::SomeText(how)),
            _ if member.primitive() == Some(Ty::String)
                && let Some(text) = member.name() =>
            {
                self.cx.spend(text.len())?;
                Ok(Ty::Text(self.cx.arena.alloc_str(&recase(how, text).unwrap_or_default())))
            }
            _ => self.cx.needs_checker("Changing the case of this type"),
        };
        let members = ty.alternatives().iter().map(recased).collect::<Result<Vec<_>, _>>()?;
        self.union(&members)
    }

    pub(super) fn text_fits(&self, text: &str, target: Ty<'t>) -> TypeResult<'t, bool> {
        fits(text, target).map_or_else(|| self.cx.needs_checker("Comparing a string with this type"), Ok)
    }

    /// What an `infer` name with this constraint makes of a piece of text.
    pub(super) fn parsed(&self, text: &'t str, constraint: Option<Ty<'t>>) -> TypeResult<'t, Ty<'t>> {
        match constraint {
            Some(Ty::Number)
                if text.parse::<f64>().is_ok_and(|it| it.is_finite() && it.to_js_string() == text) =>
            {
                Ok(Ty::Numeral(text))
            }
            Some(Ty::Number) if fits(text, Ty::Number) == Some(false) => Ok(Ty::Text(text)),
            Some(ty) if ty.alternatives().iter().any(|it| it.primitive() != Some(Ty::String)) => {
                self.cx.needs_checker("Reading this string as another type")
            }
            _ => Ok(Ty::Text(text)),
        }
    }
}

/// `Uppercase<text>`, or whichever of its kind `how` names.
pub fn recase(how: &str, text: &str) -> Option<String> {
    let mut chars = text.chars();
    Some(match how {
        "Uppercase" => text.to_uppercase(),
        "Lowercase" => text.to_lowercase(),
        "Capitalize" => capitalize(text).into_owned(),
        "Uncapitalize" if text.starts_with(|first: char| first.len_utf16() > 1) => text.to_owned(),
        "Uncapitalize" => chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect(),
        _ => return None,
    })
}

/// Whether `text` can fill a gap of the type `gap`, if that can be told.
pub(super) fn fits(text: &str, gap: Ty) -> Option<bool> {
    match gap {
        Ty::String | Ty::Any => Some(true),
        Ty::SomeText(how) => recase(how, text).map(|recased| recased == text),
        // JavaScript also reads spaces and `0x10` as numbers.
        Ty::Number
            if text.trim() != text
                || text.starts_with("0x")
                || text.starts_with("0b")
                || text.starts_with("0o") =>
        {
            None
        }
        Ty::Number => Some(text.parse::<f64>().is_ok_and(f64::is_finite)),
        Ty::Pattern(parts) => {
            let Some(pieces) = split(text, parts) else { return Some(false) };
            pieces.into_iter().try_fold(true, |all, (piece, gap)| Some(all && fits(piece, gap)?))
        }
        _ => None,
    }
}

/// Cuts `text` into a piece for each gap of a pattern. A gap ends where its following text first occurs, or
/// after one character if another gap follows.
pub(super) fn split<'s, 't>(text: &'s str, pattern: &[Ty<'t>]) -> Option<Vec<(&'s str, Ty<'t>)>> {
    let mut rest = text.strip_prefix(pattern[0].name()?)?.strip_suffix(pattern.last()?.name()?)?;
    let (mut pieces, count) = (Vec::new(), pattern.len() / 2);
    for (index, pair) in pattern[1..].chunks(2).enumerate() {
        let piece;
        (piece, rest) = match pair[1].name()? {
            _ if index + 1 == count => (rest, ""),
            "" => rest.split_at(rest.chars().next()?.len_utf8()),
            delimiter => rest.split_once(delimiter)?,
        };
        pieces.push((piece, pair[0]));
    }
    Some(pieces)
}
