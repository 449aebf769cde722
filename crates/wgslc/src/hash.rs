//! Hashes for keys whose bits a shader's author chooses: names, numbers and binding points.
//!
//! With a known seed, a source could put all its keys in one chain of a table and take quadratic
//! time. Tables keyed by our own ids use the cheaper `rustc_hash`. The order of a seeded table
//! differs from run to run, so nothing may iterate over one.

use core::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::{HashMap, HashSet};
use once_cell::race::OnceBox;
use rustc_hash::FxBuildHasher;

pub(crate) type FxHashMap<K, V> = HashMap<K, V, FxBuildHasher>;
pub(crate) type FxHashSet<K> = HashSet<K, FxBuildHasher>;
pub(crate) type SeededMap<K, V> = HashMap<K, V, RandomState>;
pub(crate) type SeededSet<K> = HashSet<K, RandomState>;

/// The hash of `key`, which stays the same for the life of the process.
#[inline]
pub(crate) fn seeded(key: impl Hash) -> u64 {
    static STATE: OnceBox<RandomState> = OnceBox::new();
    STATE.get_or_init(Default::default).hash_one(key)
}
