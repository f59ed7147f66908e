//! The structure of an expression as a small tree, for a back end that needs more than its identifiers.

mod convert;
mod read;

use olivine_base::Span;
use oxc_allocator::Allocator;

/// Deeper expressions get no tree, so that code which walks one can recurse freely.
const MOST_LEVELS: u32 = 64;

/// A part of an expression. Parentheses and types make none.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Term<'a> {
    /// What it is.
    pub kind: Kind<'a>,
    /// Its place in the expression's text.
    pub span: Span,
    /// Its parts, in the order of the text.
    pub parts: &'a [Term<'a>],
}

/// The forms that a compiler tells apart.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum Kind<'a> {
    /// A reference to a variable.
    Variable(&'a str),
    /// The name of a property or of a declaration.
    Name(&'a str),
    String(&'a str),
    Number(f64),
    /// Its decimal digits.
    BigInt(&'a str),
    Boolean(bool),
    Null,
    Regex,
    /// Its parts are [`Kind::Text`]s, with an expression between each two.
    Template,
    Text(&'a str),
    /// An object and a property. It is in a chain if a `?.` comes at or before it.
    Member {
        is_computed: bool,
        is_optional: bool,
        is_in_chain: bool,
    },
    /// A callee and its arguments.
    Call {
        is_optional: bool,
    },
    /// `a!`
    NonNull,
    /// `a as T`, and TypeScript's other wrappers.
    Cast,
    Unary(&'a str),
    Binary(&'a str),
    /// `&&`, `||` or `??`.
    Logical(&'a str),
    Conditional,
    Sequence,
    /// An assignment, `++` or `--`.
    Write,
    Array,
    Spread,
    Object,
    /// A key and a value. A method is a [`Kind::Other`].
    Property {
        is_computed: bool,
    },
    Function,
    Other,
}

impl<'a> Term<'a> {
    /// The tree of `text`, which must be a valid expression.
    pub fn of(allocator: &'a Allocator, text: &'a str, jsx: bool) -> Option<&'a Self> {
        Some(allocator.alloc(read::read(allocator, text).or_else(|| convert::parse(allocator, text, jsx))?))
    }

    /// What TypeScript's wrappers hold.
    pub fn unwrapped(&self) -> &Self {
        match (self.kind, self.parts) {
            (Kind::NonNull | Kind::Cast, [inner]) => inner.unwrapped(),
            _ => self,
        }
    }

    /// Whether a member or a call continues a chain that has a `?.`.
    pub fn is_in_chain(&self) -> bool {
        match (self.kind, self.parts) {
            (Kind::Member { is_in_chain, .. }, _) => is_in_chain,
            (Kind::Call { is_optional: true }, _) => true,
            (Kind::Call { .. } | Kind::NonNull, [inner, ..]) => inner.is_in_chain(),
            _ => false,
        }
    }

    /// The name of a property whose key is written out, and its value.
    pub fn named_value(&self, allocator: &'a Allocator) -> Option<(&'a str, &'a Self)> {
        let (Kind::Property { is_computed: false }, [key, value]) = (self.kind, self.parts) else {
            return None;
        };
        match key.kind {
            Kind::Name(name) | Kind::String(name) => Some((name, value)),
            Kind::Number(number) => Some((number_text(allocator, number), value)),
            _ => None,
        }
    }
}

/// `String(number)`
pub fn number_text(allocator: &Allocator, number: f64) -> &str {
    use oxc_syntax::number::ToJsString;
    allocator.alloc_str(&number.to_js_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKENS: &str = "a b $c true null this typeof void 0 1 07 1.5 1e3 'x' \"y\" 'é' '\\'' `t` `${ }` ${ ` ( ) ( ) \
        [ ] { } , , : : . ?. ... ! ? ?? && || + - * ** / % < > <= = == === != => as in é .b .b (a) [a] (a,b) {a} {a:b} \
        ,b ?a:b +b *b &&b ||b ===b";

    /// Text that was accepted is grown further, which reaches forms that chance alone would not.
    #[test]
    fn the_reader_builds_the_same_tree_as_the_parser() {
        let tokens: Vec<_> = TOKENS.split_whitespace().collect();
        let mut random = fastrand::Rng::with_seed(1);
        let cases = std::env::var("OLIVINE_CASES").map_or(60_000, |count| count.parse().unwrap());
        let mut allocator = Allocator::new();
        let mut accepted = vec!["a".to_owned(), "a ? { b } : [(a), `${b}`] ".to_owned()];
        for _ in 0..cases {
            let mut text = accepted[random.usize(..accepted.len())].clone();
            for _ in 0..random.usize(1..4) {
                let at = text.floor_char_boundary(random.usize(..=text.len()));
                let gap = ["", "", "", " ", "\n"][random.usize(..5)];
                text.insert_str(at, &[gap, tokens[random.usize(..tokens.len())]].concat());
            }
            allocator.reset();
            if let Some(ours) = read::read(&allocator, &text)
                && let Some(parsed) = convert::parse(&allocator, &text, false)
            {
                assert_eq!(ours, parsed, "{text:?}");
                accepted.push(text);
            }
        }
        assert!(accepted.len() > cases / 50, "{}", accepted.len());
    }
}
