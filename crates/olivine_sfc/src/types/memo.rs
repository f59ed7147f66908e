use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

/// A table that threads share. Each value is worked out once, outside the table's lock.
pub(super) struct Memo<T>(RwLock<FxHashMap<Box<str>, Arc<OnceLock<T>>>>);

impl<T: Clone> Memo<T> {
    pub fn new() -> Self {
        Self(RwLock::default())
    }

    pub fn get(&self, key: &str, compute: impl FnOnce() -> T) -> T {
        let table = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = table.get(key).and_then(|cell| cell.get()) {
            return value.clone();
        }
        drop(table);
        let cell =
            Arc::clone(self.0.write().unwrap_or_else(PoisonError::into_inner).entry(key.into()).or_default());
        cell.get_or_init(compute).clone()
    }

    pub fn retain(&self, keep: impl Fn(&str, Option<&T>) -> bool) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).retain(|key, cell| keep(key, cell.get()));
    }

    pub fn clear(&self) {
        self.retain(|_, _| false);
    }
}
