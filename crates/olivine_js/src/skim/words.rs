//! Tells keywords from names, with one look-up and no branch.

/// The kinds up to [`Global`](Self::Global) can be variables.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Word {
    Name,
    Type,
    /// `string` and the like.
    Primitive,
    KeyOf,
    Readonly,
    /// It means something in a type or a declaration that the reader does not know.
    TypeSyntax,
    /// A global that the compiler knows. The reader gives up on a script that hides one.
    Global,

    /// `true`, `false` and `null`.
    Literal,
    This,
    TypeOf,
    Void,
    Delete,
    Await,
    Async,
    New,
    Function,
    Import,
    Export,
    Const,
    /// `let` and `var`.
    Variable,
    Interface,
    If,
    For,
    While,
    Do,
    Switch,
    Try,
    Return,
    Throw,
    /// `break` and `continue`.
    Jump,
    /// It starts nothing that the reader knows.
    Reserved,
    /// There is no word.
    None,
}

#[rustfmt::skip]
const WORDS: &[(&str, Word)] = {
    use Word::*;
    &[
        ("type", Type), ("keyof", KeyOf), ("readonly", Readonly),
        ("any", Primitive), ("unknown", Primitive), ("never", Primitive), ("undefined", Primitive),
        ("string", Primitive), ("number", Primitive), ("boolean", Primitive), ("symbol", Primitive),
        ("bigint", Primitive), ("object", Primitive),
        ("infer", TypeSyntax), ("unique", TypeSyntax), ("asserts", TypeSyntax), ("abstract", TypeSyntax),
        ("intrinsic", TypeSyntax), ("global", TypeSyntax),
        ("String", Global), ("Number", Global), ("Boolean", Global), ("Array", Global), ("Function", Global),
        ("Object", Global), ("Promise", Global), ("URL", Global), ("document", Global), ("globalThis", Global),
        ("true", Literal), ("false", Literal), ("null", Literal), ("this", This),
        ("typeof", TypeOf), ("void", Void), ("delete", Delete), ("await", Await), ("async", Async), ("new", New),
        ("function", Function), ("import", Import), ("export", Export), ("interface", Interface),
        ("const", Const), ("let", Variable), ("var", Variable),
        ("if", If), ("for", For), ("while", While), ("do", Do), ("switch", Switch), ("try", Try),
        ("return", Return), ("throw", Throw), ("break", Jump), ("continue", Jump),
        ("case", Reserved), ("catch", Reserved), ("class", Reserved), ("debugger", Reserved), ("default", Reserved),
        ("else", Reserved), ("enum", Reserved), ("extends", Reserved), ("finally", Reserved), ("in", Reserved),
        ("instanceof", Reserved), ("super", Reserved), ("with", Reserved), ("yield", Reserved), ("using", Reserved),
        ("static", Reserved), ("implements", Reserved), ("package", Reserved), ("private", Reserved),
        ("protected", Reserved), ("public", Reserved),
    ]
};

/// Found by trial. If a new word shares a slot with another, the table does not compile, and this must change.
const MULTIPLIER: u64 = 0x8297_6256_5095_763E;

/// A key is the first 16 bytes of a word, filled up with zeros.
const fn slot_of(key: u128) -> usize {
    ((key as u64).wrapping_mul(MULTIPLIER) >> 56) as usize
}

static TABLE: ([u128; 256], [Word; 256]) = {
    let (mut keys, mut words, mut index) = ([0; 256], [Word::Name; 256], 0);
    while index < WORDS.len() {
        let (text, mut bytes) = (WORDS[index].0.as_bytes(), [0; 16]);
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        let key = u128::from_le_bytes(bytes);
        assert!(keys[slot_of(key)] == 0, "two words share a slot");
        (keys[slot_of(key)], words[slot_of(key)]) = (key, WORDS[index].1);
        index += 1;
    }
    (keys, words)
};

impl Word {
    /// The word in the first `length` bytes of `text`, which has at least 16.
    #[inline(always)]
    pub(super) fn of(text: &[u8], length: usize) -> Self {
        let bytes = u128::from_le_bytes(*text.first_chunk().expect("the text is padded"));
        // No keyword is this long, so the rest of a name makes no difference.
        let key = bytes & ((1 << (8 * length.min(15))) - 1);
        let slot = slot_of(key);
        std::hint::select_unpredictable(TABLE.0[slot] == key, TABLE.1[slot], Self::Name)
    }

    #[inline]
    pub(super) fn is_variable(self) -> bool {
        self <= Self::Global
    }

    #[inline]
    pub(super) fn can_be_declared(self) -> bool {
        self < Self::Global
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_word_and_nothing_that_only_starts_like_one() {
        let of = |word: &str| Word::of(format!("{word:(<40}").as_bytes(), word.len());
        for &(text, word) in WORDS {
            assert_eq!(of(text), word);
            for other in [format!("{text}_"), format!("{text}_of_many_more_letters"), format!("_{text}")] {
                assert_eq!(of(&other), Word::Name, "{other}");
            }
        }
    }
}
