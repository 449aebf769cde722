//! Stable sorting that adds little code.
//!
//! The standard library makes a copy of its sort, several kilobytes long, for every key. Here all
//! callers share one, which sorts indices; most lists are too short to need even that.

use std::cmp::Ordering;

/// The longest list that is sorted by insertion.
const SHORT: usize = 20;

/// In place of the slice's own `sort` and `sort_by_key`.
pub(crate) trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > SHORT {
            let sources = sorted_indices(self.len(), &|a, b| compare(&self[a], &self[b]));
            return permute(sources, &mut |a, b| self.swap(a, b));
        }
        for mut place in 1..self.len() {
            while place > 0 && compare(&self[place], &self[place - 1]).is_lt() {
                self.swap(place, place - 1);
                place -= 1;
            }
        }
    }
}

fn sorted_indices(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..length).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Brings the item at `sources[place]` to each `place`, one cycle at a time.
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for length in 0..8 * SHORT {
            let items = (0..length).map(|index| ((index * index * 7 + length) % 23, index));
            let mut ours: Vec<_> = items.collect();
            let mut standard = ours.clone();
            ours.order_by_key(|&(key, _)| key);
            standard.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, standard);
        }
    }
}
