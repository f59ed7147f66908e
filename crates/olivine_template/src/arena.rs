//! Shorthands for putting text and slices in the arena.

use std::borrow::Cow;

/// The memory that trees live in. Resetting and reusing one spares a compile nearly all its allocation.
pub type Arena = oxc_allocator::Allocator;
pub(crate) type ArenaVec<'a, T> = oxc_allocator::Vec<'a, T>;

pub(crate) trait ArenaExt {
    fn concat<const N: usize>(&self, parts: [&str; N]) -> &str;
    fn numbered(&self, prefix: &str, number: usize) -> &str;
    fn intern<'a>(&'a self, text: Cow<'a, str>) -> &'a str;
    fn slice<T: Copy>(&self, items: &[T]) -> &[T];
    fn collect<T>(&self, items: impl IntoIterator<Item = T>) -> &[T];
    fn vec<T>(&self, capacity: usize) -> ArenaVec<'_, T>;
}

impl ArenaExt for Arena {
    #[inline]
    fn concat<const N: usize>(&self, parts: [&str; N]) -> &str {
        self.alloc_concat_strs_array(parts)
    }

    fn numbered(&self, prefix: &str, number: usize) -> &str {
        self.concat([prefix, itoa::Buffer::new().format(number)])
    }

    #[inline]
    fn intern<'a>(&'a self, text: Cow<'a, str>) -> &'a str {
        match text {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.alloc_str(&text),
        }
    }

    #[inline]
    fn slice<T: Copy>(&self, items: &[T]) -> &[T] {
        self.alloc_slice_copy(items)
    }

    #[inline]
    fn collect<T>(&self, items: impl IntoIterator<Item = T>) -> &[T] {
        ArenaVec::from_iter_in(items, &self).into_arena_slice()
    }

    #[inline]
    fn vec<T>(&self, capacity: usize) -> ArenaVec<'_, T> {
        ArenaVec::with_capacity_in(capacity, &self)
    }
}
