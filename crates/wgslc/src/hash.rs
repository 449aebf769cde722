//! Hashes for keys whose bits a shader's author chooses: names, numbers and binding points.
//!
//! With a known seed, a source could put all its keys in one chain of a table and take quadratic
//! time. Tables keyed by our own ids use the cheaper `rustc_hash`. The order of a seeded table
//! differs from run to run, so nothing may iterate over one.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;

use foldhash::fast::RandomState;

pub(crate) type SeededMap<K, V> = HashMap<K, V, RandomState>;
pub(crate) type SeededSet<K> = HashSet<K, RandomState>;

/// The hash of `key`, which stays the same for the life of the process.
#[inline]
pub(crate) fn seeded(key: impl Hash) -> u64 {
    static STATE: LazyLock<RandomState> = LazyLock::new(RandomState::default);
    STATE.hash_one(key)
}
